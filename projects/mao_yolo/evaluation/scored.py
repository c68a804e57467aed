"""A split together with a detector's detections on it, and their scores."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.evaluation.mistakes import Mistakes, find_mistakes
from mao_yolo.evaluation.protocols import evaluate
from mao_yolo.evaluation.scores import Scores


@dataclass(frozen=True)
class ScoredSplit:
    """What scoring a detector gives, whether it was run here or its detections were read from files."""

    split: Split = field(repr=False)
    detections: list[Detections] = field(repr=False)
    """One for each image of the split, in its order."""
    scores: Scores

    @classmethod
    def of(cls, split: Split, detections: list[Detections], protocol: str) -> Self:
        return cls(split, detections, evaluate(split, detections, protocol))

    @cached_property
    def coco(self) -> Scores:
        """The same detections' scores under COCO's protocol, which are computed on first use."""
        if self.scores.protocol == "coco":
            return self.scores
        return evaluate(self.split, self.detections, "coco")

    def mistakes(self, threshold: float | None = None) -> Mistakes:
        """The mistakes at a score threshold, by default the one with the best F1."""
        return find_mistakes(
            self.split, self.detections, self.scores.threshold if threshold is None else threshold
        )

    def to_json(self) -> dict[str, Any]:
        return self.scores.to_json() | {"split": self.split.name, "images": len(self.split)}
