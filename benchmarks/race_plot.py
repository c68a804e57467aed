"""The table and the picture of `race.py`. On its own: `python benchmarks/race_plot.py race.json race.png`."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

_COLOURS = {"mao-yolo": "#0072B2", "Ultralytics": "#D55E00"}
_WAYS = ("default", "half", "int8")
_SIZES = ("mAP_small", "mAP_medium", "mAP_large")


def _means(seeds: list[dict[str, Any]], way: str, key: str) -> float:
    return float(np.mean([run[way][key] for run in seeds]))


def show(runs: list[dict[str, Any]], picture: Path) -> None:
    groups = defaultdict(list)
    for run in runs:
        groups[run["name"]].append(run)
    figure = Figure((11, 4.4), layout="constrained")
    speed, training = figure.subplots(1, 2, sharey=True)
    print(
        "| Model | Canvas | Minutes | mAP50 | Each seed | Small | Medium | Large | ms | half | INT8 | mAP50 |"
    )
    print("|---|---|--:|--:|---|--:|--:|--:|--:|--:|--:|--:|")
    for name, seeds in groups.items():
        minutes = np.mean([run["minutes"] for run in seeds])
        each = [100 * run["default"]["mAP50"] for run in seeds]
        ms = {way: _means(seeds, way, "ms") for way in _WAYS if way in seeds[0]}
        scores = [100 * _means(seeds, way, "mAP50") for way in ("default", "int8")]
        cells = [name, "x".join(map(str, seeds[0]["canvas"])), f"{minutes:.1f}", f"{scores[0]:.1f}"]
        cells.append(", ".join(f"{score:.1f}" for score in each))
        cells += [f"{100 * _means(seeds, 'default', key):.1f}" for key in _SIZES]
        cells += [f"{ms[way]:.2f}" if way in ms else "" for way in _WAYS]
        print("|", " | ".join([*cells, f"{scores[1]:.1f}"]), "|")

        colour = _COLOURS[seeds[0]["owner"]]
        speed.plot(
            [ms["default"], ms["int8"]], scores, "o:", color=colour, markerfacecolor="white", linewidth=1
        )
        for axes, x in ((speed, ms["default"]), (training, minutes)):
            axes.plot([x, x], [min(each), max(each)], color=colour, linewidth=1)
            axes.plot(x, scores[0], "o", color=colour, label=seeds[0]["owner"])
            axes.annotate(name, (x, scores[0]), (7, -3), textcoords="offset points", fontsize=8, color=colour)
    for axes, label in (
        (speed, "ms from array to boxes (filled: default, hollow: INT8)"),
        (training, "minutes of training"),
    ):
        axes.set(xlabel=label, xlim=(0, 1.35 * axes.get_xlim()[1]))
        axes.grid(alpha=0.3)
    speed.set_ylabel("mAP50 on val (bars: range of the seeds)")
    handles, labels = speed.get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    training.legend(legend.values(), legend, loc="lower left")
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    show(json.loads(Path(sys.argv[1]).read_text())["runs"], Path(sys.argv[2]))
