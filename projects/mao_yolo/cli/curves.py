"""Plot the training curves of one or several runs."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._outputs import add_output_options, output_path
from mao_yolo.cli._sources import short_names
from mao_yolo.core.errors import unknown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="+", type=Path, metavar="RUN", help="a work directory or its history.json"
    )
    parser.add_argument("--keys", nargs="+", metavar="KEY", help="such as loss or mAP50 (default: all)")
    parser.add_argument("--names", nargs="+", metavar="NAME", help="each run's name in the legend")
    add_output_options(parser, "work_dirs/curves.png", "a .png, .svg or .pdf file")


def _summary(name: str, epochs: list[dict[str, Any]]) -> dict[str, Any]:
    scored = [epoch for epoch in epochs if epoch.get("mAP50") is not None] or [{}]
    best = max(scored, key=lambda epoch: epoch.get("mAP50", 0))
    return {
        "name": name,
        "epochs": len(epochs),
        "seconds": round(sum(epoch.get("seconds", 0) for epoch in epochs)),
        "protocol": scored[-1].get("protocol"),
        "last_mAP50": scored[-1].get("mAP50"),
        "best_mAP50": best.get("mAP50"),
        "best_epoch": best.get("epoch"),
    }


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.history import read_history
    from mao_yolo.reports.plots import history_keys, plot_history
    from mao_yolo.reports.tables import print_table

    out = output_path(args)
    names = short_names(
        [path.parent if path.name == "history.json" else path for path in args.runs], args.names
    )
    runs = dict(zip(names, map(read_history, args.runs), strict=True))
    for key in args.keys or ():
        if key not in history_keys(runs):
            raise unknown("recorded figure", key, history_keys(runs))
    plot_history(runs, out, args.keys)
    rows = [_summary(name, epochs) for name, epochs in runs.items()]
    header = [key.replace("_", " ") for key in rows[0]]
    print_table("Runs", header, [list(row.values()) for row in rows], notes=[f"Wrote {out}"])
    return {"runs": rows, "files": [str(out)]}
