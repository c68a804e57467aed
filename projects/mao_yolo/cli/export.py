"""Export a checkpoint to ONNX or OpenVINO.

The export describes itself, runs without torch, and is written only if it gives torch's results.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mao_yolo.cli import _arguments, _configs
from mao_yolo.core.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path, metavar="CHECKPOINT")
    parser.add_argument(
        "--format", choices=("onnx", "openvino"), help="default: onnx if --out ends so, else openvino"
    )
    parser.add_argument(
        "--out", type=Path, metavar="PATH", help="a file for ONNX, a folder for OpenVINO (default: beside it)"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier export")
    parser.add_argument("--size", type=_arguments.size, metavar="WxH", help="default: the canvas of training")
    parser.add_argument("--config", help="for its custom_imports, if the model has parts of your own")
    parser.add_argument("--int8", action="store_true", help="quantise, and report what that costs and gains")
    _configs.add_data_options(parser)
    parser.add_argument(
        "--calibration",
        type=_arguments.positive,
        default=128,
        metavar="N",
        help="training images (default: 128)",
    )


def _target(args: argparse.Namespace) -> tuple[str, Path]:
    from mao_yolo.core.model_files import export_files, last_checkpoint, model_kind

    if model_kind(args.checkpoint) != "checkpoint":
        raise UserError(f"{args.checkpoint} is an export already. Name the checkpoint that it came from.")
    kind = args.format or ("onnx" if args.out and args.out.suffix == ".onnx" else "openvino")
    stem = args.checkpoint.stem + ("_int8" if args.int8 else "")
    out = args.out or args.checkpoint.with_name(f"{stem}.onnx" if kind == "onnx" else f"{stem}_openvino")
    if out.suffix == {"onnx": ".xml", "openvino": ".onnx"}[kind]:
        raise UserError(f"{out} is not a name for the {kind} format. Choose another --out.")
    if last_checkpoint(out):
        raise UserError(f"{out} is a run's folder. Choose another --out, such as {out / stem}_{kind}.")
    for file in export_files(out, kind):
        if file.is_dir() or file.parent.is_file() or (file.exists() and file.samefile(args.checkpoint)):
            raise UserError(f"{out} is not an earlier {kind} export. Choose another --out.")
        if file.exists() and not args.overwrite:
            raise UserError(f"{file} exists. Choose another --out, or add --overwrite.")
    return kind, out


def _print_int8(report: dict[str, Any]) -> None:
    from mao_yolo.api._int8 import LEAST_SPEEDUP
    from mao_yolo.reports.tables import print_table

    rows = [
        (key, value, report["int8"][key], report["change"].get(key))
        for key, value in report["float32"].items()
    ]
    gain = f"runs at {report['speedup']:.2f} times the speed"
    if report["worth_it"]:
        verdict = f"INT8 {gain} on this CPU."
    elif report["speedup"] < LEAST_SPEEDUP:
        verdict = f"INT8 is not worth it on this CPU: it {gain}. Time it where it will be used."
    else:
        verdict = f"INT8 {gain}, but loses {-100 * report['change']['mAP50']:.1f} points of mAP50."
    notes = [
        f"mAP50 is under {report['protocol']}; the others are COCO's, over IoUs from 0.5 to 0.95.",
        verdict,
    ]
    print_table(f"Split {report['split']}", ("", "float32", "int8", "change"), rows, notes=notes)


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.api import _int8 as int8
    from mao_yolo.core.model_files import ExportMetadata
    from mao_yolo.runtime.checkpoints import load_checkpoint
    from mao_yolo.runtime.detector import Detector
    from mao_yolo.runtime.scoring import dataset_for

    kind, out = _target(args)
    if args.config:
        from mao_yolo.engine.config import find_config, load_config

        load_config(find_config(args.config))
    model, card = load_checkpoint(args.checkpoint, args.size)
    if args.int8:
        dataset = dataset_for(card, args.data, args.images, args.class_map)
        train, val = dataset.split(dataset.train_split), dataset.split(dataset.val_split)

    from mao_yolo.export.formats import staged_export, write_export
    from mao_yolo.export.verify import verify

    result: dict[str, Any] = {
        "path": str(out),
        "format": kind,
        "canvas": card.mapping.canvas_wh,
        "classes": card.classes,
    }
    with staged_export(out, kind) as draft, TemporaryDirectory() as spare:
        exact_path = Path(spare, "float32") if args.int8 else draft
        write_export(model, ExportMetadata(card), kind, exact_path)
        exact = Detector(exact_path)
        result["difference"] = worst = verify(model, card, exact.backend.run, exact.backend.name)
        print(
            f"In float32, on a wide, a tall and a blank image, {exact.backend.name} is within "
            f"{worst['box_pixels']:.1g} pixels and {worst['score']:.1g} in score of torch."
        )
        if args.int8:
            canvases = int8.calibration_canvases(train, card.mapping, args.calibration)
            write_export(model, ExportMetadata(card, "int8"), kind, draft, canvases)
            result["int8"] = report = int8.compare(exact, Detector(draft), val, dataset.protocol)
            _print_int8(report)
    print(f"Wrote {out}.")
    return result
