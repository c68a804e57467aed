"""What the formats' readers find in a folder, and what their writers are given."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np

from mao_yolo.core.annotations import Annotation
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.file_names import stem_of
from mao_yolo.data.extracted_frames import ExtractedFrames
from mao_yolo.data.folder import Folder
from mao_yolo.data.problems import LabelError, Problem


@dataclass(slots=True, eq=False)
class SampleFiles:
    """The files of one image."""

    id: str
    """What result files call the image."""
    key: str
    """What split lists call it: the image's stem, after its folder where stems repeat."""
    labels: Path
    """The label file, or the image where it has none."""
    image: Path | None
    group: str | None = None
    stated_name: str | None = None
    """The image's path as the labels give it, in a format that lists all its images in one file."""
    is_frame: bool = False
    """Whether the labels state that it is a frame of the video that `group` names."""

    @property
    def is_labelled(self) -> bool:
        return self.labels is not self.image

    @property
    def identity(self) -> "Path | SampleFiles":
        """A key that is equal for two entries of the same image file."""
        return self.image or self


@dataclass(slots=True)
class Labels:
    """One image's N objects as the file states them."""

    names: list[str]
    corners: np.ndarray
    """(N, 4) xyxy in the format's own convention."""
    size_wh: Size | None = None
    flags: dict[str, np.ndarray] = field(default_factory=dict)
    """(N,) arrays under the names of `Annotation`'s fields."""
    notes: tuple[str, ...] = ()
    """A sentence about each thing in the labels that is passed over."""


@dataclass
class Listing:
    """The files and the splits of a data set, as they lie on disk. No label need have been parsed yet."""

    format: str
    root: Path
    samples: list[SampleFiles]
    splits: dict[str, list[SampleFiles]]
    read: Callable[[SampleFiles], Labels]
    """Parses one sample's labels, or raises `LabelError`."""
    images_root: Path | None = None
    names: list[str] | None = None
    """The class names, where the format declares them."""
    class_numbers: dict[int, str] = field(default_factory=dict)
    """The name of each of YOLO's class numbers, where all the label files count alike."""
    category_ids: dict[Path, dict[str, int]] = field(default_factory=dict)
    """COCO's id for each name, in each file."""
    knows_drives: bool = False
    """Whether each sample's group is its drive, as KITTI's devkit gives it."""
    unlabelled: list[SampleFiles] = field(default_factory=list)
    """The images without labels. Only those that are taken as backgrounds stay among the `samples`."""
    backgrounds: set[SampleFiles] = field(default_factory=set)
    """Those of them that the data set itself declares to hold no objects."""
    unlabelled_are: Literal["skip", "background"] | None = None
    """What was decided about them, if it was the same for all."""
    problems: list[Problem] = field(default_factory=list)
    split_problems: dict[str, list[Problem]] = field(default_factory=dict)
    videos: list[ExtractedFrames] = field(default_factory=list)
    """The videos whose frames are labelled. Those images exist only after `extract_frames`."""
    _labels: dict[SampleFiles, Labels | str] = field(default_factory=dict)

    def labels(self, sample: SampleFiles) -> Labels | str:
        """A sample's labels, or the reason why they cannot be read. Each file is read only once."""
        if sample not in self._labels:
            try:
                self._labels[sample] = (
                    self.read(sample) if sample.is_labelled else Labels([], np.zeros((0, 4)))
                )
            except LabelError as error:
                self._labels[sample] = str(error)
        return self._labels[sample]

    def extract_frames(self) -> None:
        """Make the images of the `videos`' samples. A frame that its video lacks is left without one."""
        while self.videos:
            lacking, problems = self.videos.pop(0).extract()
            self.problems += problems
            for sample in self.samples if lacking else ():
                sample.image = None if sample.image in lacking else sample.image


@dataclass
class LabelExport:
    """A data set for a format's writer. Each record has its size and its image's place in the new folder."""

    root: Path
    classes: list[str]
    records: list[Annotation]
    """Their ids are the stems of the files to write."""
    splits: dict[str, list[Annotation]]

    @property
    def ids(self) -> dict[str, list[str]]:
        return {name: [record.id for record in records] for name, records in self.splits.items()}

    def write(self, name: str, text: str) -> None:
        """Write a file at that path below the root."""
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")


def flag(record: Annotation, name: str) -> list[Any]:
    """Each object's value of one of `Annotation`'s flags; 0 where the record lacks it."""
    values = getattr(record, name)
    return [0] * len(record.names) if values is None else values.tolist()


def add_unlabelled(listing: Listing, images: Folder, paths: Iterable[Path]) -> list[SampleFiles]:
    """Add images that have no labels, under keys that leave those of the labelled images as they are."""
    added = [SampleFiles(stem := stem_of(path.name), stem, path, path) for path in paths]
    uses = Counter(name for sample in (*listing.samples, *added) for name in {sample.id, sample.key})
    for sample in added:
        if uses[sample.key] > 1:
            sample.key = "/".join((*images.parts(sample.labels.parent), sample.labels.name))
    listing.samples += added
    listing.unlabelled += added
    return added


def unique(samples: Iterable[SampleFiles]) -> list[SampleFiles]:
    """The first entry of each image."""
    first: dict[Path | SampleFiles, SampleFiles] = {}
    for sample in samples:
        first.setdefault(sample.identity, sample)
    return list(first.values())


def tell_apart(samples: list[SampleFiles], longer: Callable[[SampleFiles], str]) -> None:
    """Give a `longer` key to the samples that share theirs with another image."""
    uses = Counter(sample.key for sample in unique(samples))
    for sample in samples:
        if uses[sample.key] > 1:
            sample.key = longer(sample)


@contextmanager
def errors_in(path: Path) -> Iterator[None]:
    """Turn a `LabelError` into an error that names the file, for a file that the whole data set needs."""
    try:
        yield
    except LabelError as error:
        raise UserError(f"{path}: {error}") from error
