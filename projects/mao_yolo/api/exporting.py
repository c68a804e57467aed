"""Exports a checkpoint to ONNX or OpenVINO."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mao_yolo.api._int8 import Int8Comparison, calibration_canvases, compare_int8
from mao_yolo.core.arguments import as_count, as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.files import last_checkpoint
from mao_yolo.core.mapping import FollowingLetterbox, Letterbox
from mao_yolo.core.model_files import ExportMetadata, export_files, model_kind
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.runtime.checkpoints import import_custom_parts, load_checkpoint, rounding_notes
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.pipeline import shrinking_note
from mao_yolo.runtime.ready import find_model, is_ready_name
from mao_yolo.runtime.scoring import dataset_for, score_model
from mao_yolo.runtime.signals import exiting_on_sigterm
from mao_yolo.runtime.training_images import TrainingImages

_SUFFIXES = {"onnx": ".onnx", "openvino": ".xml"}
_USUAL_VIDEO_WH = (1920, 1080)


@dataclass(frozen=True)
class Export:
    """What `export` wrote, and how it compares with the checkpoint."""

    path: Path
    format: str
    canvas_wh: Size
    classes: tuple[str, ...]
    difference: dict[str, float]
    """The float32 graph's largest differences from torch, as `box_pixels` and `score`."""
    int8: Int8Comparison | None
    """What quantising cost and gained, for an INT8 export."""
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "format": self.format,
            "canvas": list(self.canvas_wh),
            "classes": list(self.classes),
            "difference": self.difference,
        } | ({"int8": self.int8.to_json()} if self.int8 else {})


def export(
    checkpoint: str | os.PathLike[str],
    *,
    format: str | None = None,
    out: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    size: Size | int | None = None,
    config: str | os.PathLike[str] | None = None,
    int8: bool = False,
    data: str | os.PathLike[str] | None = None,
    images: str | os.PathLike[str] | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
    calibration: int = 128,
    fingerprints: bool = True,
    notify: Notify | None = None,
) -> Export:
    """Write a model that describes itself and runs without torch, but only if it gives torch's results.

    Args:
        checkpoint: one of ours, or a ready model: a makers' weights file, a `*_coco` config or `coco`.
        format: `onnx` or `openvino`. The default is `onnx` if `out` ends in .onnx, and else `openvino`.
        out: a file for ONNX, or a folder for OpenVINO. The default lies beside the checkpoint.
        overwrite: replace an earlier export at `out`.
        size: (width, height) of the canvas, which is then fixed. The default is the trained one, with
            which a focus model takes any other too.
        config: the model's config, if it has parts of your own. It is loaded only for its imports.
        int8: quantise on the training split, and compare with float32 on the validation split.
        data: the labelled data for `int8`. The default is the data that the model was trained on.
        images: that data's images, if they lie apart from its labels.
        class_map: renames that data's classes, or drops those that it maps to None.
        unlabelled: what an image of that data without labels is: "background" or "skip".
        calibration: how many training images INT8 is calibrated on.
        fingerprints: keep the names and 16x16 thumbnails by which the model knows its training images.
    """
    notes, calibration = Notes(notify), as_count("calibration", calibration)
    size_wh = None if size is None else as_size("size", size)
    kind, path = _target(Path(checkpoint), format, Path(out) if out else None, int8, overwrite)
    if config is not None:
        import_custom_parts(config)
    model, card = load_checkpoint(find_model(Path(checkpoint)), size_wh)
    if (own := card.mapping) != own.for_graph():
        card = replace(card, mapping=own.for_graph())
        notes.add(
            "An export has one canvas, here {}x{}. One of your images' shape is faster, such as --size {}x{} "
            "for 16:9 video.".format(*own.canvas_wh, *own.canvas_for(_USUAL_VIDEO_WH))
        )
    notes.add(rounding_notes(size_wh, card))
    if int8:  # before the export, so that a mistake in the data is reported at once
        folders = Path(data) if data else None, Path(images) if images else None
        dataset = dataset_for(card, *folders, dict(class_map or {}), unlabelled)
        train, val = dataset.split(dataset.train_split), dataset.split(dataset.val_split)
        trained = TrainingImages.of(card.data, dataset)
    if not fingerprints:
        card = replace(card, data=replace(card.data, trained_on=None, made_split=None))

    # Only now, since `load_checkpoint` has explained it if torch is missing.
    from mao_yolo.export.formats import staged_export, write_export
    from mao_yolo.export.verify import verify

    comparison = None
    with exiting_on_sigterm(), staged_export(path, kind) as draft, TemporaryDirectory() as spare:
        float_path = Path(spare, "float32") if int8 else draft
        write_export(model, ExportMetadata(card), kind, float_path)
        detector = Detector(float_path, half=False)
        difference = verify(model, card, detector.backend.variants())
        notes.add(
            f"In float32, on a wide, a tall and a blank image, {detector.backend.name} is within "
            f"{difference['box_pixels']:.1g} pixels and {difference['score']:.1g} in score of torch."
        )
        if int8:
            scored = score_model(detector, val, dataset.protocol, trained)
            notes.add(scored.scores.notes)
            canvases = calibration_canvases(train, card.mapping, calibration)
            write_export(model, ExportMetadata(card, "int8"), kind, draft, canvases)
            comparison = compare_int8(Detector(float_path), Detector(draft), scored)
    if type(card.mapping) is Letterbox:
        following = FollowingLetterbox.of(card.mapping.canvas_wh, card.data.aspect)
        notes.add(shrinking_note(following, _USUAL_VIDEO_WH) or [])
    return Export(path, kind, card.mapping.canvas_wh, card.classes, difference, comparison, notes)


def _target(
    checkpoint: Path, kind: str | None, out: Path | None, int8: bool, overwrite: bool
) -> tuple[str, Path]:
    """Settle the format and the path, and refuse a path where the export would do harm."""
    if not is_ready_name(checkpoint) and model_kind(checkpoint) != "checkpoint":
        raise UserError(f"{checkpoint} is an export already. Name the checkpoint that it came from.")
    kind = kind or ("onnx" if out and out.suffix == ".onnx" else "openvino")
    if kind not in _SUFFIXES:
        raise unknown("export format", kind, _SUFFIXES)
    stem = checkpoint.stem + ("_int8" if int8 else "")
    out = out or checkpoint.with_name(f"{stem}.onnx" if kind == "onnx" else f"{stem}_openvino")
    if out.suffix in _SUFFIXES.values() and out.suffix != _SUFFIXES[kind]:
        raise UserError(f"{out} is not a name for the {kind} format. Choose another --out.")
    if last_checkpoint(out):
        raise UserError(f"{out} is a run's folder. Choose another --out, such as {out / stem}_{kind}.")
    for file in export_files(out, kind):
        if file.is_dir() or file.parent.is_file() or file.resolve() == checkpoint.resolve():
            raise UserError(f"{out} is not an earlier {kind} export. Choose another --out.")
        if file.exists() and not overwrite:
            raise UserError(f"{file} exists. Choose another --out, or add --overwrite.")
    return kind, out
