"""Find objects in images, folders, videos or a camera's frames.

Prints what it finds. With --out or --save it also writes drawn copies and result files.
"""

import argparse
import math
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo.cli import _arguments, _models
from mao_yolo.cli._outputs import add_output_options, output_path
from mao_yolo.cli._sources import fraction
from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mao_yolo.runtime.frames import Frame

_LONG_JOB = 500
"""From about this many frames, tuning the network repays its time."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help=_models.MODEL_HELP)
    parser.add_argument(
        "sources", nargs="+", metavar="SOURCE", help="an image, video, folder, pattern or camera's number"
    )
    parser.add_argument("--score", type=fraction, default=0.25, help="the least score (default: 0.25)")
    parser.add_argument("--iou", type=fraction, help="of non-maximum suppression (default: the model's)")
    parser.add_argument(
        "--size", type=_arguments.size, metavar="WxH", help="another canvas, for a checkpoint"
    )
    parser.add_argument("--frames", type=_arguments.positive, metavar="N", help="stop after this many")
    parser.add_argument("--draft", action="store_true", help="decode JPEGs no larger than the canvas needs")
    parser.add_argument(
        "--save",
        nargs="+",
        choices=("drawn", "json", "csv", "coco", "yolo"),
        help="what to write (default with --out: drawn json)",
    )
    add_output_options(parser, "work_dirs/predict", "a folder, or one image, video, .json or .csv file")
    _models.add_detector_options(parser)


def _until_interrupted(frames: "Iterable[Frame]") -> "Iterator[Frame]":
    """Ctrl-C is how a camera's run ends, so it lets the frames under way finish. A second one does not."""
    usual = signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield from takewhile(lambda _: signal.getsignal(signal.SIGINT) is not usual, frames)
    finally:
        signal.signal(signal.SIGINT, usual)


def _plain(text: object) -> str:
    """Without the control characters that a file's or a class's name may hold."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.most_common()) or "nothing"


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.core.progress import progress_bar
    from mao_yolo.runtime.destinations import Destinations, choose_destinations
    from mao_yolo.runtime.detector import Detector
    from mao_yolo.runtime.frames import DRAFT, SAFE, Frame
    from mao_yolo.runtime.outputs import RESULT_FORMATS, FrameResult, drawing
    from mao_yolo.runtime.sources import FrameReader, count_frames, find_sources, relative_names

    sources = find_sources(args.sources)
    names: dict[Any, Path] = dict(zip(sources, relative_names(sources), strict=True))
    saving = args.out or args.save
    to = (
        choose_destinations(args.out or output_path(args), args.save, names, args.overwrite)
        if saving
        else Destinations()
    )
    live, total = isinstance(sources[0], int), min(args.frames or math.inf, count_frames(sources))
    settings = {"score": args.score, "iou": args.iou, "size": args.size, "tune": total >= _LONG_JOB}
    detector = Detector(args.model, **settings, **_models.settings(args))
    reduced = partial(Frame.reduced, mapping=detector.card.mapping, detail=DRAFT if args.draft else SAFE)
    reader = FrameReader(sources, Frame.of if args.tile else reduced, detector.backend.workers)
    frames = islice(_until_interrupted(reader) if live else reader, args.frames)
    pairs = ((frame, detector(frame)) for frame in frames) if live else detector.stream(frames)
    results: Iterator[FrameResult] = (
        FrameResult(frame, found, names[frame.source]) for frame, found in pairs
    )

    kept, done, totals, start = [], 0, Counter[str](), time.perf_counter()
    with ExitStack() as stack:
        writers = [
            stack.enter_context(RESULT_FORMATS[form][1](path, detector.card.classes))
            for form, path in to.forms.items()
        ]
        if to.drawn:
            results = stack.enter_context(closing(drawing(results, to.drawn, reader)))
        for result in progress_bar(results, "Detecting", total if math.isfinite(total) else None):
            for write in writers:
                write(result)
            done, counts = done + 1, Counter(result.found.labels)
            totals += counts
            if args.json:
                kept.append(result.to_json())
            elif result.frame.number is None:
                print(_plain(f"{result.frame.source}: {_counted(counts)}"))
    seconds = time.perf_counter() - start

    problems = [_plain(problem) for problem in reader.failures]
    if not done:
        raise UserError("\n".join(problems[:10]) or "Stopped before the first frame.")
    for problem in problems:
        print(f"warning: {problem}", file=sys.stderr)
    backend = detector.backend
    print(_plain(f"Found {_counted(totals)}. Frames: {done:,}, in {seconds:.1f} s with {backend.name}."))
    files = [str(file) for file in to.files if file.exists()]
    if files:
        print(_plain(f"Wrote {os.path.commonpath(files)}."))
    faults = [{"file": str(problem.source), "message": problem.message} for problem in reader.failures]
    return {"results": kept, "problems": faults, "files": files, "seconds": seconds, **backend.describe()}
