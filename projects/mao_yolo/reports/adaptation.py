"""The report of `adapt`: what the model finds, how it compares with its teacher, and what to check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mao_yolo.core.annotations import LEFT_OUT, Annotation
from mao_yolo.core.drawing import draw_boxes, grid
from mao_yolo.core.images import read_image
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.evaluation.scores import Scores
from mao_yolo.reports.labels import labels_table
from mao_yolo.reports.mistakes import side_by_side
from mao_yolo.reports.page import Pictures, page
from mao_yolo.reports.run import sample_detections, worst_images
from mao_yolo.reports.table_files import Column, Table
from mao_yolo.reports.tables import scores_table

NOT_ACCURACY = (
    "Agreement is not accuracy: the teacher's own mistakes count as right. To measure accuracy, label a few "
    "images and add --data."
)
_SHOWN = 3


@dataclass(frozen=True)
class Contender:
    """The adapted model or its teacher, on the held-out images."""

    name: str
    speed: Mapping[str, Any]
    """Its `ms` and `fps` from array to boxes, and the `canvas`, `backend` and `dtype` that it ran with."""
    scores: Scores | None
    """Its scores on true labels, if there are any."""

    def to_json(self) -> dict[str, Any]:
        speed = {key: self.speed[key] for key in ("fps", "ms", "backend", "device", "dtype", "threads")}
        scores = {"mAP50": self.scores.map50, "mAP": self.scores.map} if self.scores else {}
        return {"model": self.name, "canvas": list(self.speed["canvas"]), **speed, **scores}


def agreement_table(scored: ScoredSplit) -> Table:
    """The scores against a teacher's labels, under a title and a note that say so."""
    table = scores_table(scored.scores, scored.split)
    title = f"Agreement with the teacher on {len(scored.split):,} later frames, which were not trained on"
    return replace(table, title=title, note="\n".join([NOT_ACCURACY, *scored.scores.notes]))


def contenders_table(student: Contender, teacher: Contender) -> Table:
    both = student, teacher
    columns = [
        Column("model", [f"{student.name}, adapted", f"{teacher.name}, the teacher"]),
        Column("canvas", ["{}x{}".format(*each.speed["canvas"]) for each in both]),
        Column("ms", [each.speed["ms"] for each in both]),
        Column("FPS", [each.speed["fps"] for each in both], ".0f"),
    ]
    if student.scores and teacher.scores:
        columns.append(Column("mAP50", [student.scores.map50, teacher.scores.map50], ".4f"))
        columns.append(Column("mAP", [student.scores.map, teacher.scores.map], ".4f"))
    note = "From array to boxes, one frame at a time, in {backend} on {device}, {dtype}, threads {threads}."
    return Table("Beside the teacher, as predict runs it", columns, note.format(**student.speed))


def _to_check(records: Sequence[Annotation]) -> Pictures:
    drawn = []
    for record in (each for each in records[:_SHOWN] if each.image):
        texts = [name if sure else f"{name}?" for name, sure in zip(record.names, record.wanted, strict=True)]
        colours = np.where(record.wanted, record.labels, LEFT_OUT)
        picture = draw_boxes(read_image(record.image), record.boxes, texts, colours)  # type: ignore[arg-type]
        drawn.append(grid([picture], 1, [record.id]))
    note = "Grey boxes are doubtful. These frames have the most doubt; labels/check_first.csv lists the rest."
    return Pictures("The labels to check first", drawn, note)


def _differences(scored: ScoredSplit) -> Pictures:
    mistakes = scored.mistakes()
    drawn = [
        side_by_side(read_image(image), {"The adapted model": mistakes}, position)
        for position in mistakes.worst(_SHOWN)
        if (image := scored.split.annotations[position].image)
    ]
    note = "The labels are the teacher's, so where the two differ either may be right."
    return Pictures("Where it differs most from the teacher", drawn, note)


def adaptation_page(
    scored: ScoredSplit,
    student: Contender,
    teacher: Contender,
    records: Sequence[Annotation],
    labels: Mapping[str, Any],
    run: Mapping[str, Any],
) -> str:
    """Return the report as HTML.

    Args:
        scored: the model's detections on the held-out images, whose labels are true if `student` has scores.
        records: the model-labelled frames, those with the most doubt first.
        labels: the JSON of `label`.
        run: the training's `result.json`.
    """
    pace = f"runs at {student.speed['fps'] / teacher.speed['fps']:.1f} times the teacher's speed"
    if student.scores and teacher.scores:
        remarks = [
            f"The adapted model {pace}. On {len(scored.split):,} images with true labels, which it was not "
            f"trained on, its mAP50 is {student.scores.map50:.3f}. The teacher's is "
            f"{teacher.scores.map50:.3f}."
        ]
        judged = [scores_table(scored.scores, scored.split), worst_images(scored.mistakes())]
    else:
        remarks = [
            f"The adapted model {pace}. On {len(scored.split):,} later frames it finds "
            f"{scored.scores.recall:.0%} of the teacher's objects, and {scored.scores.precision:.0%} of its "
            "boxes are among the teacher's.",
            NOT_ACCURACY,
        ]
        judged = [agreement_table(scored), _differences(scored)]
    sections: list[Any] = [contenders_table(student, teacher), sample_detections(scored), *judged]
    facts = {
        "Frames": "{frames:,} of {source_frames:,}".format(**labels),
        "Training": "{train_images:,} images, {epochs} epochs at {canvas[0]}x{canvas[1]}, {mapping}".format(
            **run
        ),
        "Machine": run["machine"]["hardware"],
        "Versions": run["machine"]["versions"],
    }
    title = f"{student.name}, adapted to a camera"
    return page(title, remarks, [*sections, labels_table(labels), _to_check(records)], facts)
