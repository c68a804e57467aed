"""What a detector found in one image."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self, overload

import numpy as np

from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mao_yolo.core.images import ImageLike


class Detection(NamedTuple):
    """One object, as indexing or iterating over `Detections` gives it."""

    box: np.ndarray
    """(4,) float xyxy in original pixels."""
    score: float
    class_id: int
    label: str


class LabelList(list[str]):
    """A list of class names. Compared with one name it gives a mask, as an array would."""

    def __eq__(self, other: object) -> Any:
        if isinstance(other, str):
            return np.array([label == other for label in self], bool)
        return super().__eq__(other)

    def __ne__(self, other: object) -> Any:
        return ~(self == other) if isinstance(other, str) else super().__ne__(other)


@dataclass(frozen=True, slots=True)
class Detections:
    """N objects in one image.

    Index it with a mask, a slice or an index array to keep some, as in `found[found.labels == "Car"]`.
    A single index, or a loop over it, gives one `Detection` at a time.
    """

    boxes: np.ndarray
    """(N, 4) float xyxy in original pixels."""
    scores: np.ndarray
    """(N,) float."""
    class_ids: np.ndarray
    """(N,) int indices into `classes`."""
    classes: tuple[str, ...]
    track_ids: np.ndarray | None = None
    """(N,) int identities from 1, which last from frame to frame. They are None without tracking."""
    view: str | None = None
    """How a focus model ran the frame: `focus`, `re-aimed` or `even`. It is None for other models."""

    def __post_init__(self) -> None:
        count = len(self.scores)
        if self.boxes.shape != (count, 4) or self.class_ids.shape != (count,):
            raise ValueError(
                f"{count} scores need boxes of shape ({count}, 4) and class ids of shape ({count},), "
                f"not {self.boxes.shape} and {self.class_ids.shape}"
            )
        if self.track_ids is not None and self.track_ids.shape != (count,):
            raise ValueError(f"{count} scores need track ids of shape ({count},), not {self.track_ids.shape}")

    @classmethod
    def empty(cls, classes: tuple[str, ...]) -> Self:
        return cls(np.zeros((0, 4), np.float32), np.zeros(0, np.float32), np.zeros(0, np.int64), classes)

    @property
    def labels(self) -> LabelList:
        """Each object's class name."""
        return LabelList(self.classes[i] for i in self.class_ids.tolist())

    def draw(self, image: "ImageLike", least_width: int = 1) -> np.ndarray:
        """Return a BGR copy of the image with each object's box, class, and score or identity drawn on it."""
        from mao_yolo.core.drawing import draw_boxes  # Pillow is slow to import, and scoring needs none of it
        from mao_yolo.core.images import to_bgr

        found = self[np.argsort(-self.scores, kind="stable")]
        if found.track_ids is not None:
            texts = [f"{name} #{id_}" for name, id_ in zip(found.labels, found.track_ids, strict=True)]
            return draw_boxes(to_bgr(image), found.boxes, texts, found.track_ids, least_width)
        texts = [f"{each.label} {each.score:.2f}" for each in found]
        return draw_boxes(to_bgr(image), found.boxes, texts, found.class_ids, least_width)

    def to_json(self) -> dict[str, Any]:
        """Return `boxes` to a hundredth of a pixel, `scores`, `labels` and any `track_ids` and `view`."""
        boxes, scores = self.boxes.astype(float).round(2), self.scores.astype(float).round(5)
        tracks = {} if self.track_ids is None else {"track_ids": self.track_ids.tolist()}
        objects = {"boxes": boxes.tolist(), "scores": scores.tolist(), "labels": list(self.labels)}
        return objects | tracks | ({"view": self.view} if self.view else {})

    def to_supervision(self) -> Any:
        """Convert to `supervision.Detections`, for that package's trackers and annotators."""
        import supervision

        names: dict[str, Any] = {"class_name": np.array(self.labels, str)}
        return supervision.Detections(
            self.boxes, confidence=self.scores, class_id=self.class_ids, tracker_id=self.track_ids, data=names
        )

    def __len__(self) -> int:
        return len(self.scores)

    def __iter__(self) -> Iterator[Detection]:
        return map(Detection, self.boxes, self.scores.tolist(), self.class_ids.tolist(), self.labels)

    @overload
    def __getitem__(self, keep: int) -> Detection: ...

    @overload
    def __getitem__(self, keep: np.ndarray | slice | list[int]) -> Self: ...

    def __getitem__(self, keep: Any) -> Any:
        if isinstance(keep, str):
            raise UserError(
                f'Detections have no index "{keep}". For a class: found[found.labels == "{keep}"].'
            )
        if isinstance(keep, int | np.integer):
            class_id = int(self.class_ids[keep])
            return Detection(self.boxes[keep], float(self.scores[keep]), class_id, self.classes[class_id])
        track_ids = None if self.track_ids is None else self.track_ids[keep]
        kept = self.boxes[keep], self.scores[keep], self.class_ids[keep]
        return type(self)(*kept, self.classes, track_ids, self.view)
