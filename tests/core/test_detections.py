import json

import numpy as np
import pytest

from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError

FOUND = Detections(
    np.arange(12.0).reshape(3, 4), np.array([0.9, 0.5, 0.25]), np.array([1, 0, 1]), ("Bus", "Car")
)


def test_an_index_or_a_loop_gives_single_objects():
    box, score, class_id, label = FOUND[1]
    assert (box.tolist(), score, class_id, label) == ([4, 5, 6, 7], 0.5, 0, "Bus")
    assert FOUND[FOUND.scores.argmin()].score == FOUND[-1].score == 0.25
    assert [(each.box[0], each.score, each.label) for each in FOUND] == [
        (0, 0.9, "Car"),
        (4, 0.5, "Bus"),
        (8, 0.25, "Car"),
    ]
    with pytest.raises(IndexError):
        FOUND[3]


def test_labels_compared_with_a_name_select_its_objects():
    assert FOUND[FOUND.labels == "Car"].scores.tolist() == [0.9, 0.25]
    assert FOUND[FOUND.labels != "Car"].scores.tolist() == [0.5]
    assert len(FOUND[:0][FOUND[:0].labels == "Car"]) == 0
    with pytest.raises(UserError, match=r'found\[found.labels == "Car"\]'):
        FOUND["Car"]


def test_labels_are_still_a_list():
    assert (FOUND.labels == ["Car", "Bus", "Car"]) is True
    assert (FOUND.labels != ["Car"]) is True
    assert json.dumps(FOUND.labels) == '["Car", "Bus", "Car"]'
