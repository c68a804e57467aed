"""Exporting a checkpoint, and checking the result against torch before anyone can use it."""

from collections.abc import Iterable, Iterator, Sequence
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
from mao_yolo.models import CanvasDetector
from mao_yolo.runtime.backends.base import Backend
from mao_yolo.runtime.cache import ConversionError

_ALLOWED = np.array([0.1, 1e-3])
"""How far a float export's boxes and scores may be from torch's, besides a thousandth of their values."""
_NUDGE = 1e-5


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


@torch.inference_mode()
def _in_torch(model: CanvasDetector, canvas: np.ndarray, nudge: float = 0) -> list[np.ndarray]:
    inputs = model.data_preprocessor.normalise(torch.from_numpy(canvas[None]))
    return [each[0].numpy() for each in model(inputs + nudge)]


def _close(found: Sequence[np.ndarray], expected: Sequence[np.ndarray], allowed: Iterable[float]) -> bool:
    each = zip(found, expected, allowed, strict=True)
    return all(a.shape == b.shape and np.allclose(a, b, rtol=1e-3, atol=most) for a, b, most in each)


def _gaps(found: Sequence[np.ndarray], expected: Sequence[np.ndarray]) -> np.ndarray:
    return np.array([np.abs(a - b).max() for a, b in zip(found, expected, strict=True)])


def check_against_torch(backend: Backend, model: CanvasDetector) -> dict[str, float]:
    """Compare every candidate on a wide, a tall and a blank image. Returns the largest differences.

    A barely trained network magnifies rounding errors. It may also differ by twice as much as torch
    itself does when the input moves by a few thousandths of a grey level.
    """
    worst = np.zeros(2)
    for shape, image in _probes().items():
        canvas = backend.card.mapping.draw(image)
        found, expected = backend.run(canvas, Suppression(score_thr=0)), _in_torch(model, canvas)
        if not _close(found, expected, _ALLOWED):
            unsteadiness = _gaps(_in_torch(model, canvas, _NUDGE), expected)
            if not _close(found, expected, _ALLOWED + 2 * unsteadiness):
                raise ConversionError(
                    f"On a {shape} image, {backend.name} and torch disagree about {backend.card.name}."
                )
        worst = np.maximum(worst, _gaps(found, expected))
    return dict(zip(("box_pixels", "score"), worst.tolist(), strict=True))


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
