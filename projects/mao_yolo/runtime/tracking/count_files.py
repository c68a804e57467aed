"""Writes the counts of lines as a table and as a plot."""

import csv
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from typing import TextIO

import numpy as np

from mao_yolo.core.drawing import PALETTE
from mao_yolo.core.fonts import legible
from mao_yolo.reports.table_files import inert
from mao_yolo.runtime.tracking.counting import DIRECTIONS, LineCounter

_UNITS = ("hours", 3600), ("minutes", 60)


def _counted_classes(counter: LineCounter) -> list[str]:
    return sorted({name for count in counter.counts for name in count.forward + count.backward})


def _rows(counter: LineCounter) -> Iterator[tuple[object, ...]]:
    names = _counted_classes(counter) or [""]
    for source, timeline in counter.timelines.items():
        bins = enumerate(pairwise(timeline.edges))
        for (index, span), line, direction, name in product(
            bins, range(len(counter.lines)), DIRECTIONS, names
        ):
            count = timeline.bins[index, line, direction, name]
            yield inert(str(source)), *span, line + 1, direction, inert(name), count


def write_count_table(file: TextIO, counter: LineCounter) -> None:
    """Write a CSV row for each video, time bin, line, direction and class that was ever counted."""
    table = csv.writer(file)
    table.writerow(["source", "start", "end", "line", "direction", "label", "count"])
    table.writerows(_rows(counter))


def plot_counts(path: Path, counter: LineCounter) -> None:
    """Draw a panel for each line, with forward above and backward below. Videos follow each other."""
    from matplotlib.patches import Patch
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    from mao_yolo.reports.figures import figure  # Matplotlib is slow to import

    names, counts, timelines = _counted_classes(counter), counter.counts, counter.timelines
    colours = [PALETTE[index % len(PALETTE)] for index in range(len(names))]
    bins = [(timeline, index) for timeline in timelines.values() for index in range(len(timeline.edges) - 1)]
    edges = np.cumsum([0, *(length for each in timelines.values() for length in np.diff(each.edges))])
    unit, seconds = next((each for each in _UNITS if edges[-1] > 3 * each[1]), ("seconds", 1))
    intervals = " or ".join(f"{each:g}" for each in sorted({each.interval for each in timelines.values()}))
    with figure(path, (8, 0.8 + 2.2 * len(counts)), names) as made:
        for line, axes in enumerate(made.subplots(len(counts), sharex=True, squeeze=False)[:, 0]):
            for sign, direction in zip((1, -1), DIRECTIONS, strict=True):
                base = np.zeros(len(bins))
                for name, colour in zip(names, colours, strict=True):
                    top = base + [
                        sign * timeline.bins[index, line, direction, name] for timeline, index in bins
                    ]
                    axes.stairs(top, edges / seconds, baseline=base, fill=True, color=colour)
                    base = top
            count, reach = counts[line], max(*np.abs(axes.get_ylim()), 1.05)
            totals = f"{count.forward.total():,} forward, {count.backward.total():,} backward"
            axes.set_title(f"Line {line + 1} ({count.line}): {totals}", loc="left")
            axes.set(ylabel="backward  |  forward", ylim=(-reach, reach))
            axes.axhline(0, color="black", linewidth=0.8)
            axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, symmetric=True))
            axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{abs(value):g}"))
        videos = f", {len(timelines)} videos one after another" if len(timelines) > 1 else ""
        axes.set(
            xlabel=f"{unit} (crossings in bins of {intervals} s{videos})", xlim=(0, edges[-1] / seconds or 1)
        )
        if names:
            made.legend(
                [Patch(color=each) for each in colours], map(legible, names), loc="outside right upper"
            )
