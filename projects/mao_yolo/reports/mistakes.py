"""A detector's mistakes as a table, as plots, and drawn on the images."""

import math
from pathlib import Path

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.ticker import MaxNLocator, PercentFormatter

from mao_yolo.core.annotations import LEFT_OUT
from mao_yolo.core.detections import Detections
from mao_yolo.core.drawing import PALETTE, draw_boxes, grid
from mao_yolo.core.fonts import legible
from mao_yolo.evaluation.mistakes import CORRECT, KINDS, MISSED, Mistakes
from mao_yolo.evaluation.protocols.coco import SIZES
from mao_yolo.reports.figures import figure
from mao_yolo.reports.table_files import Column, Table

_COLOURS = np.array([3, 4, 2, 1, 5, 0])
"""Each kind's place in the palette: green, violet, yellow, blue, orange and red."""
_MOST_CLASSES = 80
_MOST_NUMBERED = 30


def _size_names() -> list[str]:
    sides = {name: (f"{low**0.5:.0f}", f"{high**0.5:.0f}") for name, (low, high) in SIZES.items()}
    return [
        f"{n}, {low}+ px" if high == "inf" else f"{n}, {low}-{high} px" for n, (low, high) in sides.items()
    ]


def mistakes_table(mistakes: Mistakes) -> Table:
    """The number of outcomes of each kind, for each size of object and in all."""
    counts = mistakes.by_size()
    by_kind = np.vstack([counts, counts.sum(0)]).T.tolist()
    columns = [Column(kind, cells, ",d") for kind, cells in zip(KINDS, by_kind, strict=True)]
    title = f"Outcomes by size at score {mistakes.threshold:.3f} and IoU 0.5"
    note = (
        "A false detection has the wrong class, lies in the wrong location, is a duplicate, or is on the "
        "background. An object without a correct detection is missed."
    )
    return Table(title, [Column("size", [*_size_names(), "all"]), *columns], note)


def plot_mistakes(mistakes: Mistakes, path: Path) -> None:
    """The mistakes by kind and size, and the precision and recall at each size."""
    counts, names = mistakes.by_size(), _size_names()
    correct = counts[:, CORRECT]
    with figure(path, (10.5, 4)) as made:
        made.suptitle(
            f"Mistakes on split {legible(mistakes.split.name)}, at score {mistakes.threshold:.2f} and IoU 0.5"
        )
        kinds, rates = made.subplots(1, 2, width_ratios=(3, 2))
        for size, (name, shade) in enumerate(zip(names, ("#9ecae1", "#4292c6", "#08519c"), strict=True)):
            bars = kinds.barh(
                KINDS[1:], counts[size, 1:], left=counts[:size, 1:].sum(0), color=shade, label=name
            )
        kinds.bar_label(bars, [f"{total:,}" for total in counts[:, 1:].sum(0)], padding=3)
        kinds.set(title="By kind", xlabel="count", xlim=(0, 1.12 * max(counts[:, 1:].sum(0).max(), 1)))
        kinds.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        kinds.invert_yaxis()
        kinds.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=3)
        totals = {"recall": correct + counts[:, MISSED], "precision": counts[:, :MISSED].sum(1)}
        for offset, colour, (name, total) in zip(
            (-0.2, 0.2), (PALETTE[11], "0.65"), totals.items(), strict=True
        ):
            share = correct / np.maximum(total, 1)
            bars = rates.bar(np.arange(len(names)) + offset, share, 0.38, color=colour, label=name)
            rates.bar_label(
                bars, [f"{s:.2f}" if t else "none" for s, t in zip(share, total, strict=True)], padding=2
            )
        rates.set_xticks(
            range(len(names)), [f"{n}\n{t:,} objects" for n, t in zip(SIZES, totals["recall"], strict=True)]
        )
        rates.set(title="By object size", ylim=(0, 1.08))
        rates.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2)


def plot_confusion(mistakes: Mistakes, path: Path) -> None:
    """Counts, shaded by their share of the row. Of very many classes, those with most mistakes are shown."""
    classes, whole = mistakes.split.classes, mistakes.confusion
    wrong = (whole.sum(0) + whole.sum(1) - 2 * whole.diagonal())[:-1]
    kept = np.sort(np.argsort(-wrong, kind="stable")[:_MOST_CLASSES]).tolist()
    cells = np.ix_([*kept, -1], [*kept, -1])
    counts, shares = whole[cells], (whole / np.maximum(whole.sum(1, keepdims=True), 1))[cells]
    names, numbered = [legible(classes[label]) for label in kept], len(kept) <= _MOST_NUMBERED
    side = 3.6 + len(kept) * (0.3 if numbered else 0.13)
    with figure(path, (side + 1, side), classes) as made:
        axes = made.add_subplot()
        shaded = axes.imshow(shares, cmap="Blues", norm=PowerNorm(0.6, 0, 1))
        made.colorbar(shaded, label="share of the row", format=PercentFormatter(1), shrink=0.7)
        axes.set_xticks(
            range(len(counts)),
            [*names, "(missed)"],
            rotation=45 if numbered else 90,
            ha="right",
            va="center",
            rotation_mode="anchor",
        )
        axes.set_yticks(range(len(counts)), [*names, "(false)"])
        some = f", {len(kept)} of {len(classes)} classes" if len(kept) < len(classes) else ""
        axes.set(
            xlabel="detected as",
            ylabel="labelled as",
            title=f"Confusion at score {mistakes.threshold:.2f}{some}",
        )
        axes.grid(False)
        for row, column in np.argwhere(counts * numbered):
            ink = "white" if shares[row, column] > 0.4 else "black"
            axes.text(column, row, str(counts[row, column]), color=ink, ha="center", va="center", fontsize=8)


def draw_mistakes(image: np.ndarray, mistakes: Mistakes, position: int) -> np.ndarray:
    """One image of the split: mistakes named, correct detections green, and unscored objects grey."""
    own, annotation = mistakes.at(position), mistakes.split.annotations[position]
    own, texts = own[np.argsort(own.kinds == CORRECT, kind="stable")], []  # mistakes lie on top
    for kind, label, score in zip(own.kinds.tolist(), own.labels.tolist(), own.scores.tolist(), strict=True):
        name = mistakes.split.classes[label]
        texts.append({CORRECT: "", MISSED: f"missed {name}"}.get(kind, f"{KINDS[kind]}: {name} {score:.2f}"))
    unscored = annotation.boxes[~annotation.wanted]
    colours = np.r_[_COLOURS[own.kinds], np.full(len(unscored), LEFT_OUT)]
    return draw_boxes(image, np.r_[own.boxes, unscored], texts + [""] * len(unscored), colours)


def captioned_mistakes(image: np.ndarray, mistakes: Mistakes, position: int) -> np.ndarray:
    """`draw_mistakes`, under a caption with the image's id, its number of mistakes and a key."""
    wrong = int((mistakes.at(position).kinds != CORRECT).sum())
    name = mistakes.split.annotations[position].id
    caption = f"{name}: {wrong} wrong. Green is correct, grey is not scored."
    return grid([draw_mistakes(image, mistakes, position)], 1, [caption])


def side_by_side(image: np.ndarray, detectors: dict[str, Mistakes], position: int) -> np.ndarray:
    """One image's labels, then what each named detector found there. A class has one colour throughout."""
    split = next(iter(detectors.values())).split
    annotation = split.annotations[position]
    classes = list(dict.fromkeys(name for mistakes in detectors.values() for name in mistakes.split.classes))
    labels = annotation.labels[annotation.wanted]
    panels = [draw_boxes(image, annotation.boxes[annotation.wanted], [classes[i] for i in labels], labels)]
    captions = [f"Labels of {annotation.id}: {len(labels)} to find"]
    for name, mistakes in detectors.items():
        own = mistakes.at(position)
        found = own[own.kinds != MISSED]
        shared = np.array([classes.index(known) for known in mistakes.split.classes])
        panels.append(Detections(found.boxes, found.scores, shared[found.labels], tuple(classes)).draw(image))
        correct = int((own.kinds == CORRECT).sum())
        tally = f"{correct} found, {len(own) - len(found)} missed, {len(found) - correct} false"
        captions.append(f"{name} at {mistakes.threshold:.2f}: {tally}")
    height, width = image.shape[:2]
    rows = math.ceil(len(panels) / max(round((1.5 * len(panels) * height / width) ** 0.5), 1))
    return grid(panels, math.ceil(len(panels) / rows), captions)
