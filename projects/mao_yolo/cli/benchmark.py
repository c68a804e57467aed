"""Time models, from array to boxes.

Takes CONFIG [CHECKPOINT], or any number of configs, checkpoints and exports for one table. A config alone
gets random weights, and needs no data; `coco` and the *_coco configs get their published ones.
"""

import argparse
from typing import TYPE_CHECKING, Any

from mao_yolo import api
from mao_yolo.cli import _configs, _models

if TYPE_CHECKING:
    from mao_yolo.api.benchmarking import Benchmark


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", metavar="MODEL", help=f"a config, {_models.MODEL_HELP}")
    _models.add_backend_option(parser, several=True)
    parser.add_argument("--source", help="images or a video to run on (default: a generated road scene)")
    parser.add_argument("--score", type=float, default=0.25, help="the threshold (default: 0.25)")
    parser.add_argument("--seconds", type=float, default=2.0, help="for each measurement (default: 2)")
    _models.add_runtime_options(parser)
    _models.add_config_option(parser)
    _configs.add_config_options(parser)


def _print(result: "Benchmark") -> None:
    from mao_yolo.reports.tables import print_table

    header = ("model", "backend", "canvas", "FPS", "ms", "spread", "pre", "net", "post", "stream")
    rows = []
    for row in result.results:
        backend = row.backend + (f" {row.dtype}" if row.dtype != "float32" else "")
        stages = row.preprocess_ms, row.network_ms, row.postprocess_ms
        figures = row.fps, row.ms, row.ms_p90 - row.ms_p10, *stages, row.throughput_fps
        rows.append((row.model, backend, "{}x{}".format(*row.canvas), *(f"{each:.1f}" for each in figures)))
    first = result.results[0]
    devices = ", ".join(dict.fromkeys(row.device for row in result.results))
    legend = (
        "FPS and ms are medians from array to boxes, one frame at a time; the spread runs from the 10th to "
        "the 90th percentile. Stream is the FPS with frames overlapped."
    )
    title = f"On {devices}, threads {first.threads}, score threshold {first.score_thr}"
    print_table(title, header, rows, notes=[legend, *result.notes])


def run(args: argparse.Namespace) -> dict[str, Any]:
    own = ("backend", "source", "score", "seconds", "device", "threads", "half", "size", "config")
    cfg_options = _configs.cfg_options(args)
    result = api.benchmark(
        args.models, **{name: getattr(args, name) for name in own}, cfg_options=cfg_options
    )
    _print(result)
    return result.to_json()
