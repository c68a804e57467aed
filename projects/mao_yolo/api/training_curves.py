"""Plots the training curves of one or several runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from mao_yolo.api._names import short_names
from mao_yolo.api._outputs import output_path
from mao_yolo.api._sources import StrPath
from mao_yolo.api._validation import chosen, listed
from mao_yolo.core.errors import UserError
from mao_yolo.reports.history import read_history
from mao_yolo.reports.plots import history_keys, plot_history


@dataclass(frozen=True)
class RunSummary:
    """One run in brief. The last four fields are None until it has been validated."""

    name: str
    epochs: int
    seconds: int
    protocol: str | None
    last_map50: float | None
    best_map50: float | None
    best_epoch: int | None

    @classmethod
    def of(cls, name: str, epochs: list[dict[str, Any]]) -> Self:
        validated = [epoch for epoch in epochs if epoch.get("mAP50") is not None] or [{}]
        last, best = validated[-1], max(validated, key=lambda epoch: epoch.get("mAP50", 0))
        seconds = round(sum(epoch.get("seconds", 0) for epoch in epochs))
        scores = last.get("protocol"), last.get("mAP50"), best.get("mAP50"), best.get("epoch")
        return cls(name, len(epochs), seconds, *scores)

    def to_json(self) -> dict[str, Any]:
        return {key.replace("map50", "mAP50"): value for key, value in vars(self).items()}


@dataclass(frozen=True)
class CurvesResult:
    runs: list[RunSummary]
    file: Path
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {"runs": [run.to_json() for run in self.runs], "files": [str(self.file)], "notes": self.notes}


def curves(
    runs: StrPath | Sequence[StrPath],
    *,
    keys: Sequence[str] | None = None,
    names: Sequence[str] | None = None,
    out: StrPath | None = None,
    overwrite: bool = False,
) -> CurvesResult:
    """Writes one plot with a panel for each recorded figure and a line for each run.

    Args:
        runs: work directories, or their `history.json` files.
        keys: the figures to plot, such as `loss` or `mAP50`; by default all.
        names: each run's name in the legend; by default the part of its path that the others lack.
        out: a .png, .svg or .pdf file; by default `work_dirs/curves.png`, or that with a number.
    """
    if not (paths := [Path(run) for run in listed(runs)]):
        raise UserError("There is nothing to plot. Give the work directory of a run.")
    file = output_path(out, "work_dirs/curves.png", overwrite=overwrite)
    folders = [path.parent if path.name == "history.json" else path for path in paths]
    histories = dict(zip(short_names(folders, listed(names)), map(read_history, paths), strict=True))
    plot_history(histories, file, chosen("recorded figure", keys or (), history_keys(histories)))
    return CurvesResult([RunSummary.of(name, epochs) for name, epochs in histories.items()], file)
