"""The whole job, offline: train XCL-YOLO-n, test it, time it and draw what it finds.

It uses generated, synthetic road scenes, or your own --data.
"""

import argparse
import shlex
from pathlib import Path
from typing import Any

from mao_yolo.cli import _arguments, build_parser

_SCENES = {"train": 320, "val": 32, "test": 48}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="a labelled folder, instead of generated scenes"
    )
    parser.add_argument("--work-dir", type=Path, metavar="DIR", help="default: work_dirs/demo")
    parser.add_argument("--epochs", type=_arguments.positive, metavar="N")
    parser.add_argument("--size", metavar="WxH", help="the network's canvas")
    parser.add_argument("--pretrained", metavar="FILE|coco|none", help="default: none")
    parser.add_argument("--device", help="cpu, cuda or cuda:N; default: a GPU if there is one")


def _command(*words: Any, **flags: Any) -> dict[str, Any]:
    """Show a command as one would type it, and run it."""
    given = (
        word for flag, value in flags.items() if value for word in (f"--{flag.replace('_', '-')}", value)
    )
    line = [str(word) for word in (*words, *given)]
    print(f"\n$ mao-yolo {shlex.join(line)}", flush=True)
    args = build_parser().parse_args(line)
    return args.run(args)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.data.synthetic import write_scenes
    from mao_yolo.engine.run_folder import RunFolder

    folder = RunFolder.choose(args.work_dir, "demo", resume=False)
    data = args.data or folder.path / "synthetic_scenes"
    if not args.data:
        print(f"Generating {sum(_SCENES.values())} synthetic road scenes in {data}.")
        write_scenes(data, _SCENES)
    # Generated scenes are learnt from nothing in a minute; real ones need the usual recipe and more pixels.
    config = "xcl_yolo_n" if args.data else "xcl_yolo_n_demo"
    settings = {
        "size": args.size,
        "epochs": args.epochs or (args.data and 10),
        "pretrained": args.pretrained or "none",
    }
    trained = _command("train", config, data=data, work_dir=folder.path, device=args.device, **settings)
    drawn = folder.path / "detections"
    tested = _command("test", folder.best, show_dir=drawn, out=folder.path / "test", device=args.device)
    timed = _command("benchmark", folder.best, device=args.device)

    what = "your data" if args.data else "synthetic scenes, which say nothing about real roads"
    print(f"\nmAP50 {tested['mAP50']:.3f} on {what}. Look at the detections in {drawn}.")
    return tested | {
        "synthetic": not args.data,
        "seconds": trained["seconds"],
        "images_per_second": trained["images_per_second"],
        "fps": timed["results"][0]["fps"],
        "work_dir": str(folder.path),
    }
