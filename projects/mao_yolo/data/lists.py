"""Splits that are given as text files with one image on each line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from mao_yolo.core.file_names import ByEnding, parts_of
from mao_yolo.data.folder import SPLIT_NAME, Folder, split_named
from mao_yolo.data.limits import MAX_INDEX_BYTES, read_text
from mao_yolo.data.listing import Listing, SampleFiles, errors_in
from mao_yolo.data.problems import Problem

LISTS_FOLDER = "ImageSets"
_CLASS_LIST_LINE = re.compile(r"\S+\s+(-1|0|1)")


def read_lines(path: Path, limit: int = MAX_INDEX_BYTES) -> list[str]:
    """The lines that are not blank."""
    with errors_in(path):
        return [line.strip() for line in read_text(path, limit).splitlines() if line.strip()]


def image_sets(folder: Folder) -> dict[Path, list[Path]]:
    """The lists in the outermost `ImageSets` or `ImageSets/Main`, under the folders that they describe."""
    found: dict[Path, list[Path]] = defaultdict(list)
    for place, files in folder.by_folder(".txt").items():
        holder = place.parent if place.name.lower() == "main" else place
        if holder.name.lower() == "imagesets":
            found[holder.parent] += files
    return {base: files for base, files in found.items() if not found.keys() & set(base.parents)}


def loose_lists(folder: Folder) -> list[Path]:
    """Files such as `train.txt` at the top of the folder."""
    return [file for file in folder.by_folder(".txt").get(folder.root, []) if SPLIT_NAME.fullmatch(file.stem)]


class SampleIndex:
    """Looks samples up as lists name them: by key, by stem, or by a path that may be stale."""

    def __init__(self, samples: list[SampleFiles]) -> None:
        self._keys = {sample.key: sample for sample in samples}
        paths = (one.image.parts if one.image else (*one.labels.parts[:-1], one.key) for one in samples)
        self._paths = ByEnding(zip(paths, samples, strict=True))

    def resolve(self, path: Path, lines: list[str]) -> tuple[list[SampleFiles], list[Problem]]:
        """The samples that the lines of the list at `path` name, and the lines that fail."""
        listed, problems = [], []
        for line in lines:
            found = [self._keys[line]] if line in self._keys else self._paths.find(parts_of(line) or [line])
            if len(found) == 1:
                listed += found
            else:
                fault = "which more than one image is called" if found else "for which no labels were found"
                problems.append(Problem(path, f'lists "{line}", {fault}.', "listed", fatal=True))
        return listed, problems


def write_lists(folder: Path, splits: Mapping[str, Iterable[str]]) -> None:
    """Write one new file for each split. A file that exists already is an error."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in splits.items():
        with (folder / f"{name}.txt").open("x", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)


def apply_lists(listing: Listing, lists: dict[Path, list[Path]]) -> None:
    """Replace the listing's splits by those of the lists. Lists of one name in several folders are joined."""
    splits: dict[str, list[SampleFiles]] = defaultdict(list)
    faults: dict[str, list[Problem]] = defaultdict(list)
    for base, files in lists.items():
        by_name = SampleIndex(
            [one for one in listing.samples if len(lists) == 1 or one.labels.is_relative_to(base)]
        )
        for file in files:
            lines = read_lines(file)
            if not lines or ("_" in file.stem and _CLASS_LIST_LINE.fullmatch(lines[0])):
                continue  # VOC keeps lists for its classification task in the same folder
            name = (SPLIT_NAME.fullmatch(file.stem) and split_named(file.stem)) or file.stem
            listed, problems = by_name.resolve(file, lines)
            if name == "test" and (not listed or (problems and listing.format == "kitti")):
                continue  # a benchmark's test set, whose labels are not public
            if name == "test" and base.name == "VOC2012" and base.with_name("VOC2007") in lists:
                continue  # 07+12 is scored on 2007's
            splits[name] += listed
            faults[name] += problems
    if listing.format == "kitti" and set(splits.get("test", ())) & set(splits.get("train", ())):
        del splits["test"], faults["test"]  # KITTI numbers its unlabelled frames from 0 again
    if splits:
        listing.splits = {name: list(dict.fromkeys(listed)) for name, listed in splits.items()}
        earlier = (problem for problems in listing.split_problems.values() for problem in problems)
        listing.problems += [problem for problem in earlier if problem.kind != "listed"]
        listing.split_problems = dict(faults)
