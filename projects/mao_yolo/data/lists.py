"""Splits that are given as text files with one image on each line."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path

from mao_yolo.core.file_names import ByEnding, parts_of
from mao_yolo.core.images import IMAGE_SUFFIXES
from mao_yolo.data.folder import SPLIT_NAME, Folder, best, split_named
from mao_yolo.data.limits import MAX_INDEX_BYTES, read_text
from mao_yolo.data.listing import Listing, SampleFiles, errors_in
from mao_yolo.data.problems import LabelError, Problem

LISTS_FOLDER = "ImageSets"
_FACTS_FILE, _FACTS = "images.csv", ("image", "group", "background")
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
        self._example = [sample.key for sample in samples[:1000] if sample.is_labelled]

    def resolve(self, path: Path, lines: list[str]) -> tuple[list[SampleFiles], list[Problem]]:
        """The samples that the lines of the list at `path` name, and the lines that fail."""
        listed, problems = [], []
        for line in lines:
            found = [self._keys[line]] if line in self._keys else self._paths.find(parts_of(line) or [line])
            if len(found := best(found, lambda sample: sample.is_labelled)) == 1:
                listed += found
            else:
                fault = "which more than one image is called" if found else "for which no labels were found"
                problems.append(Problem(path, f'lists "{line}", {fault}.', "listed", fatal=True))
        if lines and not listed and self._example:
            name = (get_close_matches(lines[0][-200:], self._example, 1, 0) or self._example)[0]
            message = (
                f'none of its lines names an image. The first is "{lines[0][:200]}", and an image '
                f'here is called "{name}". Correct the list, or remove it.'
            )
            problems = [Problem(path, message, "listed", fatal=True)]
        return listed, problems


def write_lists(folder: Path, splits: Mapping[str, Iterable[str]]) -> None:
    """Write one new file for each split. A file that exists already is an error."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in splits.items():
        with (folder / f"{name}.txt").open("x", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)


def write_facts(folder: Path, facts: Iterable[tuple[str, str | None, bool]]) -> None:
    """Save each image's key, its group and whether it is a background, for those of which there is a fact."""
    if rows := [
        (key, group or "", int(background)) for key, group, background in facts if group or background
    ]:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / _FACTS_FILE).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([_FACTS, *rows])


def apply_facts(listing: Listing, folder: Folder) -> None:
    """Restore what `write_facts` saved, if it did."""
    if (path := folder.root / LISTS_FOLDER / _FACTS_FILE) not in folder.files(".csv"):
        return
    by_key = {sample.key: sample for sample in listing.samples}
    with errors_in(path):
        try:
            lines = read_lines(path)
            separator = max(",;\t", key="".join(lines[:1]).count)  # a spreadsheet may have saved it
            header, *rows = ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator))
            columns = [[name.lower() for name in header].index(name) for name in _FACTS]
            for key, group, background in ([row[column] for column in columns] for row in rows):
                if sample := by_key.get(key):
                    sample.group = group or sample.group
                    listing.backgrounds.update([sample] if (0, 1).index(float(background or 0)) else [])
        except (ValueError, IndexError, csv.Error) as error:
            raise LabelError("must start with the columns image, group and background (0 or 1).") from error


def apply_lists(listing: Listing, lists: dict[Path, list[Path]], in_doubt: bool, omits_empty: bool) -> None:
    """Replace the listing's splits by those of the lists. Lists of one name in several folders are joined.

    A listed image without labels is a background in a format that `omits_empty` label files. In the others
    it is an error while the user's choice is `in_doubt`.
    """
    splits: dict[str, list[SampleFiles]] = defaultdict(list)
    faults: dict[str, list[Problem]] = defaultdict(list)
    for base, files in lists.items():
        by_name = SampleIndex(
            [one for one in listing.samples if len(lists) == 1 or one.labels.is_relative_to(base)]
        )
        for file in files:
            lines = read_lines(file)
            if not lines:
                is_needed = file.stem.lower() == "train" and base != file.parent
                outcome = "Fill it, or remove it." if is_needed else "It is passed over."
                listing.problems.append(Problem(file, f"lists no images. {outcome}", "empty-list", is_needed))
                continue
            if "_" in file.stem and _CLASS_LIST_LINE.fullmatch(lines[0]):
                continue  # VOC keeps lists for its classification task in the same folder
            name = (SPLIT_NAME.fullmatch(file.stem) and split_named(file.stem)) or file.stem
            listed, problems = by_name.resolve(file, lines)
            bare = [one for one in listed if not one.is_labelled and one not in listing.backgrounds]
            if name == "test" and _is_benchmarks_test(listing, base, lists, lines, len(listed) - len(bare)):
                continue
            if not listed and base == file.parent and 2 * sum(map(_is_prose, lines)) >= len(lines):
                message = f'is not a list of images, and is passed over: it starts with "{lines[0][:80]}".'
                listing.problems.append(Problem(file, message, "not-a-list"))
                continue
            if omits_empty:
                listing.backgrounds.update(bare)
            elif in_doubt and not (name == "test" and len(bare) == len(listed)):
                advice = "Add --unlabelled background if it holds no objects, or else --unlabelled skip."
                for one in bare:
                    message = f'lists "{one.id}", for which no labels were found. {advice}'
                    problems.append(Problem(file, message, "listed", fatal=True))
            splits[name] += listed
            faults[name] += problems
    if listing.format == "kitti" and set(splits.get("test", ())) & set(splits.get("train", ())):
        del splits["test"], faults["test"]  # KITTI numbers its unlabelled frames from 0 again
    if splits:
        listing.splits = {name: list(dict.fromkeys(listed)) for name, listed in splits.items()}
        earlier = (problem for problems in listing.split_problems.values() for problem in problems)
        listing.problems += [problem for problem in earlier if problem.kind != "listed"]
        listing.split_problems = dict(faults)


def _is_prose(line: str) -> bool:
    """Whether a line is of notes or of a script: it has several words, and does not end like an image."""
    return len(line.split()) > 1 and line[line.rfind(".") :].lower() not in IMAGE_SUFFIXES


def _is_benchmarks_test(
    listing: Listing, base: Path, lists: dict[Path, list[Path]], lines: list[str], labelled: int
) -> bool:
    """Whether a test list is that of KITTI or of VOC2012, whose labels are not public."""
    if base.name == "VOC2012":
        return not labelled or base.with_name("VOC2007") in lists  # 07+12 is scored on 2007's
    return listing.format == "kitti" and labelled < len(lines) and all(map(str.isdecimal, lines))
