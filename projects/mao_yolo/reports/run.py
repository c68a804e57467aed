"""The report of one training run: what the model finds and gets wrong, then its scores and its cost."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.core.drawing import grid
from mao_yolo.core.images import read_image
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.evaluation.mistakes import CORRECT, MISSED, Mistakes
from mao_yolo.evaluation.protocols.coco import SIZES
from mao_yolo.reports.mistakes import captioned_mistakes, mistakes_table
from mao_yolo.reports.page import Pictures, page
from mao_yolo.reports.table_files import Column, Table
from mao_yolo.reports.tables import scores_table

_SAMPLE_IMAGES, _WORST_IMAGES = 4, 3


def _summary(scored: ScoredSplit, mistakes: Mistakes) -> str:
    counts, split, scores = mistakes.by_size().sum(0).tolist(), scored.split, scored.scores
    found, missed, false = counts[CORRECT], counts[MISSED], sum(counts) - counts[CORRECT] - counts[MISSED]
    return (
        f"In the {len(split):,} images of split {split.name}, the last checkpoint finds {found:,} of "
        f"{found + missed:,} objects and makes {false:,} false detections, at a score of "
        f"{mistakes.threshold:.2f} or more. Its mAP50 is {scores.map50:.3f} under {scores.protocol}, and "
        f"its COCO mAP {scores.map or 0:.3f}."
    )


def sample_detections(scored: ScoredSplit) -> Pictures:
    """The images are spread over the split, since neighbours are often frames of one video."""
    annotations, threshold, drawn = scored.split.annotations, scored.scores.threshold, []
    with_objects = [position for position, each in enumerate(annotations) if each.wanted.any()]
    for part in np.array_split(with_objects, _SAMPLE_IMAGES):
        if len(part) and (image := annotations[position := part[len(part) // 2]].image):
            found = scored.detections[position]
            picture = found[found.scores >= threshold].draw(image)
            drawn.append(grid([picture], 1, [annotations[position].id]))
    note = f"Images at even steps through the split, at score {threshold:.2f}, where the F1 is best."
    return Pictures("Detections", drawn, note)


def worst_images(mistakes: Mistakes) -> Pictures:
    drawn = [
        captioned_mistakes(read_image(image), mistakes, position)
        for position in mistakes.worst(_WORST_IMAGES)
        if (image := mistakes.split.annotations[position].image)
    ]
    note = "These are the extremes. mao-yolo analyze draws more of them, and a confusion matrix."
    return Pictures("The images with the most mistakes", drawn, note)


def _coco_table(scored: ScoredSplit) -> Table:
    keys = {"all sizes": "mAP", **{size: f"mAP_{size}" for size in SIZES}}
    columns = [Column(title, [scored.coco.summary[key]], ".4f") for title, key in keys.items()]
    note = "The mean over ten overlaps. Small is below 32x32 and large above 96x96 original pixels."
    return Table("COCO's mAP by object size", columns, note)


def _cost_table(result: Mapping[str, Any], speed: Mapping[str, Any]) -> Table:
    columns = [
        Column("Parameters", [result["parameters"]], ",d"),
        Column("fp16 MB", [result["fp16_bytes"] / 1e6]),
        Column("GFLOPs", [result["gflops"]], ".2f"),
        Column("FPS", [speed["fps"]]),
        Column("Training minutes", [result["training_minutes"]]),
    ]
    note = (
        f"FPS is from array to boxes in {speed['backend']}, one image at a time; mao-yolo benchmark times "
        "the other backends. Training minutes leave out validation."
    )
    return Table("Cost", columns, note)


def run_page(
    name: str,
    scored: ScoredSplit,
    result: Mapping[str, Any],
    speed: Mapping[str, Any],
    plots: Mapping[str, Path],
    facts: Mapping[str, str],
) -> str:
    """Returns the report as HTML.

    Args:
        scored: the last checkpoint's detections on the validation split, whose images are read.
        result: the model's `parameters`, `fp16_bytes` and `gflops`, and its `training_minutes`.
        speed: its `fps`, and the `backend` that reached them.
        plots: PNG files by their headings.
        facts: how the model was trained and measured.
    """
    mistakes = scored.mistakes()
    sections: list[Table | Pictures] = [
        sample_detections(scored),
        worst_images(mistakes),
        mistakes_table(mistakes),
        scores_table(scored.scores, scored.split),
        _coco_table(scored),
        *(Pictures(heading, [file]) for heading, file in plots.items()),
        _cost_table(result, speed),
    ]
    return page(name, [_summary(scored, mistakes)], sections, facts)
