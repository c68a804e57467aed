"""The result of an evaluation. Every score runs from 0 to 1."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Self

from mao_yolo.evaluation.curves import Curve, OperatingPoint, best_f1, f1_score


def mean_of_known(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


@dataclass
class ClassScore:
    """One class's figures. They are None if it cannot be scored, as when it has no targets."""

    name: str
    curve: Curve = field(repr=False)
    ap: float | None
    """The AP at IoU 0.5. Under `kitti` it is the moderate level's, at the class's own IoU."""
    levels: dict[str, "ClassScore"] = field(default_factory=dict)
    """KITTI's easy, moderate and hard."""
    ap_over_ious: float | None = None
    """COCO's mean over the IoUs from 0.5 to 0.95."""
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None

    @classmethod
    def of(cls, name: str, curve: Curve, rule: Callable[[Curve], float]) -> Self:
        return cls(name, curve, rule(curve) if curve.targets else None)


@dataclass
class Scores:
    """A split's scores under one protocol. Means are over the classes that can be scored, or else 0."""

    protocol: str
    classes: list[ClassScore]
    map50: float
    precision: float
    recall: float
    f1: float
    threshold: float
    """The score at which precision, recall and F1 are taken."""
    summary: dict[str, float | None] = field(default_factory=dict)
    """The protocol's further means, by their JSON keys."""
    notes: list[str] = field(default_factory=list)
    """What a reader must know before trusting the figures."""

    @classmethod
    def of(
        cls,
        protocol: str,
        classes: list[ClassScore],
        choose: Callable[[Sequence[Curve]], OperatingPoint] = best_f1,
    ) -> Self:
        """Take the means, and fill in each class's precision, recall and F1 at the threshold chosen."""
        scored = [score for score in classes if score.ap is not None]
        if not scored:
            return cls(protocol, classes, 0.0, 0.0, 0.0, 0.0, 0.0, notes=["No class could be scored."])
        point = choose([score.curve for score in scored])
        columns = [
            c.tolist() for c in (point.precision, point.recall, f1_score(point.precision, point.recall))
        ]
        for score, *row in zip(scored, *columns, strict=True):
            score.precision, score.recall, score.f1 = row
        precision, recall, f1 = map(fmean, columns)
        map50 = fmean(score.ap or 0 for score in scored)
        return cls(protocol, classes, map50, precision, recall, f1, point.threshold)

    @property
    def map(self) -> float | None:
        """COCO's mAP over ten overlaps. It is None without objects, and where it was not computed."""
        return self.summary.get("mAP")

    def to_json(self) -> dict[str, Any]:
        result = {
            "protocol": self.protocol,
            "mAP50": self.map50,
            **self.summary,
            "per_class": {
                score.name: {name: level.ap for name, level in score.levels.items()} or score.ap
                for score in self.classes
            },
            "precision": self.precision,
            "recall": self.recall,
            "f1": self.f1,
            "threshold": self.threshold,
            "notes": self.notes,
        }
        if "mAP" in self.summary:
            result["per_class_mAP"] = {score.name: score.ap_over_ious for score in self.classes}
        return result
