"""Time models, from array to boxes.

Takes CONFIG [CHECKPOINT], or any number of configs, checkpoints and exports for one table. A config alone
gets random weights, and needs no data.
"""

import argparse
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from mao_yolo.cli import _configs, _models
from mao_yolo.cli._sources import fraction
from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mao_yolo.runtime.detector import Detector

_MOST_FRAMES = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", metavar="MODEL", help="a config, a checkpoint or an export")
    parser.add_argument(
        "--backend",
        nargs="+",
        choices=(*_models.BACKENDS, "all"),
        help="default: the fastest that is installed",
    )
    parser.add_argument("--source", help="images or a video to run on (default: a generated road scene)")
    parser.add_argument("--score", type=fraction, default=0.25, help="the threshold (default: 0.25)")
    parser.add_argument("--seconds", type=_seconds, default=2.0, help="for each measurement (default: 2)")
    _models.add_runtime_options(parser)
    _configs.add_config_options(parser)


def _seconds(text: str) -> float:
    if not 0 <= float(text) <= 3600:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 3600")
    return float(text)


def _is_config(name: str) -> bool:
    path = Path(name)
    return path.suffix == ".py" or not (path.exists() or path.suffix or len(path.parts) > 1)


def _detectors(name: str, args: argparse.Namespace) -> "list[Detector]":
    """One for each backend that was asked for."""
    from mao_yolo.core.model_files import model_kind
    from mao_yolo.runtime.detector import Detector
    from mao_yolo.runtime.opening import usable_backends

    with TemporaryDirectory() as folder:
        path, size = Path(name), args.size
        if _is_config(name):
            from mao_yolo.engine.untrained import untrained

            path, size = Path(folder, "untrained.pth"), None
            untrained(_configs.config_path(name, args), _configs.overrides(args)).save(path)
        backends = args.backend or [None]
        if "all" in backends:
            backends = usable_backends(model_kind(path), args.device)
        settings = {"score": args.score, "size": size, "threads": args.threads, "half": args.half}
        return [Detector(path, args.device, backend=backend, **settings) for backend in backends]


def _names(args: argparse.Namespace) -> list[str]:
    """The models to time. CONFIG CHECKPOINT is one."""
    from mao_yolo.core.model_files import model_kind

    if (
        list(map(_is_config, args.models)) == [True, False]
        and model_kind(Path(args.models[1])) == "checkpoint"
    ):
        from mao_yolo.api._models import check_pair
        from mao_yolo.engine.config import load_config

        config = _configs.config_path(args.models[0], args)
        check_pair(config, load_config(config, _configs.overrides(args)), Path(args.models[1]))
        return args.models[1:]
    if args.cfg_options and not any(map(_is_config, args.models)):
        raise UserError("--cfg-options changes configs, and none is named.")
    return args.models


def _print(results: list[dict[str, Any]]) -> None:
    from mao_yolo.reports.tables import print_table

    header = ("model", "backend", "canvas", "FPS", "ms", "spread", "pre", "net", "post", "stream")
    rows = (
        (
            *(row["model"], row["backend"] + (f" {row['dtype']}" if row["dtype"] != "float32" else "")),
            "{}x{}".format(*row["canvas"]),
            *(f"{row['fps']:.1f}", f"{row['ms']:.1f}", f"{row['ms_p90'] - row['ms_p10']:.1f}"),
            *(f"{row[f'{part}_ms']:.1f}" for part in ("preprocess", "network", "postprocess")),
            f"{row['throughput_fps']:.1f}",
        )
        for row in results
    )
    first = results[0]
    devices = ", ".join(dict.fromkeys(row["device"] for row in results))
    notes = [
        "FPS and ms are medians from array to boxes, one frame at a time; the spread runs from the 10th to "
        "the 90th percentile. Stream is the FPS with frames overlapped."
    ]
    if any(row["weights"] == "random" for row in results):
        notes.append("A config has random weights, so its post-processing is not that of a trained model.")
    title = f"On {devices}, threads {first['threads']}, score threshold {first['score_thr']}"
    print_table(title, header, rows, notes=notes)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.runtime.sources import FrameReader, find_sources
    from mao_yolo.runtime.speed import time_detectors

    frames = []
    if args.source:
        reader = FrameReader(find_sources([args.source]))
        if not (frames := list(islice(reader, _MOST_FRAMES))):
            raise UserError("\n".join(map(str, reader.failures)))
    names, detectors = zip(
        *((name, each) for name in _names(args) for each in _detectors(name, args)), strict=True
    )
    results = [
        {"model": name, "weights": "random" if _is_config(name) else "trained", **row}
        for name, row in zip(names, time_detectors(detectors, frames, args.seconds), strict=True)
    ]
    _print(results)
    return {"results": results}
