"""A made-up road, and a backend that finds its coloured squares."""

import cv2
import numpy as np

from core.clips import write_clip
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.mapping import Letterbox
from mao_yolo.core.suppression import Suppression
from mao_yolo.runtime.backends.base import Backend

SIZE_WH = 256, 128
CLASSES = "truck", "=person", "car"


class Squares(Backend):
    """Blue is a truck, green a person and red a car. The score is the colour's brightness."""

    name = "squares"
    card = ModelCard("squares", CLASSES, Letterbox(SIZE_WH), Suppression(), DataSource())

    def run(self, canvas, suppression):
        boxes, scores, planes = [], [], cv2.split(canvas)
        grey = np.minimum.reduce(planes)
        for channel, plane in enumerate(planes):
            own = (plane - grey > 50).view(np.uint8)
            stats = cv2.connectedComponentsWithStats(own)[2][1:]
            for left, top, width, height, _ in stats[stats[:, 4] > 60]:
                boxes.append([left, top, left + width, top + height])
                scores.append(np.eye(3)[channel] * plane[top + height // 2, left + width // 2] / 255)
        return np.array(boxes, np.float32).reshape(-1, 4), np.array(scores, np.float32).reshape(-1, 3)


def road(number, size_wh=SIZE_WH):
    """A car drives right and passes x = 128 at frame 14, and a person walks left past it at frame 25."""
    pixels = np.zeros((128, 256, 3), np.uint8)
    car, person = 72 + 4 * (number % 40), 178 - 2 * (number % 40)
    pixels[16:40, car - 12 : car + 12, 2] = pixels[84:108, person - 6 : person + 6, 1] = 230
    return cv2.resize(pixels, size_wh, interpolation=cv2.INTER_NEAREST)


def write_road(path, size_wh=SIZE_WH, **options):
    return write_clip(path, size_wh=size_wh, draw=road, **options)
