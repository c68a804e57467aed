"""A checkpoint's canvas follows an image's shape, at the scale of training."""

import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from mao_yolo import Detector, api
from mao_yolo.core.mapping import FollowingLetterbox
from mao_yolo.core.mapping.focus import WarpedPlacement
from mao_yolo.engine.checkpoint import Checkpoint


@pytest.mark.parametrize(
    ("trained", "aspect", "image", "canvas"),
    [
        ((640, 192), 3.31, (1242, 375), (640, 192)),
        ((640, 192), 3.31, (1920, 1080), (640, 384)),
        ((640, 192), None, (1280, 720), (640, 384)),
        ((640, 192), 3.31, (1080, 1920), (384, 640)),
        ((640, 192), 3.31, (640, 480), (640, 480)),
        ((640, 192), 3.31, (375, 500), (640, 640)),
        ((640, 192), 1.78, (1920, 1080), (640, 192)),  # which is how it was trained
        ((640, 480), 1.33, (375, 500), (640, 480)),
        ((300, 300), 1.33, (100, 900), (300, 300)),
    ],
)
def test_canvases_by_hand(trained, aspect, image, canvas):
    assert FollowingLetterbox.of(trained, aspect).place(image).canvas_wh == canvas


@pytest.fixture
def square(images):
    return np.vstack([cv2.imread(str(image)) for image in images[:2]])


@pytest.mark.parametrize("backend", ["torch", "onnxruntime"])
def test_a_taller_image_keeps_the_scale_of_training(backend, checkpoint, reference, square, images):
    expected = Detector(checkpoint, "cpu", backend="torch", size=128)(square)
    detector = Detector(path := shutil.copy(checkpoint, "mine.pth"), "cpu", backend=backend, threads=2)
    Path(path).unlink()
    streamed = [found for _, found in detector.stream([square, images[0], square])]
    for found, wanted in zip(
        [*streamed, detector(square)], [expected, reference(images[0]), expected, expected], strict=True
    ):
        np.testing.assert_allclose(found.boxes, wanted.boxes, atol=0.02)
    fixed = Detector(checkpoint, "cpu", backend="torch", size=(128, 64))
    assert len(fixed(square)) < len(expected)


def test_an_export_says_once_what_its_canvas_costs(model, square, images):
    notes = []
    detector = Detector(model, notify=notes.append)
    detector(images[0])
    assert notes == []
    list(detector.stream([square] * 3))
    (note,) = notes
    assert "192x192 image has 50% of the scale" in note and "--size 128x128" in note


def test_training_stores_the_shape_of_its_images(checkpoint):
    assert Checkpoint.load(checkpoint).card.data.aspect == 192 / 96


def test_benchmark_states_the_canvas_that_it_timed(checkpoint, square):
    cv2.imwrite("square.png", square)
    settings = {"backend": "torch", "source": "square.png", "seconds": 0}
    assert api.benchmark(checkpoint, **settings).results[0].canvas == (128, 128)
    assert api.benchmark("yolov5_n_voc", size=(96, 32), **settings).results[0].canvas == (96, 32)


def test_a_focus_config_is_timed_through_a_warp(monkeypatch):
    warped, shrink = [], WarpedPlacement.shrink
    monkeypatch.setattr(WarpedPlacement, "shrink", lambda *given: warped.append(given[0]) or shrink(*given))
    (row,) = api.benchmark("focus_n_kitti", backend="torch", seconds=0).results
    assert row.canvas == (480, 128) and row.frame[0] / row.frame[1] == pytest.approx(1242 / 375, rel=0.01)
    assert len(warped) >= row.frames and np.ptp(np.diff(warped[0].down)) > 0.01


def test_a_models_own_data_is_scored_on_its_own_canvas(checkpoint, data):
    """This checkpoint does not store the shape of its images, for which its canvas is far too low."""
    loaded = Checkpoint.load(checkpoint)
    mapping, source = loaded.card.mapping.resized((256, 64)), replace(loaded.card.data, aspect=None)
    replace(loaded, card=replace(loaded.card, mapping=mapping, data=source)).save(Path("low.pth"))
    default, fixed = (api.test("low.pth", backend="torch", size=size).map50 for size in (None, (256, 64)))
    assert default == fixed > 0
