"""What a format's reader finds in a folder, before any label is interpreted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.data.problems import LabelError, Problem


@dataclass(slots=True, eq=False)
class Sample:
    """The files of one image."""

    id: str
    """What result files call it."""
    key: str
    """What split lists call it: the image's stem, after its folder where stems repeat."""
    labels: Path
    """The label file, or the image where it has none."""
    image: Path | None
    group: str | None = None

    @property
    def identity(self) -> "Path | Sample":
        """Equal for two entries of the same image file."""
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


@dataclass
class Source:
    """A data set as it lies on disk."""

    format: str
    root: Path
    samples: list[Sample]
    splits: dict[str, list[Sample]]
    read: Callable[[Sample], Labels]
    """Raises `LabelError`."""
    names: list[str] | None = None
    """The class names, where the format declares them."""
    category_ids: dict[Path, dict[str, int]] = field(default_factory=dict)
    """COCO's id for each name, in each file."""
    problems: list[Problem] = field(default_factory=list)
    split_problems: dict[str, list[Problem]] = field(default_factory=dict)


def unique(samples: Iterable[Sample]) -> list[Sample]:
    """The first entry of each image."""
    first: dict[Path | Sample, Sample] = {}
    for sample in samples:
        first.setdefault(sample.identity, sample)
    return list(first.values())


def tell_apart(samples: list[Sample], longer: Callable[[Sample], str]) -> None:
    """Give a `longer` key to the samples that share theirs with another image."""
    uses = Counter(sample.key for sample in unique(samples))
    for sample in samples:
        if uses[sample.key] > 1:
            sample.key = longer(sample)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """For a file that the whole data set depends on: a fault in it stops the reading."""
    try:
        yield
    except LabelError as error:
        raise UserError(f"{path}: {error}") from error
