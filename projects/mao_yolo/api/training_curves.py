"""Plots the training curves of one or several runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from mao_yolo.api._names import short_names
from mao_yolo.api._outputs import output_path
from mao_yolo.api._validation import chosen, listed
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath
from mao_yolo.reports.history import read_history
from mao_yolo.reports.plots import history_keys, plot_history


@dataclass(frozen=True)
class RunSummary:
    """One run in brief. Its scores are None until it has been validated."""

    name: str
    epochs: int
    seconds: int
    protocol: str | None
    last_map50: float | None
    best_map50: float | None
    last_map: float | None
    """COCO's mAP. Runs of earlier releases did not record it."""
    best_map: float | None
    best_epoch: int | None
    """The epoch of `best.pth`, which both best scores are from."""

    @classmethod
    def of(cls, name: str, epochs: list[dict[str, Any]]) -> Self:
        validated = [epoch for epoch in epochs if epoch.get("mAP50") is not None] or [{}]
        last = validated[-1]
        if last.get("mAP") is None:  # such a run kept the first epoch with the highest mAP50
            best = max(validated, key=lambda epoch: epoch.get("mAP50", 0))
        else:
            best = max(reversed(validated), key=lambda epoch: epoch.get("mAP") or 0)
        seconds = round(sum(epoch.get("seconds", 0) for epoch in epochs))
        scores = last.get("mAP50"), best.get("mAP50"), last.get("mAP"), best.get("mAP")
        return cls(name, len(epochs), seconds, last.get("protocol"), *scores, best.get("epoch"))

    def to_json(self) -> dict[str, Any]:
        return {key.replace("_map", "_mAP"): value for key, value in vars(self).items()}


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
