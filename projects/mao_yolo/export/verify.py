"""Checks an export against torch before anyone can use it."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import cv2
import numpy as np
import torch

from mao_yolo.core.card import ModelCard
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.export.errors import ConversionError
from mao_yolo.models import CanvasDetector

_ALLOWED = np.array([0.1, 1e-3])
"""How far a float export's boxes and scores may be from torch's, besides a thousandth of their values."""
_PERTURBATION = 1e-5


def _test_images() -> dict[str, np.ndarray]:
    blots = np.random.default_rng(0).integers(0, 256, (24, 80, 3), np.uint8)
    wide = cv2.resize(blots, (1242, 375), interpolation=cv2.INTER_CUBIC)
    return {"wide": wide, "tall": cv2.transpose(wide), "blank": np.zeros((480, 640, 3), np.uint8)}


@torch.inference_mode()
def _in_torch(model: CanvasDetector, canvas: np.ndarray, perturbation: float = 0) -> list[np.ndarray]:
    inputs = model.data_preprocessor.normalise(torch.from_numpy(canvas[None]))
    return [each[0].numpy() for each in model(inputs + perturbation)]


def _close(found: Sequence[np.ndarray], expected: Sequence[np.ndarray], allowed: Iterable[float]) -> bool:
    each = zip(found, expected, allowed, strict=True)
    return all(a.shape == b.shape and np.allclose(a, b, rtol=1e-3, atol=most) for a, b, most in each)


def _gaps(found: Sequence[np.ndarray], expected: Sequence[np.ndarray]) -> np.ndarray:
    return np.array([np.abs(a - b).max() for a, b in zip(found, expected, strict=True)])


def verify(
    model: CanvasDetector,
    card: ModelCard,
    runs: Mapping[str, Callable[[np.ndarray, Suppression], Candidates]],
) -> dict[str, float]:
    """Compare every candidate on a wide, a tall and a blank image. Return the largest differences.

    `runs` has, by name, each way to run the export on one canvas. A `ConversionError` is raised if one of
    them and torch disagree.

    A barely trained network magnifies rounding errors. It may also differ by twice as much as torch
    itself does when the input moves by a few thousandths of a grey level.
    """
    worst, mapping = np.zeros(2), card.mapping.for_graph()
    canvases = {shape: mapping.draw(image) for shape, image in _test_images().items()}
    if mapping.any_canvas:  # none of them is its camera's view
        canvases["wide"] = cv2.resize(canvases["wide"], mapping.canvas_wh)
    for shape, canvas in canvases.items():
        expected = _in_torch(model, canvas)
        for name, run in runs.items():
            try:
                found = run(canvas, Suppression(score_thr=0))
            except RuntimeError as error:
                raise ConversionError(f"{name} cannot run {card.name}: {error}") from error
            if not _close(found, expected, _ALLOWED):
                sensitivity = _gaps(_in_torch(model, canvas, _PERTURBATION), expected)
                if not _close(found, expected, _ALLOWED + 2 * sensitivity):
                    raise ConversionError(f"On a {shape} image, {name} and torch disagree about {card.name}.")
            worst = np.maximum(worst, _gaps(found, expected))
    return dict(zip(("box_pixels", "score"), worst.tolist(), strict=True))
