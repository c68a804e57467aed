"""Prints tables in a terminal, and lays out the table of scores."""

from collections.abc import Iterable, Sequence

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from mao_yolo.core.annotations import Split
from mao_yolo.evaluation import Scores
from mao_yolo.reports.table_files import Cell, Column, Table


def _text(cell: Cell) -> Text:
    """Formats a cell as `Text`, so that rich does not read brackets in a user's names as markup."""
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
    table = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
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


def print_with_total(table: Table) -> None:
    """Prints a table whose last row sums up the others."""
    *rows, total = zip(*(column.cells for column in table.columns), strict=True)
    print_table(
        table.title, [column.heading for column in table.columns], rows, total, table.note.splitlines()
    )


def scores_table(scores: Scores, split: Split) -> Table:
    """Each class's AP, precision, recall and F1, with the protocol and the split named."""
    classes, summary = scores.classes, dict(scores.summary)
    aps: dict[str, list[Cell]] = {"AP50": [*(score.ap for score in classes), scores.map50]}
    point = f"Precision, recall and F1 are at score {scores.threshold:.3f}, where the mean F1 is best."
    if scores.protocol == "kitti":
        aps = {
            level: [*(score.levels[level].ap for score in classes), summary.pop(f"mAP_{level}")]
            for level in classes[0].levels
        }
        point += " They and the objects are the moderate level's."
    if "mAP" in summary:
        aps["AP50:95"] = [*(score.ap_over_ious for score in classes), summary.pop("mAP")]
        point += " The mean of AP50:95 is COCO's mAP."
    objects = [score.curve.targets for score in classes]
    columns: dict[str, Sequence[Cell]] = {
        "class": [*(score.name for score in classes), "all"],
        "objects": [*objects, sum(objects)],
        **aps,
        **{k: [getattr(row, k.lower()) for row in (*classes, scores)] for k in ("precision", "recall", "F1")},
    }
    further = ["   ".join(f"{key} {_text(value)}" for key, value in summary.items())] if summary else []
    title = f"Protocol {scores.protocol}, split {split.name}, {len(split):,} images"
    shown = [Column(name, cells, ",d" if name == "objects" else ".4f") for name, cells in columns.items()]
    return Table(title, shown, "\n".join([*further, point, *scores.notes]))


def print_scores(scores: Scores, split: Split) -> None:
    print_with_total(scores_table(scores, split))
