"""Exporting a checkpoint, and checking the result against torch before anyone can use it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np
import torch

from mao_yolo.core.suppression import Suppression
from mao_yolo.export.formats import save, to_onnx, to_openvino
from mao_yolo.export.quantise import quantise
from mao_yolo.export.stored import Description, files_of
from mao_yolo.inference.backends.base import Backend
from mao_yolo.inference.cache import ConversionError
from mao_yolo.models import CanvasDetector

MOST_PIXELS, MOST_SCORE = 0.1, 1e-3
"""How far a float export may be from torch. A box's side may also be off by a thousandth of its value."""


def exported(model: CanvasDetector, description: Description, kind: str) -> Any:
    """The model as `onnx` or `openvino`, in memory and in float32."""
    try:
        graph = to_onnx(model, description)
        return graph if kind == "onnx" else to_openvino(graph)
    except RuntimeError as error:
        raise ConversionError(f"{description.card.name} cannot be exported: {error}") from error


def _probes() -> dict[str, np.ndarray]:
    blots = np.random.default_rng(0).integers(0, 256, (24, 80, 3), np.uint8)
    wide = cv2.resize(blots, (1242, 375), interpolation=cv2.INTER_CUBIC)
    return {"wide": wide, "tall": cv2.transpose(wide), "blank": np.zeros((480, 640, 3), np.uint8)}


def check_against_torch(backend: Backend, model: CanvasDetector) -> dict[str, float]:
    """Compare every candidate on a wide, a tall and a blank image. Returns the largest differences."""
    worst = {"box_pixels": 0.0, "score": 0.0}
    for shape, image in _probes().items():
        canvas = backend.card.mapping.draw(image)
        with torch.inference_mode():
            inputs = model.data_preprocessor.normalise(torch.from_numpy(canvas[None]))
            boxes, scores = (each[0].numpy() for each in model(inputs))
        found = backend.run(canvas, Suppression(score_thr=0))
        for (name, most), own, other in zip(
            {"box_pixels": MOST_PIXELS, "score": MOST_SCORE}.items(), (boxes, scores), found, strict=True
        ):
            if own.shape != other.shape or not np.allclose(other, own, rtol=1e-3, atol=most):
                raise ConversionError(
                    f"On a {shape} image, {backend.name} and torch disagree about {backend.card.name}."
                )
            worst[name] = max(worst[name], float(np.abs(other - own).max()))
    return worst


@contextmanager
def staged(path: Path, kind: str) -> Iterator[Path]:
    """A place to write an export, which moves to `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".export-", dir=path.parent) as folder:
        yield (draft := Path(folder, path.name or "model"))
        for written, final in zip(files_of(draft, kind), files_of(path, kind), strict=True):
            final.parent.mkdir(exist_ok=True)
            written.replace(final)


def write(
    model: CanvasDetector,
    description: Description,
    kind: str,
    path: Path,
    canvases: Iterable[np.ndarray] = (),
) -> None:
    """Write an export that may be shared. An INT8 one is calibrated on the canvases."""
    graph = exported(model, description.shareable(), kind)
    save(quantise(graph, canvases) if description.dtype == "int8" else graph, path)
