"""COCO's box AP. It gives pycocotools' figures, and keeps each image's verdicts for resampling."""

import numpy as np

from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.core.boxes import area
from mao_yolo.evaluation.curves import coco_ap
from mao_yolo.evaluation.flat import Found, Objects, Pairs, in_ignore_regions, overlapping, share_inside
from mao_yolo.evaluation.ids import name_ranks
from mao_yolo.evaluation.matches import ByClass, Verdicts, claim
from mao_yolo.evaluation.scores import ClassScore, Scores, mean_of_known

IOUS = np.linspace(0.5, 0.95, 10).tolist()
SIZES = {"small": (0, 32**2), "medium": (32**2, 96**2), "large": (96**2, np.inf)}
"""Ranges of area in original pixels. Both ends are included."""
MOST_DETECTIONS = 100
"""For each image and class."""


def _top_detections(split: Split, found: Found) -> Found:
    """The detections that count, ranked.

    pycocotools ranks equal scores by image id. They go by file name here, which on COCO is the same order,
    and which stays the same when the images are numbered anew.
    """
    found = found[np.lexsort((name_ranks(split)[found.images], -found.scores))]
    keys = found.images * len(split.classes) + found.labels
    order = np.argsort(keys, kind="stable")
    rank = np.empty(len(found), int)
    rank[order] = np.arange(len(found)) - np.searchsorted(keys[order], keys[order])
    return found[rank < MOST_DETECTIONS]


def limit_notes(split: Split) -> list[str]:
    """Says so if an image has more objects of a class than can be found under the protocol."""
    objects = Objects.of(split)
    objects = objects[(objects.labels != LEFT_OUT) & ~objects.ignored]
    counts = np.unique(objects.images * len(split.classes) + objects.labels, return_counts=True)[1]
    if not (beyond := int(np.maximum(counts - MOST_DETECTIONS, 0).sum())):
        return []
    return [
        f"COCO's mAP counts {MOST_DETECTIONS} detections of a class in an image, so {beyond:,} of the "
        f"{len(objects):,} objects cannot count as found there. The other protocols' mAP50 has no such limit."
    ]


def _candidates(found: Found, objects: Objects) -> Pairs:
    """A crowd's overlap is the share of the detection that lies inside it."""
    single, crowds = np.flatnonzero(~objects.crowd), np.flatnonzero(objects.crowd)
    a = overlapping(found, objects[single], IOUS[0])
    b = overlapping(found, objects[crowds], IOUS[0], measure=share_inside)
    return Pairs(
        np.r_[a.found, b.found], np.r_[single[a.objects], crowds[b.objects]], np.r_[a.overlaps, b.overlaps]
    )


def match(split: Split, found: Found, by_size: bool = True) -> Verdicts:
    found, objects = _top_detections(split, found), Objects.of(split)
    objects = objects[objects.labels != LEFT_OUT]
    pairs, by_class, found_areas = (
        _candidates(found, objects),
        ByClass(found, len(split.classes)),
        area(found.boxes),
    )
    may_be_false = ~in_ignore_regions(split, found)
    verdicts: Verdicts = {}
    for size, (low, high) in {"all": (0, np.inf), **(SIZES if by_size else {})}.items():
        wanted = ~objects.ignored & (objects.areas >= low) & (objects.areas <= high)
        targets, in_range = objects[wanted], (found_areas >= low) & (found_areas <= high)
        # A detection prefers a wanted object, then the higher overlap, then the later object.
        ordered = pairs.take(
            np.lexsort((-pairs.objects, -pairs.overlaps, ~wanted[pairs.objects], pairs.found))
        )
        for least in IOUS:
            close = ordered.take(ordered.overlaps >= least)
            matched = close.take(claim(close.found, close.objects, shared=objects.crowd[close.objects]))
            true, false = np.zeros(len(found), bool), in_range & may_be_false
            true[matched.found], false[matched.found] = wanted[matched.objects], False
            verdicts[size, least] = by_class(true, false, targets)
    return verdicts


def accumulate(protocol: str, classes: tuple[str, ...], verdicts: Verdicts) -> Scores:
    aps = {
        key: [coco_ap(one.curve()) if len(one.target_images) else None for one in each]
        for key, each in verdicts.items()
    }
    per_class = [
        ClassScore(
            name,
            verdicts["all", IOUS[0]][label].curve(),
            aps["all", IOUS[0]][label],
            ap_over_ious=mean_of_known(aps["all", least][label] for least in IOUS),
        )
        for label, name in enumerate(classes)
    ]
    scores = Scores.of(protocol, per_class)
    scores.summary = {
        "mAP": mean_of_known(score.ap_over_ious for score in per_class),
        "mAP75": mean_of_known(aps["all", IOUS[5]]),
    }
    for size in SIZES:
        if (size, IOUS[0]) in aps:
            scores.summary[f"mAP_{size}"] = mean_of_known(ap for least in IOUS for ap in aps[size, least])
    return scores
