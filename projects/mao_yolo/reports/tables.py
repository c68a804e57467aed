"""Scores as tables in a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mao_yolo.core.annotations import Split
from mao_yolo.evaluation import Scores
from mao_yolo.reports.table_files import Cell


def _text(cell: Cell) -> Text:
    """`Text`, so that brackets in a user's names are not read as markup."""
    if isinstance(cell, float):
        return Text(f"{cell:.4f}")
    return Text("-" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell)


def print_table(
    title: str,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    total: Sequence[Cell] = (),
    notes: Iterable[str] = (),
) -> None:
    """The first column names each row. None is shown as a dash."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for index, name in enumerate(header):
        table.add_column(Text(name), justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    if total:
        table.add_row(*map(_text, total), style="bold")
    console = Console()
    console.print(Text(title, "bold"), soft_wrap=True)
    console.print(table)
    for note in notes:
        console.print(Text(note), soft_wrap=True)


def print_scores(scores: Scores, split: Split) -> None:
    """Each class's AP, precision, recall and F1, with the protocol and the split named."""
    classes, summary = scores.classes, dict(scores.summary)
    aps: dict[str, list[Cell]] = {"AP50": [*(score.ap for score in classes), scores.map50]}
    point = f"Precision, recall and F1 are at score {scores.threshold:.3f}, where the mean F1 is best."
    if scores.protocol == "coco":
        aps["AP50:95"] = [*(score.ap_over_ious for score in classes), summary.pop("mAP")]
    if scores.protocol == "kitti":
        aps = {
            level: [*(score.levels[level].ap for score in classes), summary.pop(f"mAP_{level}")]
            for level in classes[0].levels
        }
        point += " They and the objects are the moderate level's."
    objects = [score.curve.targets for score in classes]
    columns: dict[str, Sequence[Cell]] = {
        "class": [*(score.name for score in classes), "all"],
        "objects": [*objects, sum(objects)],
        **aps,
        **{k: [getattr(row, k.lower()) for row in (*classes, scores)] for k in ("precision", "recall", "F1")},
    }
    *rows, total = zip(*columns.values(), strict=True)
    further = ["   ".join(f"{key} {_text(value)}" for key, value in summary.items())] if summary else []
    title = f"Protocol {scores.protocol}, split {split.name}, {len(split):,} images"
    print_table(title, list(columns), rows, total, [*further, point, *scores.notes])
