"""What `check` found, for people: tables and a contact sheet."""

from collections.abc import Iterable

import numpy as np

from mao_yolo.core.annotations import LEFT_OUT, Annotation
from mao_yolo.core.images import read_image
from mao_yolo.core.mapping import CanvasMapping, Focus, Letterbox
from mao_yolo.core.text import printable
from mao_yolo.data.canvas import canvas_for
from mao_yolo.data.check import CheckReport
from mao_yolo.data.problems import Problem, counted, summarise
from mao_yolo.reports.tables import print_table

_PICTURES = 12
_CELL_SIDE = 512


def print_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(f"{'must fix' if problem.fatal else 'warning'}: {problem}".replace("\n", "\n  "))


def print_report(report: CheckReport, every_problem: bool = False) -> None:
    """The statistics, then the problems: a few of each kind, unless `every_problem` is wanted."""
    found = report.statistics
    rows = [
        (
            printable(name),
            count,
            *(_spread(found["box_sizes"].get(name, {}).get(side)) for side in ("width", "height")),
        )
        for name, count in found["classes"].items()
    ]
    splits = ", ".join(f"{name} {count:,}" for name, count in found["splits"].items())
    notes = [
        "Sizes are in pixels: the 5th, 50th and 95th percentile.",
        f"Splits: {splits or 'none'}."
        + (" Training makes what is missing." if report.dataset.made_split else ""),
        f"Images without objects: {found['empty_images']:,}. Difficult or crowd boxes: {found['ignored']:,}.",
    ]
    if any((bare := found["unlabelled"]).values()):
        notes.append(
            f"Images without labels: {bare['background']:,} as backgrounds, {bare['left_out']:,} left out."
        )
    if left_out := ", ".join(f"{name} {count:,}" for name, count in found["left_out"].items()):
        notes.append(f"In no class: {left_out}.")
    if canvas := found.get("canvas"):
        sizes = ", ".join(f"{size} ({count:,})" for size, count in found["image_sizes"].items())
        levels = ", ".join(f"stride {key} {share:.1%}" for key, share in canvas["coverage_by_stride"].items())
        notes += [
            f"Commonest image sizes: {sizes}.",
            f"At {canvas['size'][0]}x{canvas['size'][1]}, boxes too small to learn: {canvas['too_small']:,}.",
            f"YOLOv5's anchors cover {canvas['coverage']:.1%} of the boxes, and "
            f"{canvas['coverage_with_p2']:.1%} with a P2 head ({levels}).",
            found["focus"],
        ]
    preset = f", classes of the preset {found['preset']}" if found["preset"] else ""
    title = f"{found['format']} labels, {counted(found['images'], 'image')}{preset}"
    total = ("all", found["boxes"], "", "")
    print_table(title, ("class", "boxes", "width", "height"), rows, total, map(printable, notes))
    print()
    print_problems(report.problems if every_problem else summarise(report.problems))
    fatal = sum(problem.fatal for problem in report.problems)
    print(f"{counted(fatal, 'problem')} to fix, {counted(len(report.problems) - fatal, 'warning')}.")


def contact_sheet(report: CheckReport) -> np.ndarray | None:
    """Some images with their boxes: up to half with problems, the rest from all over. None without images."""
    from mao_yolo.core.drawing import draw_boxes, grid  # its fonts are slow to load, and not always needed

    troubled = {problem.file for problem in report.problems}
    unreadable = {problem.file for problem in report.problems if problem.kind == "unreadable-image"}
    drawable = {
        sample: one for sample, one in report.records.items() if one.image and one.image not in unreadable
    }
    if not drawable:
        return None
    odd = [sample for sample in drawable if sample.labels in troubled][: _PICTURES // 2]
    samples = list(drawable)
    spread = [samples[index] for index in np.linspace(0, len(samples) - 1, _PICTURES - len(odd)).astype(int)]
    records = [drawable[sample] for sample in dict.fromkeys(odd + spread)]
    cell = Letterbox(canvas_for([record.size_wh for record in records if record.size_wh], _CELL_SIDE))

    def picture(record: Annotation, mapping: CanvasMapping) -> np.ndarray:
        assert record.image and record.size_wh
        texts = [
            f"({name})" if label == LEFT_OUT else report.dataset.classes[label]
            for name, label in zip(record.names, record.labels.tolist(), strict=True)
        ]
        placement = mapping.place(record.size_wh)
        boxes = placement.to_canvas(record.boxes)
        return draw_boxes(
            placement.draw(read_image(record.image)),
            boxes,
            texts if len(texts) <= 40 else None,
            record.labels,
        )

    pictures = [picture(record, cell) for record in records]
    captions = [record.image.name for record in records if record.image]
    focus = report.focus and report.focus.resized(cell.canvas_wh)
    if focus and (own := [each for each in records if each.size_wh and focus.applies_to(each.size_wh)]):
        example = max(own, key=lambda record: len(record.boxes))
        pictures += [
            _ruled(picture(example, cell), focus, cell, example),
            _ruled(picture(example, focus), focus, focus, example),
        ]
        captions += ["With focus, each of these cells gets the same pixels", "The canvas with focus"]
    return grid(pictures, 3, captions)


def _ruled(picture: np.ndarray, focus: Focus, mapping: CanvasMapping, record: Annotation) -> np.ndarray:
    """A picture drawn through `mapping`, under the lines that cut the focused canvas into equal cells."""
    assert record.size_wh
    corners = np.linspace(0, 1, 8, endpoint=False)[1:, None] * np.tile(focus.canvas_wh, 2)
    columns, rows, _, _ = (
        mapping.place(record.size_wh).to_canvas(focus.place(record.size_wh).to_image(corners)).astype(int).T
    )
    picture[rows] = picture[:, columns] = 255
    return picture


def _spread(percentiles: list[float] | None) -> str | None:
    return " / ".join(f"{value:.0f}" for value in percentiles) if percentiles else None
