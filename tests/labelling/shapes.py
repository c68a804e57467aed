"""Videos of coloured rectangles, and a teacher that finds them by their colour."""

from dataclasses import replace

import cv2
import numpy as np

from core.clips import write_clip
from mao_yolo import Detector
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.mapping import ShapedLetterbox
from mao_yolo.core.suppression import Suppression
from mao_yolo.runtime.backends.base import Backend

CLASSES = ("car", "person", "truck", "giraffe")
COLOURS = {"car": (0, 0, 255), "person": (0, 255, 0), "truck": (255, 0, 0), "faint car": (255, 0, 255)}
_FINDS = {"car": (0, 0.9), "person": (1, 0.9), "truck": (2, 0.9), "faint car": (0, 0.2)}
SIZE = (160, 96)


class ColourBackend(Backend):
    """Like a real network, it misses what has too few pixels on the canvas."""

    name = "colours"

    def __init__(self, size=None):
        card = ModelCard("shapes", CLASSES, ShapedLetterbox((128, 128)), Suppression(), DataSource())
        self.card = replace(card, mapping=card.mapping.resized(size)) if size else card

    def run(self, canvas, suppression):
        boxes, scores = [], []
        for name, colour in COLOURS.items():
            mask = cv2.inRange(canvas, np.subtract(colour, 70), np.add(colour, 70))
            for x, y, width, height, _ in cv2.connectedComponentsWithStats(mask)[2][1:]:
                if min(width, height) >= 5:
                    boxes.append([x, y, x + width, y + height])
                    scores.append(np.eye(len(CLASSES))[_FINDS[name][0]] * _FINDS[name][1])
        return np.reshape(boxes, (-1, 4)).astype(np.float32), np.reshape(scores, (-1, len(CLASSES)))


def open_model(model, device=None, *, size=None, **settings):
    """Stands in for `Detector`. A trained model runs in torch, which saves its conversion."""
    if str(model).endswith(".pth"):
        return Detector(model, "cpu", backend="torch")
    return Detector(ColourBackend(size))


def scene(objects, size_wh=SIZE):
    image = np.full((size_wh[1], size_wh[0], 3), 128, np.uint8)
    for name, (left, top, right, bottom) in objects:
        image[top:bottom, left:right] = COLOURS[name]
    return image


def street(number):
    """A car crosses the picture, above a person and a truck that stand still, and a doubtful car."""
    standing = [("person", (10, 50, 26, 90)), ("truck", (50, 54, 90, 86)), ("faint car", (120, 60, 144, 80))]
    return [("car", (4 * number, 8, 4 * number + 32, 32)), *standing]


def write_video(path, count=30, objects=street):
    return write_clip(path, np.arange(count) / 10, size_wh=SIZE, draw=lambda n, _: scene(objects(n)))
