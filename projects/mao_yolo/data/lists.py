"""Splits that are given as text files with one image on each line."""

import re
from collections import defaultdict
from pathlib import Path

from mao_yolo.data.folder import Folder, parts_of, split_named, stem_of
from mao_yolo.data.limits import MAX_INDEX_BYTES, read_text
from mao_yolo.data.problems import Problem
from mao_yolo.data.source import Sample, Source, naming

LIST_NAME = re.compile(r"(\d{4}_)?(train(ing|val)?|val(id|idation)?|test(ing)?)(\d{4})?", re.IGNORECASE)
_CLASS_LIST_LINE = re.compile(r"\S+\s+(-1|0|1)")


def read_lines(path: Path, limit: int = MAX_INDEX_BYTES) -> list[str]:
    """The lines that are not blank."""
    with naming(path):
        return [line.strip() for line in read_text(path, limit).splitlines() if line.strip()]


def image_sets(folder: Folder) -> dict[Path, list[Path]]:
    """The lists in the outermost `ImageSets` or `ImageSets/Main`, under the folders that they describe."""
    found = defaultdict(list)
    for place, files in folder.by_folder(".txt").items():
        holder = place.parent if place.name.lower() == "main" else place
        if holder.name.lower() == "imagesets":
            found[holder.parent] += files
    return {base: files for base, files in found.items() if not found.keys() & set(base.parents)}


def loose_lists(folder: Folder) -> list[Path]:
    """Files such as `train.txt` at the top of the folder."""
    return [file for file in folder.by_folder(".txt").get(folder.root, []) if LIST_NAME.fullmatch(file.stem)]


def resolve(path: Path, lines: list[str], samples: list[Sample]) -> tuple[list[Sample], list[Problem]]:
    """The samples that a list names, by key, stem or a path that may be stale, and the lines that fail."""
    keys = {sample.key: sample for sample in reversed(samples)}
    stems = defaultdict(list)
    for sample in samples:
        stems[sample.key.rpartition("/")[2].casefold()].append(sample)
    listed, problems = {}, []
    for line in lines:
        *folders, name = parts_of(line) or [line]
        found = [keys[line]] if line in keys else stems.get(stem_of(name).casefold(), [])
        if len(found) > 1:
            shared = [len(set(folders) & set((one.image or one.labels).parts)) for one in found]
            most = max(shared)
            found = [one for one, count in zip(found, shared, strict=True) if count == most]
        if len(found) == 1:
            listed[found[0]] = None
        else:
            fault = "which more than one image is called" if found else "for which no labels were found"
            problems.append(Problem(path, f'lists "{line}", {fault}.', "listed", fatal=True))
    return list(listed), problems


def apply_lists(source: Source, lists: dict[Path, list[Path]]) -> None:
    """Replace the source's splits by those of the lists. Lists of one name in several folders are joined."""
    splits: dict[str, list[Sample]] = defaultdict(list)
    faults: dict[str, list[Problem]] = defaultdict(list)
    for base, files in lists.items():
        samples = source.samples
        if len(lists) > 1:
            samples = [sample for sample in samples if sample.labels.is_relative_to(base)]
        for file in files:
            lines = read_lines(file)
            if not lines or ("_" in file.stem and _CLASS_LIST_LINE.fullmatch(lines[0])):
                continue  # VOC keeps lists for its classification task in the same folder
            name = (LIST_NAME.fullmatch(file.stem) and split_named(file.stem)) or file.stem
            listed, problems = resolve(file, lines, samples)
            if name == "test" and (not listed or (problems and source.format == "kitti")):
                continue  # a benchmark's test set, whose labels are not public
            if name == "test" and base.name == "VOC2012" and base.with_name("VOC2007") in lists:
                continue  # 07+12 is scored on 2007's
            splits[name] += listed
            faults[name] += problems
    if source.format == "kitti" and set(splits.get("test", ())) & set(splits.get("train", ())):
        del splits["test"], faults["test"]  # KITTI numbers its unlabelled frames from 0 again
    if splits:
        source.splits = {name: list(dict.fromkeys(listed)) for name, listed in splits.items()}
        source.split_problems = dict(faults)
