"""A row's training curves, and whether they have levelled off."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

_LAST_SHARE, _LEAST_VALIDATIONS = 0.25, 3
_MOST_CHANGE, _MOST_SHARE = 0.01, 0.05
RULE = (
    "A curve is the validation score by epoch, as the mean over seeds. It has levelled off if a straight "
    f"line through its last quarter changes by less than {100 * _MOST_CHANGE:g} point, and by less than "
    f"{_MOST_SHARE:.0%} of the score. With under {_LEAST_VALIDATIONS} validations there, it is too short."
)

History = Sequence[Mapping[str, Any]]


def mean_history(histories: Sequence[History]) -> list[dict[str, Any]]:
    """Each epoch's loss and scores, as means over the seeds."""
    return [
        {"epoch": same[0]["epoch"]}
        | {
            key: round(float(np.mean([e[key] for e in same if key in e])), 5)
            for key in ("loss", "mAP50", "mAP")
            if key in same[0]
        }
        for same in zip(*histories, strict=True)
    ]


def levelling(history: History, measure: str) -> dict[str, Any]:
    """Judges a curve by `RULE`. Training does not score each object size, so those go by COCO's mAP."""
    key, epochs = "mAP50" if measure == "mAP50" else "mAP", history[-1]["epoch"]
    last = [(each["epoch"], each[key]) for each in history if key in each]
    last = [point for point in last if point[0] > (1 - _LAST_SHARE) * epochs]
    if len(last) < _LEAST_VALIDATIONS:
        return {"measure": key, "change": None, "state": "too short"}
    times, scores = np.array(last).T
    change = float(np.polyfit(times, scores, 1)[0]) * _LAST_SHARE * epochs
    is_level = abs(change) < min(_MOST_CHANGE, _MOST_SHARE * scores.mean())
    state = "levelled off" if is_level else "falling" if change < 0 else "rising"
    return {"measure": key, "change": change, "state": state if scores.any() else "at zero"}
