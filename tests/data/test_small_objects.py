"""A fixed camera's frames are different pictures, however small the object that has moved."""

import cv2
import numpy as np
import pytest

from mao_yolo import api
from mao_yolo.data import open_dataset
from mao_yolo.data.fingerprints import find_same, fingerprint_annotations, fingerprint_files


@pytest.fixture
def sky(tmp_path):
    """Twenty frames, each with a 12x12 drone elsewhere."""
    rng = np.random.default_rng(0)
    background = cv2.resize(rng.integers(90, 170, (9, 16, 3), np.uint8), (1280, 720))
    for folder in ("images", "labels"):
        (tmp_path / folder).mkdir()
    for number, name in enumerate("abcdefghijklmnopqrst"):
        frame, x, y = background.copy(), 60 * number + 20, int(rng.integers(700))
        frame[y : y + 12, x : x + 12] -= 60
        cv2.imwrite(str(tmp_path / f"images/{name}.jpg"), frame)
        shares = np.array([x + 6, y + 6, 12, 12]) / [1280, 720, 1280, 720]
        (tmp_path / f"labels/{name}.txt").write_text("0 {} {} {} {}".format(*shares))
    (tmp_path / "classes.txt").write_text("drone")
    return tmp_path


def test_they_can_be_split(sky):
    dataset = open_dataset(sky)
    assert [len(dataset.split(name)) for name in ("train", "val", "test")] == [14, 2, 4]
    assert [len(part) for part in api.split(sky).splits.values()] == [14, 2, 4]


def test_only_a_copy_is_the_same_picture(sky):
    cv2.imwrite(
        str(sky / "images/z.jpg"), cv2.imread(str(sky / "images/c.jpg")), [cv2.IMWRITE_JPEG_QUALITY, 70]
    )
    (sky / "labels/z.txt").write_text((sky / "labels/c.txt").read_text())
    frames = open_dataset(sky).split("all").annotations
    by_pixels, marked = fingerprint_files([each.image for each in frames]), fingerprint_annotations(frames)
    assert (find_same(by_pixels[14:], by_pixels[:14]) >= 0).all()
    assert find_same(marked[14:], marked[:14]).tolist() == [-1] * 6 + [2]
