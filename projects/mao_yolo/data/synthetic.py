"""Synthetic road scenes in KITTI's layout, for the demo and the tests."""

from pathlib import Path

import cv2
import numpy as np

from mao_yolo.core.boxes import Size, area, intersection
from mao_yolo.core.images import write_image

Colour = tuple[int, ...]
_DARK = (25, 25, 25)
_ASPECTS = {"Car": 1.6, "Pedestrian": 0.42}


def _colour(rng: np.random.Generator, base: Colour = (128, 128, 128), spread: int = 110) -> Colour:
    return tuple(np.clip(np.add(base, rng.integers(-spread, spread + 1, 3)), 0, 255).tolist())


def _fill(image: np.ndarray, box: np.ndarray, corners: list[tuple[float, float]], colour: Colour) -> None:
    """A polygon whose corners are shares of the box."""
    points = box[:2] + np.array(corners) * (box[2:] - box[:2] - 1)
    cv2.fillPoly(image, [points.round().astype(np.int32)], colour, cv2.LINE_AA)


def _block(image: np.ndarray, box: np.ndarray, part: tuple[float, ...], colour: Colour) -> None:
    left, top, right, bottom = part
    _fill(image, box, [(left, top), (right, top), (right, bottom), (left, bottom)], colour)


def _car(image: np.ndarray, box: np.ndarray, rng: np.random.Generator) -> None:
    paint = _colour(rng)
    _fill(image, box, [(0.2, 0), (0.8, 0), (1, 0.45), (1, 0.85), (0, 0.85), (0, 0.45)], paint)
    _fill(image, box, [(0.25, 0.1), (0.75, 0.1), (0.85, 0.4), (0.15, 0.4)], (70, 55, 45))
    for left in (0.05, 0.77):
        _block(image, box, (left, 0.8, left + 0.18, 1), _DARK)
        _block(image, box, (left, 0.52, left + 0.18, 0.62), (40, 40, 220))


def _pedestrian(image: np.ndarray, box: np.ndarray, rng: np.random.Generator) -> None:
    trousers = _colour(rng, (70, 50, 40), 30)
    _fill(
        image, box, [(0.2, 0.5), (0.8, 0.5), (0.95, 1), (0.65, 1), (0.5, 0.7), (0.35, 1), (0.05, 1)], trousers
    )
    _fill(image, box, [(0.15, 0.2), (0.85, 0.2), (1, 0.58), (0, 0.58)], _colour(rng))
    _block(image, box, (0.3, 0, 0.7, 0.18), _colour(rng, (120, 150, 200), 25))


def _street(size_wh: Size, horizon: float, rng: np.random.Generator) -> np.ndarray:
    width, height = size_wh
    frame = np.array([0, 0, width, height])
    image = np.full((height, width, 3), _colour(rng, (230, 200, 170), 20), np.uint8)
    for left in rng.random(14):
        house = (left, horizon - rng.uniform(0.05, 0.3), left + rng.uniform(0.03, 0.1), horizon)
        _block(image, frame, house, _colour(rng, (140, 145, 150), 35))
    _block(image, frame, (0, horizon, 1, 1), _colour(rng, (90, 140, 110), 20))
    far = rng.uniform(0.4, 0.6)
    asphalt = (int(rng.integers(90, 140)),) * 3
    _fill(image, frame, [(far - 0.05, horizon), (far + 0.05, horizon), (1.1, 1), (-0.1, 1)], asphalt)
    _fill(image, frame, [(far, horizon), (0.51, 1), (0.49, 1)], (225, 225, 225))
    for left, near in rng.random((4, 2)):  # posts, which are not to be taken for people
        _block(image, frame, (left, horizon - near / 4, left + 0.005, horizon + near / 4), (80, 80, 80))
    return image


def scene(size_wh: Size, rng: np.random.Generator) -> tuple[np.ndarray, list[tuple[str, np.ndarray]]]:
    """An image, and each object's KITTI type and box. Objects grow with their distance below the horizon."""
    width, height = size_wh
    horizon = rng.uniform(0.3, 0.42)
    image = _street(size_wh, horizon, rng)
    objects: list[tuple[str, np.ndarray]] = []
    for near in np.sort(rng.uniform(0.15, 0.95, rng.integers(3, 9))):
        kind = str(rng.choice(list(_ASPECTS)))
        tall = height * (0.06 + 0.32 * near) * rng.uniform(0.85, 1.15)
        wide = tall * _ASPECTS[kind]
        left, bottom = rng.uniform(0, width - wide), height * (horizon + near * (1 - horizon))
        box = np.array([left, bottom - tall, left + wide, bottom]).round()
        if all(intersection(box, other) < 0.25 * min(area(other), area(box)) for _, other in objects):
            (_car if kind == "Car" else _pedestrian)(image, box, rng)
            objects.append((kind, box))
    noise = rng.integers(0, 16, image.shape, np.uint8)
    return cv2.add(image, noise), objects


def write_scenes(root: Path, counts: dict[str, int], size_wh: Size = (512, 192), seed: int = 0) -> None:
    """Write that many scenes for each named split."""
    rng = np.random.default_rng(seed)
    for folder in ("training/label_2", "ImageSets"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    for split, count in counts.items():
        names = [f"synthetic_{split}_{number:04}" for number in range(count)]
        (root / "ImageSets" / f"{split}.txt").write_text("".join(f"{name}\n" for name in names))
        for name in names:
            image, objects = scene(size_wh, rng)
            write_image(root / "training/image_2" / f"{name}.jpg", image)
            rows = (
                f"{kind} 0 0 -10 {' '.join(map(str, box))} -1 -1 -1 -1000 -1000 -1000 -10\n"
                for kind, box in objects
            )
            (root / "training/label_2" / f"{name}.txt").write_text("".join(rows))
