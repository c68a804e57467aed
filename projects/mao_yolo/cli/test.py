"""Score a checkpoint or an exported model on labelled data.

By default on the data and under the protocol of its training. Writes the P-R curves.
"""

import argparse
import os
import sys
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo.cli import _configs, _models
from mao_yolo.cli._outputs import add_output_options, output_path
from mao_yolo.cli._sources import fraction
from mao_yolo.core.errors import UserError, unknown

if TYPE_CHECKING:
    from mao_yolo.core.annotations import Split
    from mao_yolo.core.detections import Detections
    from mao_yolo.runtime.detector import Detector

_CURVES = "pr_curves.png"
_TEST_CFG = "model.test_cfg."
_FLAGS = {
    **{f"data.{name}": name for name in ("images", "class_map", "protocol")},
    **{"data.root": "data", "data.val_split": "split", "size": "size", "device": "device"},
}
"""The --cfg-options that stand for a flag."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", nargs="?", metavar="CONFIG", help="for its custom_imports and test_cfg")
    parser.add_argument("model", type=Path, metavar="MODEL", help=_models.MODEL_HELP)
    _configs.add_data_options(parser)
    parser.add_argument("--split", help="default: the data's test split")
    parser.add_argument("--protocol", help="voc07, voc12, yolov5, coco or kitti (default: the data's own)")
    parser.add_argument("--show-dir", type=Path, metavar="DIR", help="draw each image's detections there")
    parser.add_argument("--score", type=fraction, help="the least score to draw (default: the best F1's)")
    parser.add_argument(
        "--results", nargs="+", choices=("voc", "kitti", "coco"), default=[], help="result files to write"
    )
    add_output_options(parser, "work_dirs/test", "a folder")
    _models.add_detector_options(parser, half=False)
    _configs.add_launcher_option(parser)
    _configs.add_config_options(parser)


def _apply_config(args: argparse.Namespace) -> dict[str, Any]:
    """Move --cfg-options to the flags that they stand for, and return the changes to `test_cfg`."""
    from mao_yolo.api._models import check_pair
    from mao_yolo.core.model_files import model_kind
    from mao_yolo.engine.config import load_config

    changes = _configs.overrides(argparse.Namespace(cfg_options=args.cfg_options))
    changes.pop("size_follows_data", None)
    test_cfg = {}
    if args.config:
        path = _configs.config_path(args.config, args)
        cfg = load_config(path, changes)
        if model_kind(args.model) == "checkpoint":
            check_pair(path, cfg, args.model)
        test_cfg = dict(cfg.model.get("test_cfg") or {})
    for key, value in changes.items():
        if key.startswith(_TEST_CFG):
            test_cfg[key.removeprefix(_TEST_CFG)] = value
        elif flag := _FLAGS.get(key):
            given = Path(str(value)) if flag in ("data", "images") else value
            setattr(args, flag, getattr(args, flag) or given)
        elif not (args.config and key.startswith("model.")):  # those have been held against the checkpoint
            raise UserError(f"{key} does not change a test. These do: {_TEST_CFG}*, {', '.join(_FLAGS)}.")
    return test_cfg


def _use_test_cfg(detector: "Detector", test_cfg: dict[str, Any]) -> None:
    own = asdict(detector.card.suppression)
    for key, value in test_cfg.items():
        if key not in own:
            raise unknown("test_cfg setting", key, own)
        whole = isinstance(own[key], int)
        if not (
            isinstance(value, int) and value >= 0
            if whole
            else isinstance(value, int | float) and 0 <= value <= 1
        ):
            raise UserError(f"{_TEST_CFG}{key} cannot be {value!r}; the model has {own[key]}.")
    detector.card = replace(detector.card, suppression=replace(detector.card.suppression, **test_cfg))


def _detect_together(detector: "Detector", split: "Split") -> "list[Detections] | None":
    """Each process takes every n-th image, and the first gets them all back in order."""
    from torch import distributed

    from mao_yolo.runtime.scoring import detect_split

    rank, processes = distributed.get_rank(), distributed.get_world_size()
    shards: list[Any] = [None] * processes
    own = detect_split(detector, replace(split, annotations=split.annotations[rank::processes]))
    distributed.all_gather_object(shards, own)
    return None if rank else [shards[i % processes][i // processes] for i in range(len(split))]


def _drawn_files(split: "Split", args: argparse.Namespace) -> list[Path]:
    from mao_yolo.runtime.destinations import drawn_name, refuse_to_replace
    from mao_yolo.runtime.sources import relative_names

    images = [annotation.image for annotation in split.annotations if annotation.image]
    files = [args.show_dir / drawn_name(name) for name in relative_names(images)]
    refuse_to_replace(files, images, args.overwrite)
    return files


def _draw(split: "Split", detections: "list[Detections]", files: list[Path], least: float) -> None:
    from mao_yolo.core.images import write_image
    from mao_yolo.core.progress import progress_bar
    from mao_yolo.core.threads import default_threads, ordered_map

    def draw(index: int) -> None:
        image, found = split.annotations[index].image, detections[index]
        assert image
        write_image(files[index], found[found.scores >= least].draw(image))

    for _ in progress_bar(ordered_map(draw, range(len(files)), default_threads()), "Drawing", len(files)):
        pass


def run(args: argparse.Namespace) -> dict[str, Any] | None:
    from mao_yolo.evaluation import check_protocol, evaluate
    from mao_yolo.evaluation.results import write_results
    from mao_yolo.reports.plots import plot_pr_curves
    from mao_yolo.reports.tables import print_scores
    from mao_yolo.runtime.detector import Detector
    from mao_yolo.runtime.scoring import detect_split, split_for

    out = output_path(args, _CURVES)
    for form in args.results:
        if (out / form).exists():
            raise UserError(f"{out / form} exists, and result files are never mixed. Choose another --out.")
    test_cfg = _apply_config(args) if args.config or args.cfg_options else {}
    together = args.launcher not in (None, "none")
    with ExitStack() as stack:
        if together or "WORLD_SIZE" in os.environ:
            from mao_yolo.engine.distributed import launched

            args.device = str(stack.enter_context(launched(args.launcher or "none", args.device)))
        detector = Detector(args.model, size=args.size, tune=False, **_models.settings(args))
        _use_test_cfg(detector, test_cfg)
        dataset, split = split_for(detector, args.data, args.split, args.images, args.class_map)
        protocol = args.protocol or dataset.protocol
        check_protocol(split, protocol)
        drawn = _drawn_files(split, args) if args.show_dir else []
        detections = _detect_together(detector, split) if together else detect_split(detector, split)
    if detections is None:
        return None

    for problem in dataset.problems:
        print(f"warning: {problem}", file=sys.stderr)
    scores, backend = evaluate(split, detections, protocol), detector.backend
    print_scores(scores, split)
    plot_pr_curves(scores, out / _CURVES)
    files = [
        out / _CURVES,
        *(write_results(split, detections, f, out / f) for f in dict.fromkeys(args.results)),
    ]
    if drawn:
        _draw(split, detections, drawn, scores.threshold if args.score is None else args.score)
        files.append(args.show_dir)
    width, height = detector.card.mapping.canvas_wh
    print(f"Run by {backend.name} on {backend.device}, in {backend.dtype} at {width}x{height}.")
    print(f"Wrote {', '.join(map(str, files))}.")
    facts = {"split": split.name, "images": len(split), "canvas": [width, height], **backend.describe()}
    return scores.to_json() | facts | {"files": [str(file) for file in files]}
