"""Find, track and count objects in images, videos, streams or a camera's frames.

Prints what it finds. With --out or --save it also writes drawn copies and result files.
"""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo import api
from mao_yolo.cli import _arguments, _models
from mao_yolo.cli._outputs import add_output_options, warn
from mao_yolo.core.text import printable

if TYPE_CHECKING:
    from mao_yolo.runtime.outputs import FrameResult


def _numbers(text: str) -> list[float]:
    try:
        return [float(each) for each in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(
            f'"{text}" is not pixels between commas, such as 0,300,640,300'
        ) from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help=_models.MODEL_HELP)
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="an image, video, folder, pattern, rtsp:// or http:// address, or camera's number",
    )
    parser.add_argument("--score", type=float, default=0.25, help="the least score (default: 0.25)")
    parser.add_argument("--iou", type=float, help="of non-maximum suppression (default: the model's)")
    parser.add_argument(
        "--max-boxes", type=_arguments.positive, metavar="N", help="the most boxes in an image (default: all)"
    )
    parser.add_argument(
        "--size", type=_arguments.size, metavar="WxH", help="another canvas, for a checkpoint"
    )
    parser.add_argument("--frames", type=_arguments.positive, metavar="N", help="stop after this many")
    parser.add_argument(
        "--stride", type=_arguments.positive, default=1, metavar="N", help="take every Nth frame of a video"
    )
    _models.add_classes_option(parser, "all")
    parser.add_argument(
        "--region", type=_numbers, metavar="X1,Y1,X2,Y2,...", help="keep only this rectangle or polygon"
    )
    parser.add_argument("--track", action="store_true", help="give each object an identity that lasts")
    parser.add_argument(
        "--line",
        type=_numbers,
        action="append",
        metavar="X1,Y1,X2,Y2",
        help="count the tracks that cross it; may be repeated",
    )
    parser.add_argument(
        "--interval", type=float, metavar="SECONDS", help="of the counts' time bins (default: by the length)"
    )
    parser.add_argument("--draft", action="store_true", help="decode JPEGs no larger than the canvas needs")
    parser.add_argument(
        "--save",
        nargs="+",
        choices=("drawn", "json", "jsonl", "csv", "coco", "yolo", "mot", "counts", "plot"),
        help="what to write (default with --out: drawn json; with --line also counts plot)",
    )
    add_output_options(
        parser, "work_dirs/predict", "a folder, or one image, video, .json, .jsonl or .csv file"
    )
    _models.add_detector_options(parser)
    _models.add_config_option(parser)


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.most_common()) or "nothing"


def _print_image(result: "FrameResult") -> None:
    """Print a line for an image, but none for a video's frame."""
    if result.number is None:
        print(printable(f"{result.source}: {_counted(Counter(result.found.labels))}"))


def run(args: argparse.Namespace) -> dict[str, Any]:
    own = ("config", "score", "iou", "max_boxes", "size", "frames", "draft", "save", "out", "overwrite")
    of_video = ("classes", "region", "stride", "track", "line", "interval")
    result = api.predict(
        args.model,
        args.sources,
        **{name: getattr(args, name) for name in own + of_video},
        **_models.settings(args),
        keep_results=args.json,
        on_result=None if args.json else _print_image,
        notify=warn,
    )
    print(f"Frames: {result.frames:,}, in {result.seconds:.1f} s with {result.runtime['backend']}.")
    print(printable(f"Boxes, summed over the frames: {_counted(result.boxes)}."))
    if result.live:
        print(f"Frames dropped to keep up: {result.live.dropped:,}. Reconnects: {result.live.reconnects:,}.")
    if result.tracks is not None:
        print(f"Tracks: {result.tracks:,}.")
    for number, count in enumerate(result.counts, 1):
        crossed = f"forward {_counted(count.forward)}; backward {_counted(count.backward)}"
        print(printable(f"Line {number} ({count.line}): {crossed}."))
    if result.files:
        print(printable(f"Wrote {os.path.commonpath(result.files)}."))
    if result.problems:
        print(
            f"error: Sources that were skipped, damaged or cut short: {len(result.problems):,}.",
            file=sys.stderr,
        )
    return result.to_json()
