"""The annotation record, which every label format feeds."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mao_yolo.core.boxes import Size

LEFT_OUT = -1
"""The label of an object whose class is not being detected, such as KITTI's Tram or DontCare."""
IGNORE_REGION = "__ignore__"
"""The name of a box around objects that are not labelled one by one. It is no class, in any format."""


@dataclass(slots=True)
class Annotation:
    """One image and its N objects. A flag that the source format lacks is None."""

    id: str
    """What result files call the image: its stem, or COCO's image id. Unique within a split."""
    image: Path | None
    """The image's file, or None where only the labels were read."""
    size_wh: Size | None
    """The upright image's size. None only without an image, in a format that does not state it."""
    boxes: np.ndarray
    """(N, 4) float64 xyxy in original pixels."""
    labels: np.ndarray
    """(N,) int64 indices into the split's classes, or `LEFT_OUT`."""
    names: tuple[str, ...]
    """Each object's class as the file has it, before any merging."""
    difficult: np.ndarray | None = None
    """(N,) bool, VOC's `difficult`."""
    crowd: np.ndarray | None = None
    """(N,) bool, COCO's `iscrowd`."""
    occlusion: np.ndarray | None = None
    """(N,) int, KITTI's levels 0 to 3."""
    truncation: np.ndarray | None = None
    """(N,) float, from 0 to 1."""
    area: np.ndarray | None = None
    """(N,) float, COCO's mask area, which decides an object's size range."""
    group: str | None = None
    """The drive or video that the frame comes from."""
    file_name: str | None = None
    """A path whose end names the image, also where only the labels were read."""

    @property
    def ignored(self) -> np.ndarray:
        """(N,) bool: the objects that count neither as missed nor as false positives."""
        ignored = np.zeros(len(self.labels), bool)
        for flag in (self.difficult, self.crowd):
            if flag is not None:
                ignored |= flag
        return ignored

    @property
    def ignore_regions(self) -> np.ndarray:
        """(N,) bool: boxes that may hold objects nobody asks for, so they are no background either."""
        dont_care = np.array([name in ("DontCare", IGNORE_REGION) for name in self.names], bool)
        return np.where(self.labels == LEFT_OUT, dont_care, self.ignored)

    @property
    def wanted(self) -> np.ndarray:
        """(N,) bool: the objects to train on and to find."""
        return (self.labels != LEFT_OUT) & ~self.ignored


@dataclass(slots=True)
class Split:
    """The annotated images of one split, and the classes that their labels index."""

    name: str
    classes: tuple[str, ...]
    annotations: list[Annotation]
    category_ids: tuple[int, ...] | None = None
    """COCO's id for each class, where the labels came with ids."""

    def __len__(self) -> int:
        return len(self.annotations)
