"""A split together with a detector's detections on it, and their scores."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.evaluation.mistakes import Mistakes, find_mistakes
from mao_yolo.evaluation.protocols import evaluate, match_for_map
from mao_yolo.evaluation.protocols.coco import limit_notes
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
        """Scores under the protocol, and adds COCO's mAP, since mAP50 alone does not show loose boxes."""
        scores = evaluate(split, detections, protocol)
        if protocol != "coco":
            over_ious = match_for_map(split, detections).scores()
            scores.summary["mAP"] = over_ious.map
            for own, other in zip(scores.classes, over_ious.classes, strict=True):
                own.ap_over_ious = other.ap_over_ious
        scores.notes += limit_notes(split)
        return cls(split, detections, scores)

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
