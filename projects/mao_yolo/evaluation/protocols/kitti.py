"""The KITTI devkit's 2D AP at 40 recall positions, for each class and level of difficulty."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import box_wh
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.curves import envelope
from mao_yolo.evaluation.flat import Found, Objects, Pairs, overlapping, share_inside
from mao_yolo.evaluation.matches import Matches, Verdicts, claim
from mao_yolo.evaluation.scores import ClassScore, Scores, mean_of_known


class Level(NamedTuple):
    height: int
    occlusion: int
    truncation: float


LEVELS = {"easy": Level(40, 0, 0.15), "moderate": Level(25, 1, 0.3), "hard": Level(25, 2, 0.5)}
IOUS = {"Car": 0.7, "Pedestrian": 0.5, "Cyclist": 0.5}
NEIGHBOURS = {"Car": ["van"], "Pedestrian": ["person_sitting"], "Cyclist": []}
"""Types that a detector of the class is neither asked to find nor penalised for finding."""
POSITIONS = 40


def _check(split: Split) -> None:
    if not set(split.classes) <= set(IOUS):
        raise UserError(
            f"The kitti protocol scores Car, Pedestrian and Cyclist, not {', '.join(split.classes)}. "
            "Train the three-class config yolov5_s_kitti3 for it, or score with --protocol voc12."
        )
    for annotation in split.annotations:
        if annotation.names and (annotation.occlusion is None or annotation.truncation is None):
            raise UserError(
                f"The kitti protocol needs each object's occlusion and truncation, which the labels of "
                f"{annotation.id} lack. Use KITTI's own label files, or score with --protocol voc12."
            )


def _changes(pairs: Pairs, wanted: np.ndarray, penalised: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What each ranked detection adds to the true and false positives, once the threshold admits it.

    The devkit matches afresh at every threshold: objects in file order take the free detection that they
    overlap most. One more detection changes that by a chain, which is all that is followed here: the first
    object that prefers it takes it, and the detection that this sets free is offered to the later ones.
    """
    offers = defaultdict(list)
    for row, target, overlap in zip(*(column.tolist() for column in pairs), strict=True):
        offers[row].append((target, overlap))
    true, false = np.zeros(len(penalised), np.int8), np.zeros(len(penalised), np.int8)
    false[penalised] = 1
    held: dict[int, tuple[float, int]] = {}
    for admitted in offers:
        loose, last = admitted, -1
        while loose >= 0:
            better = (
                (t, (o, -loose)) for t, o in offers[loose] if t > last and (o, -loose) > held.get(t, (0, 0))
            )
            if (offer := next(better, None)) is None:
                break
            last, bid = offer
            loose = -held[last][1] if last in held else -1
            held[last] = bid
        true[admitted] = loose < 0 and wanted[last]
        false[admitted] = loose >= 0 and penalised[loose]
    return true, false


def match(split: Split, found: Found) -> Verdicts:
    """Under (level, "counts") are the matches; under (level, "ranks"), those that set the thresholds."""
    _check(split)
    found, objects = found.ranked(), Objects.of(split)
    types = np.array([name.lower() for a in split.annotations for name in a.names], str)
    occlusion = np.hstack([[], *(a.occlusion for a in split.annotations if a.occlusion is not None)])
    truncation = np.hstack([[], *(a.truncation for a in split.annotations if a.truncation is not None)])
    heights, found_heights = box_wh(objects.boxes)[:, 1], box_wh(found.boxes)[:, 1]
    every_pair = overlapping(found, objects, min(IOUS.values()), same_class=False)
    regions = objects[types == "dontcare"]
    covered = overlapping(found, regions, min(IOUS.values()), same_class=False, measure=share_inside)

    verdicts: Verdicts = defaultdict(list)
    for label, name in enumerate(split.classes):
        relevant = np.isin(types, [name.lower(), *NEIGHBOURS[name]])
        pairs = every_pair.take(relevant[every_pair.objects] & (every_pair.overlaps > IOUS[name]))
        in_dont_care = np.zeros(len(found), bool)
        in_dont_care[covered.found[covered.overlaps > IOUS[name]]] = True
        own = found.labels == label
        scores, images = found.scores[own], found.images[own]
        for level, limits in LEVELS.items():
            wanted = (types == name.lower()) & (heights > limits.height)
            wanted &= (occlusion <= limits.occlusion) & (truncation <= limits.truncation)
            low = found_heights < limits.height
            counting = own & ~low
            true, false = _changes(pairs.take(counting[pairs.found]), wanted, counting & ~in_dont_care)
            counts = Matches(scores, images, true[own], false[own], objects.images[wanted])

            # For the thresholds each object takes the highest score, which a low box of any class can have.
            rivals = pairs.take((own | low)[pairs.found])
            rivals = rivals.take(np.lexsort((rivals.found, rivals.objects)))
            taken = rivals.take(claim(rivals.objects, rivals.found))
            ranks = np.zeros(len(found), bool)
            ranks[taken.found] = wanted[taken.objects] & counting[taken.found]
            verdicts[level, "counts"].append(counts)
            verdicts[level, "ranks"].append(replace(counts, true=ranks[own]))
    return dict(verdicts)


def _thresholds(scores: list[float], targets: int) -> np.ndarray:
    """Of the true positives' falling scores, those nearest to the recalls 0, 1/40, 2/40 and so on."""
    kept, goal = [], 0.0
    for rank, score in enumerate(scores, 1):
        if rank == len(scores) or (rank + 1) / targets - goal >= goal - rank / targets:
            kept.append(score)
            goal += 1 / POSITIONS
    return np.array(kept)


def _level_score(name: str, counts: Matches, ranks: Matches) -> ClassScore:
    curve = counts.curve()
    if not (curve.targets and len(curve.scores)):
        return ClassScore(name, curve, None)
    precision, _ = curve.at(_thresholds(ranks.scores[ranks.true].tolist(), curve.targets))
    return ClassScore(name, curve, float(envelope(precision)[1 : POSITIONS + 1].sum() / POSITIONS))


def accumulate(protocol: str, classes: tuple[str, ...], verdicts: Verdicts) -> Scores:
    per_class, notes = [], []
    for label, name in enumerate(classes):
        levels = {
            level: _level_score(name, verdicts[level, "counts"][label], verdicts[level, "ranks"][label])
            for level in LEVELS
        }
        per_class.append(replace(levels["moderate"], levels=levels))
        if not len(levels["moderate"].curve.scores):
            notes.append(f"{name} has no detections, so it is not scored and is left out of the means.")
        elif few := [
            f"{s.curve.targets} {level}" for level, s in levels.items() if 0 < s.curve.targets <= POSITIONS
        ]:
            notes.append(
                f"{name} has only {', '.join(few)} objects. With N up to {POSITIONS}, "
                f"even a perfect detector scores (N - 1) / {POSITIONS}."
            )
    scores = Scores.of(protocol, per_class)
    scores.summary = {
        f"mAP_{level}": mean_of_known(s.levels[level].ap for s in per_class) for level in LEVELS
    }
    scores.notes += notes
    return scores
