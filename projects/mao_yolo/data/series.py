"""What file names say about videos: `clip3_0007` is number 7 of the series `clip3`."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from mao_yolo.data.folder import SPLIT_NAME, is_image_folder, is_label_folder
from mao_yolo.data.listing import SampleFiles

ROBOFLOW_COPY = re.compile(r"(.+)\.rf\.[0-9a-f]{32}")
"""Roboflow's name for each augmented copy of a picture."""

_SOURCES = "clip|video|vid|seq|sequence|drive"
_WORD = rf"(?<![a-z])({_SOURCES}|frame|mp4|avi|mov|mkv)(?![a-z])"
_VIDEO_NAME = re.compile(
    rf"(^|/|\d[ _-]?){_WORD}|{_WORD}[ _-]?\d|[._-](mp4|avi|mov|mkv)(?![a-z])", re.IGNORECASE
)
_ENDS_IN_SOURCE = re.compile(rf"(?<![a-z])({_SOURCES}|cam|camera)[ _-]?$|mp$", re.IGNORECASE)
_NUMBER = re.compile(r"(?:19|20)\d\d(?:[-_.:T ]?\d\d){4,}(?:[-_.]?\d+)?|\d{9,}\.\d+|\d+", re.ASCII)
"""A date with its time, a time in seconds, or a plain number."""


def series_of(samples: Sequence[SampleFiles]) -> dict[str, list[SampleFiles]]:
    """Sort the numbered samples into series by the rest of their names, each in the order of its numbers."""
    folders = [os.fspath(sample.image or sample.labels).rpartition(os.sep)[0] for sample in samples]
    common = len(Path(os.path.commonpath(set(folders))).parts) if any(folders) else 0
    places = {folder: _telling_parts(Path(folder).parts[common:]) for folder in set(folders)}
    found = defaultdict(list)
    for sample, folder in zip(samples, folders, strict=True):
        rest, number = _parse(sample.key)
        if number >= 0:
            found["/".join(filter(None, (*places[folder], rest))) or "frames"].append(sample)
    return {name: in_order(found[name]) for name in sorted(found)}


def frame_number(sample: SampleFiles) -> int:
    """The sample's number in its series, or -1 if its name has none."""
    return _parse(sample.key)[1]


def in_order(frames: Iterable[SampleFiles]) -> list[SampleFiles]:
    return sorted(frames, key=lambda sample: (frame_number(sample), sample.key))


def is_one_series(samples: Sequence[SampleFiles]) -> bool:
    return [len(members) for members in series_of(samples).values()] == [len(samples)]


def names_a_video(name: str) -> bool:
    """Whether a series is called like a video: `clip3`, `frame` and `street_mp4`, but not `paper_clip`."""
    return bool(_VIDEO_NAME.search(name))


def group_by_names(samples: Sequence[SampleFiles], root: Path) -> None:
    """Set the groups that names make plain: the frames of a video, and Roboflow's copies of a picture."""
    samples = [sample for sample in samples if not sample.is_frame]
    for sample in samples:
        if ".rf." in sample.key and (copy := ROBOFLOW_COPY.search(sample.key)):
            sample.group = copy[1].rpartition("/")[2]
    folders = {os.fspath(sample.image).rpartition(os.sep)[0] for sample in samples if sample.image}
    names = (*(folder.removeprefix(str(root)) for folder in folders), *(sample.key for sample in samples))
    if re.search(_WORD, " ".join(names).lower()):
        for name, frames in series_of(samples).items():
            for sample in frames if len(frames) > 1 and names_a_video(name) else ():
                sample.group = name


def _telling_parts(parts: Sequence[str]) -> list[str]:
    """The folders that may name a video, which `train` and `images` do not."""
    plain = is_image_folder, is_label_folder, SPLIT_NAME.fullmatch
    return [part for part in parts if not any(test(part) for test in plain)]


@lru_cache(2**17)
def _parse(key: str) -> tuple[str, int]:
    """The name without its frame number, and that number. In `0007_cam2`, the last number is not the one."""
    stem = key.rpartition("/")[2]
    if ".rf." in stem and (copy := ROBOFLOW_COPY.match(stem)):
        stem = re.sub(r"_(jpe?g|png|bmp)$", "", copy[1], flags=re.IGNORECASE)
    if not (numbers := list(_NUMBER.finditer(stem))):
        return stem, -1
    own = (each for each in reversed(numbers) if not _ENDS_IN_SOURCE.search(stem, 0, each.start()))
    number = next(own, numbers[-1]) if len(numbers) > 1 else numbers[0]
    digits = number[0] if number[0].isdecimal() else re.sub(r"\D", "", number[0])
    return (stem[: number.start()] + stem[number.end() :]).strip(" _-."), int(digits[:40])
