"""Precision-recall curves, training curves, and accuracy against speed."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from mao_yolo.core.fonts import legible
from mao_yolo.evaluation import ClassScore, Scores
from mao_yolo.reports.figures import figure

_RECALLS = np.linspace(0, 1, 501)
_MOST_CURVES = 20
_TITLES = {"lr": "learning rate", "seconds": "seconds per epoch"}


def _line_style(index: int) -> dict[str, Any]:
    return {"color": f"C{index % 10}", "linestyle": ("-", "--", ":", "-.")[index // 10 % 4]}


def _panels(made: Figure, count: int, columns: int) -> list[Axes]:
    return [made.add_subplot(math.ceil(count / columns), columns, index + 1) for index in range(count)]


def _draw_curves(axes: Axes, curves: dict[str, ClassScore]) -> tuple[list[Line2D], list[str]]:
    """Draw the envelopes, grey where too many for a legend, and return the legend's lines and texts."""
    axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="recall", ylabel="precision")
    lines, texts = [], []
    for index, (name, score) in enumerate(curves.items()):
        style = _line_style(index) if len(curves) <= _MOST_CURVES else {"color": "0.75"}
        lines += axes.plot(_RECALLS, score.curve.envelope_at(_RECALLS), linewidth=1.2, **style)
        texts.append(f"{legible(name)}  {score.ap:.3f}")
    return (lines, texts) if len(curves) <= _MOST_CURVES else (lines[:1], ["each class"])


def _draw_classes(axes: Axes, scores: Scores, scored: list[ClassScore]) -> None:
    lines, texts = _draw_curves(axes, {s.name: s for s in sorted(scored, key=lambda s: -(s.ap or 0))})
    if scored:
        mean = np.mean([score.curve.envelope_at(_RECALLS) for score in scored], axis=0)
        lines += axes.plot(_RECALLS, mean, color="black", linewidth=2.4)
        lines += axes.plot(
            scores.recall, scores.precision, "o", color="black", markerfacecolor="white", clip_on=False
        )
        texts += [f"mean  {scores.map50:.3f}", f"best F1, at score {scores.threshold:.2f}"]
        axes.legend(lines, texts, title="AP50", loc="upper left", bbox_to_anchor=(1.01, 1), fontsize=8)


def _draw_levels(axes: Axes, score: ClassScore) -> None:
    levels = {name: level for name, level in score.levels.items() if level.ap is not None}
    axes.legend(*_draw_curves(axes, levels), title="AP R40", loc="best")
    axes.set_title(score.name)


def plot_pr_curves(scores: Scores, path: Path) -> None:
    """Each class's precision envelope with its AP; under `kitti`, a panel of three levels for each class."""
    scored = [score for score in scores.classes if score.ap is not None]
    panels = sum(bool(score.levels) for score in scored)
    with figure(path, (4.4 * panels, 4.2) if panels else (7.6, 5.2), [s.name for s in scored]) as made:
        made.suptitle(f"Precision and recall, {scores.protocol} protocol")
        if panels:
            for axes, score in zip(_panels(made, panels, panels), scored, strict=True):
                _draw_levels(axes, score)
        else:
            _draw_classes(made.add_subplot(), scores, scored)


def plot_class_curves(detectors: dict[str, Scores], path: Path) -> None:
    """A panel for each class, up to 20, with each named detector's envelope."""
    panels: dict[str, dict[int, ClassScore]] = {}
    for index, scores in enumerate(detectors.values()):
        for score in (each for each in scores.classes if each.ap is not None):
            panels.setdefault(score.name, {})[index] = score
    names = list(panels)[:_MOST_CURVES]
    columns = min(len(names), 4) or 1
    size = (max(3.6 * columns, 7.2), 3.2 * math.ceil(len(names) / columns) + 0.6)
    with figure(path, size, [*detectors, *names]) as made:
        for axes, name in zip(_panels(made, len(names), columns), names, strict=True):
            axes.set(title=legible(name), xlim=(0, 1), ylim=(0, 1.02), xlabel="recall", ylabel="precision")
            for index, score in panels[name].items():
                axes.plot(_RECALLS, score.curve.envelope_at(_RECALLS), linewidth=1.1, **_line_style(index))
        _name_lines(made, list(detectors))


def plot_speed(detectors: dict[str, tuple[float, list[float]]], path: Path, measure: str = "mAP50") -> None:
    """Each named detector's FPS against its seeds' scores and their mean."""
    with figure(path, (7.2, 4.6), detectors) as made:
        axes = made.add_subplot(xlabel="frames a second", ylabel=f"{measure} (small dots: each seed)")
        for index, (fps, seeds) in enumerate(detectors.values()):
            axes.plot([fps] * len(seeds), seeds, marker=".", linewidth=0.8, **_line_style(index))
            axes.plot(fps, np.mean(seeds), marker="o", **_line_style(index))
        axes.set_xlim(0, 1.1 * max(fps for fps, _ in detectors.values()))
        _name_lines(made, list(detectors))


def _name_lines(made: Figure, names: list[str]) -> None:
    lines = [Line2D([], [], **_line_style(index)) for index in range(len(names))]
    columns = min(max(100 // (8 + max(map(len, names))), 1), 4)
    made.legend(lines, [legible(name) for name in names], loc="outside upper center", ncols=columns)


def _panel_title(key: str, epochs: list[dict[str, Any]]) -> str:
    protocols = sorted({str(epoch["protocol"]) for epoch in epochs if "protocol" in epoch})
    if key in ("mAP50", "precision", "recall") and protocols:
        return f"{key} ({', '.join(protocols)})"
    return _TITLES.get(key, key)


def history_keys(runs: dict[str, list[dict[str, Any]]]) -> list[str]:
    """The figures that any run records: the scores, then the losses, then the rest."""
    epochs = (epoch for run in runs.values() for epoch in run)
    keys = dict.fromkeys(
        k for epoch in epochs for k, value in epoch.items() if isinstance(value, int | float)
    )
    first = [key for key in ("mAP50", "mAP", "precision", "recall") if key in keys]
    rest = sorted(
        (key for key in keys if key not in ("epoch", "images", *first)),
        key=lambda k: not k.startswith("loss"),
    )
    return first + rest


def plot_history(runs: dict[str, list[dict[str, Any]]], path: Path, keys: list[str] | None = None) -> None:
    """A panel for each of `keys` (by default, all) with a line for each named run's list of epochs."""
    keys = keys or history_keys(runs)
    columns = min(len(keys), 3) or 1
    epochs = [epoch for run in runs.values() for epoch in run]
    numbers = [epoch["epoch"] for epoch in epochs] or [1]
    size = (
        max(3.6 * columns, 6),
        max(2.6 * math.ceil(len(keys) / columns), 3.6) + 0.2 * math.ceil(len(runs) / 3),
    )
    with figure(path, size, [*runs, *keys]) as made:
        for axes, key in zip(_panels(made, len(keys), columns), keys, strict=True):
            for index, run in enumerate(runs.values()):
                known = [epoch for epoch in run if isinstance(epoch.get(key), int | float)]
                marker = "." if len(known) <= 30 else ""
                axes.plot(
                    [e["epoch"] for e in known], [e[key] for e in known], marker=marker, **_line_style(index)
                )
            axes.set(title=legible(_panel_title(key, epochs)), xlabel="epoch")
            axes.set_xlim(min(numbers) - 0.5, max(numbers) + 0.5)
            axes.xaxis.set_major_locator(
                MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
            )
        _name_lines(made, list(runs))
