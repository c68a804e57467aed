"""A split together with a detector's detections on it, and their scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.mistakes import Mistakes, find_mistakes
from mao_yolo.evaluation.protocols import evaluate, match_for_map
from mao_yolo.evaluation.protocols.coco import limit_notes
from mao_yolo.evaluation.scores import Scores


def without_trained(split: Split, trained_on: Sequence[str]) -> Split:
    """The split less the images with those ids. It is an error if that leaves nothing to find."""
    seen = set(trained_on)
    rest = [each for each in split.annotations if each.id not in seen]
    if seen and not any(each.wanted.any() for each in rest):
        raise UserError(
            f'Every image of split "{split.name}"{" that has objects" if rest else ""} was trained on, so '
            "its score would be too high. Give other images with --data or --split. For the score on "
            "training images, ask for --split train."
        )
    return replace(split, annotations=rest)


def left_out_note(split: Split, trained_on: Sequence[str]) -> str:
    return (
        f"Left out, since they were trained on: {len(trained_on):,} of the {len(split):,} images of split "
        f'"{split.name}", such as {trained_on[0]}.'
    )


@dataclass(frozen=True)
class ScoredSplit:
    """What scoring a detector gives, whether it was run here or its detections were read from files."""

    split: Split = field(repr=False)
    detections: list[Detections] = field(repr=False)
    """One for each image of the split, in its order."""
    scores: Scores
    trained_on: tuple[str, ...] = ()
    """The ids of the images that were taken out of the split, because the detector was trained on them."""

    @classmethod
    def of(
        cls, split: Split, detections: list[Detections], protocol: str, trained_on: Sequence[str] = ()
    ) -> Self:
        """Scores under the protocol, and adds COCO's mAP, since mAP50 alone does not show loose boxes.

        The images whose ids are in `trained_on` are left out, which a note tells.
        """
        notes = []
        if trained_on:
            notes.append(left_out_note(split, trained_on))
            found = {each.id: own for each, own in zip(split.annotations, detections, strict=True)}
            split = without_trained(split, trained_on)
            detections = [found[each.id] for each in split.annotations]
        scores = evaluate(split, detections, protocol)
        if protocol != "coco":
            over_ious = match_for_map(split, detections).scores()
            scores.summary["mAP"] = over_ious.map
            for own, other in zip(scores.classes, over_ious.classes, strict=True):
                own.ap_over_ious = other.ap_over_ious
        scores.notes += notes + limit_notes(split)
        return cls(split, detections, scores, tuple(trained_on))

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
        counts = {"images": len(self.split), "trained_images_left_out": len(self.trained_on)}
        return self.scores.to_json() | {"split": self.split.name} | counts
