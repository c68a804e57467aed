"""What a detector found in one image."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np


@dataclass(frozen=True, slots=True)
class Detections:
    """N objects in one image. Index it with a mask, a slice or an index array to keep some."""

    boxes: np.ndarray
    """(N, 4) float xyxy in original pixels."""
    scores: np.ndarray
    """(N,) float."""
    class_ids: np.ndarray
    """(N,) int indices into `classes`."""
    classes: tuple[str, ...]

    def __post_init__(self) -> None:
        count = len(self.scores)
        if self.boxes.shape != (count, 4) or self.class_ids.shape != (count,):
            raise ValueError(
                f"{count} scores need boxes of shape ({count}, 4) and class ids of shape ({count},), "
                f"not {self.boxes.shape} and {self.class_ids.shape}"
            )

    @classmethod
    def empty(cls, classes: tuple[str, ...]) -> Self:
        return cls(np.zeros((0, 4), np.float32), np.zeros(0, np.float32), np.zeros(0, np.int64), classes)

    @property
    def labels(self) -> list[str]:
        """Each object's class name."""
        return [self.classes[i] for i in self.class_ids.tolist()]

    def to_json(self) -> dict[str, Any]:
        """`boxes` to a hundredth of a pixel, `scores` and `labels`, as plain lists."""
        boxes, scores = self.boxes.astype(float).round(2), self.scores.astype(float).round(5)
        return {"boxes": boxes.tolist(), "scores": scores.tolist(), "labels": self.labels}

    def to_supervision(self) -> Any:
        """The same as `supervision.Detections`, for its trackers and annotators. Needs that package."""
        import supervision

        names: dict[str, Any] = {"class_name": np.array(self.labels, str)}
        return supervision.Detections(self.boxes, confidence=self.scores, class_id=self.class_ids, data=names)

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, keep: np.ndarray | slice) -> Self:
        return type(self)(self.boxes[keep], self.scores[keep], self.class_ids[keep], self.classes)
