"""Scores any detector's result files."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mao_yolo.api._sources import DataChoice, score_files
from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.evaluation import ScoredSplit


@dataclass(frozen=True)
class ScoreResult:
    scored: ScoredSplit
    """The split, its detections, and their `scores` by class."""
    notes: list[str]

    @property
    def map50(self) -> float:
        """The mean AP at IoU 0.5, by the protocol's rule."""
        return self.scored.scores.map50

    @property
    def map(self) -> float | None:
        """COCO's mAP over ten overlaps, whatever the protocol. It is None for a split without objects."""
        return self.scored.scores.map

    def to_json(self) -> dict[str, Any]:
        return self.scored.to_json() | {"notes": self.notes}


def score(
    detections: StrPath,
    *,
    data: StrPath,
    split: str | None = None,
    protocol: str | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
    notify: Notify | None = None,
) -> ScoreResult:
    """Scores result files against the labels in `data`. It needs no images and writes nothing.

    Args:
        detections: a COCO JSON file, or a folder of text files, one for each class or for each image.
        split: by default the test split, or else the validation split.
        protocol: `voc07`, `voc12`, `yolov5`, `coco` or `kitti`; by default the data's own.
        images: the images' folder, if it is apart from the labels.
        class_map: renames classes in the labels and the results alike; None leaves one out.
        unlabelled: what an image without labels is: "background" or "skip". By default the data decides.
    """
    notes = Notes(notify)
    scored = score_files(
        Path(detections), DataChoice(data, images, class_map, split, protocol, unlabelled), notes
    )
    return ScoreResult(scored, [*notes, *scored.scores.notes])
