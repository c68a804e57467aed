import shutil

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mmengine.runner import Runner

from mao_yolo import register  # noqa: F401
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import GREY, Focus, Letterbox
from mao_yolo.data import open_dataset
from mao_yolo.data.transforms.augment import Augmentation
from mao_yolo.data.transforms.cache import ImageCache
from mao_yolo.data.transforms.copy_paste import CopyPaste
from mao_yolo.data.transforms.tiles import Tile, paste
from mao_yolo.engine.datasets import CanvasDataset
from mao_yolo.engine.loaders import Draw

FULL = dict(
    mosaic=1, scale=0.5, translate=0.1, rotate=5, flip=0.5, hsv=(0.015, 0.7, 0.4), effects=0.3, grafts=2
)


def dataset_cfg(root, size, focus=None, cache_gb=1, **augment):
    pipeline = [dict(type="FusedAugmentation", augment=augment), dict(type="PackCanvas")]
    return dict(data=dict(root=str(root), cache_gb=cache_gb), size=size, focus=focus, pipeline=pipeline)


def sample(dataset, epoch, index):
    found = dataset[Draw.of(index, 0, epoch, epochs=100)]
    return found["canvas"], found["objects"]


def marked_tile(number, size_wh):
    """Black, with one object whose brightness tells its class."""
    image = np.zeros((60, 120, 3), np.uint8)
    image[12:42, 18:66] = 200 + 10 * number
    return Tile(image, size_wh, np.array([[number, 18 / 120, 12 / 60, 66 / 120, 42 / 60]]))


@given(st.integers(0, 9999), st.sampled_from([(192, 64), (64, 192), (128, 128)]), st.sampled_from([0, 1]))
def test_boxes_stay_on_their_pixels(seed, canvas_wh, mosaic):
    augment = Augmentation(mosaic=mosaic, scale=0.5, translate=0.1, flip=0.5)
    fitted = Letterbox(canvas_wh).place((120, 60)).fitted_wh
    canvas, objects = augment(lambda n: marked_tile(n, fitted), canvas_wh, 0, np.random.default_rng(seed))
    assert canvas.shape == (canvas_wh[1], canvas_wh[0], 3)
    assert mosaic or len(objects) == 1
    for label, *box in objects:
        left, top, right, bottom = np.round(box).astype(int)
        assert np.median(canvas[top:bottom, left:right]) > 150
        bright = canvas[..., 0] > GREY
        others = [other[1:] for other in objects if other[0] != label]
        near = bright[max(top - 3, 0) : bottom + 3, max(left - 3, 0) : right + 3]
        rows, columns = np.nonzero(near)
        drawn = np.add(
            [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1],
            [max(left - 3, 0), max(top - 3, 0)] * 2,
        )
        np.testing.assert_allclose(drawn, box, atol=1, err_msg=str(others))


@pytest.fixture(scope="module")
def bars(tmp_path_factory):
    """Ten black images with one bar each, low in the frame. Nine are blue, class 0; one is green, class 1."""
    root = tmp_path_factory.mktemp("bars")
    for number in range(10):
        image, left, label = np.zeros((128, 256, 3), np.uint8), 20 + 20 * number, int(number == 9)
        image[80:112, left : left + 16, label] = 255
        cv2.imwrite(str(root / f"{number}.png"), image)
        (root / f"{number}.txt").write_text(f"{label} {(left + 8) / 256} 0.75 0.0625 0.25\n")
    (root / "classes.txt").write_text("blue\ngreen\n")
    (root / "ImageSets").mkdir()
    (root / "ImageSets/train.txt").write_text("\n".join(map(str, range(10))))
    (root / "ImageSets/val.txt").write_text("other")
    cv2.imwrite(str(root / "other.png"), image[::-1])
    (root / "other.txt").write_text("")
    return root


def assert_bars_are_labelled(canvas, objects):
    for label in (0, 1):
        _, _, stats, _ = cv2.connectedComponentsWithStats((canvas[..., label] > 127).astype(np.uint8))
        drawn = [[x, y, x + width, y + height] for x, y, width, height, _ in stats[1:] if height > 4]
        boxes = [box for box in objects[objects[:, 0] == label, 1:].tolist() if box[3] - box[1] > 4.5]
        np.testing.assert_allclose(sorted(drawn), sorted(boxes), atol=1)


def test_pasted_objects_are_labelled_keep_their_height_and_favour_the_rare_class(bars):
    dataset = CanvasDataset(**dataset_cfg(bars, (256, 128), grafts=3))
    grafted = []
    for key in np.ndindex(20, 10):
        canvas, objects = sample(dataset, *key)
        assert_bars_are_labelled(canvas, objects)
        np.testing.assert_allclose(objects[:, [2, 4]], [[80, 112]] * len(objects))
        grafted += objects[1:, 0].tolist()
    assert len(grafted) > 200
    assert np.mean(grafted) == pytest.approx(0.5, abs=0.1)


def test_nothing_is_pasted_into_an_image_of_another_shape(bars):
    split = open_dataset(bars).split("train")
    images = ImageCache(split, Letterbox((256, 128)))
    upright = Tile(np.zeros((128, 64, 3), np.uint8), (64, 128), np.zeros((0, 5)))
    assert not CopyPaste(split, images)(upright, 20, np.random.default_rng(0)).image.any()
    with pytest.raises(UserError, match="whole"):
        Augmentation(grafts=0.5)


def test_unwarped_strips_show_objects_at_one_scale_and_any_height(bars):
    focus = Focus((256, 64), 0.75, aspect=2, across=(0, 0.5, 1), down=(0, 0.1, 1))
    dataset, tops = CanvasDataset(**dataset_cfg(bars, (256, 64), focus.to_dict(), unbent=1)), set()
    for epoch in range(30):
        canvas, objects = sample(dataset, epoch, 4)
        for _, left, top, right, bottom in objects:
            assert (left, right) == pytest.approx((100, 116))
            assert bottom - top == pytest.approx(min(32, 64 - top))
            assert np.flatnonzero(canvas[:, 108, 0] > 127)[[0, -1]] == pytest.approx([top, bottom - 1])
            tops.add(top)
    assert len(tops) > 10


def test_a_misaimed_warp_changes_an_objects_height_and_keeps_its_box_on_it(bars):
    focus = Focus((256, 64), aspect=2, across=(0, 0.5, 1), down=(0, 0.05, 0.15, 0.5, 0.85, 0.95, 1))
    dataset, heights = CanvasDataset(**dataset_cfg(bars, (256, 64), focus.to_dict(), misaim=0.3)), set()
    for epoch in range(30):
        canvas, ((_, left, top, right, bottom),) = sample(dataset, epoch, 4)
        assert (left, right) == pytest.approx((100, 116))
        assert np.flatnonzero(canvas[:, 108, 0] > 127)[[0, -1]] == pytest.approx([top, bottom - 1], abs=1)
        heights.add(round(bottom - top))
    assert max(heights) > 1.3 * min(heights)


def test_without_augmentation_a_sample_is_what_prediction_sees(scenes):
    split, mapping = open_dataset(scenes).split("train"), Letterbox((96, 64))
    canvas, objects = sample(CanvasDataset(**dataset_cfg(scenes, (96, 64))), 0, 3)
    np.testing.assert_array_equal(canvas, mapping.draw(cv2.imread(str(split.annotations[3].image))))
    np.testing.assert_allclose(
        objects[:, 1:], mapping.place((192, 96)).to_canvas(split.annotations[3].boxes), atol=1e-4
    )


def test_mosaic_ends_for_the_last_share_of_epochs():
    def tiles(progress):
        picked = []
        augment, rng = Augmentation(mosaic=1, plain_share=0.3), np.random.default_rng(0)
        augment(lambda n: picked.append(n) or marked_tile(n, (64, 32)), (64, 32), progress, rng)
        return len(picked)

    assert [tiles(epoch / 10) for epoch in range(10)] == [4] * 7 + [1] * 3


def test_batches_depend_on_the_epoch_but_not_on_workers_or_the_cache(scenes):
    """Stock transforms and Albumentations, which have random streams of their own, included."""
    stock = [
        dict(type="mmdet.RandomFlip", prob=0.5, direction="vertical"),
        dict(type="mmdet.Albu", transforms=[dict(type="RandomBrightnessContrast", p=1)]),
    ]

    def epochs(workers, cache_gb):
        dataset = dict(
            type="CanvasDataset", **dataset_cfg(scenes, (96, 64), None, cache_gb, **FULL, transforms=stock)
        )
        parts = dict(
            sampler=dict(type="EpochSampler"), collate_fn=dict(type="canvas_collate"), dataset=dataset
        )
        loader = Runner.build_dataloader(dict(batch_size=4, num_workers=workers, **parts), seed=5)
        return [loader.sampler.set_epoch(epoch) or list(loader) for epoch in (0, 1)]

    first, second = epochs(0, 1)
    torch.testing.assert_close([first, second], epochs(2, 0), atol=0, rtol=0)
    assert not torch.equal(first[0]["canvases"], second[0]["canvases"])


def test_a_quarter_turn_by_hand():
    canvas, image = np.zeros((40, 40, 3), np.uint8), np.zeros((40, 40, 3), np.uint8)
    image[4:10, 20:36] = 255
    tile = Tile(image, (40, 40), np.array([[1, 0.5, 0.1, 0.9, 0.25]]))
    objects = paste(canvas, tile, np.array([0, 0, 40, 40]), flip=False, degrees=90)
    np.testing.assert_allclose(objects, [[1, 4, 4, 10, 20]], atol=1e-6)
    np.testing.assert_array_equal(canvas, np.rot90(image))


@given(st.integers(0, 9999), st.sampled_from([0, 1]))
def test_rotated_objects_stay_inside_their_boxes(seed, mosaic):
    augment = Augmentation(mosaic=mosaic, scale=0.3, rotate=45, flip=0.5)
    canvas, objects = augment(lambda n: marked_tile(n, (96, 48)), (256, 256), 0, np.random.default_rng(seed))
    for label, *box in objects:
        rows, columns = np.nonzero(cv2.erode(np.uint8(canvas[..., 0] == 200 + 10 * label), np.ones((2, 2))))
        if min(box) > 0 and max(box) < 256:  # a whole object touches each side of its box
            np.testing.assert_allclose([columns.min(), rows.min(), columns.max(), rows.max()], box, atol=4)
    assert mosaic or len(objects) == 1


@pytest.mark.parametrize(
    ("transform", "expected"),
    [
        (dict(type="mmdet.RandomFlip", prob=1.0, direction="vertical"), [100, 16, 116, 48]),
        (dict(type="mmdet.Albu", transforms=[dict(type="HorizontalFlip", p=1)]), [140, 80, 156, 112]),
        # A smaller image is letterboxed again: twice as large, and here 64 pixels from the left.
        (
            dict(type="mmdet.Albu", transforms=[dict(type="Crop", x_min=80, y_min=64, x_max=144, y_max=128)]),
            [104, 32, 136, 96],
        ),
    ],
)
def test_a_stock_transform_moves_the_pixels_and_the_boxes(bars, transform, expected):
    canvas, objects = sample(CanvasDataset(**dataset_cfg(bars, (256, 128), transforms=[transform])), 0, 4)
    np.testing.assert_allclose(objects, [[0, *expected]], atol=1e-3)
    assert canvas.shape == (128, 256, 3)
    assert_bars_are_labelled(np.where(canvas == GREY, 0, canvas), objects)


def test_a_box_that_albumentations_crops_away_takes_its_label_along(bars):
    crop = dict(type="mmdet.Albu", transforms=[dict(type="Crop", x_min=0, y_min=0, x_max=64, y_max=64)])
    assert sample(CanvasDataset(**dataset_cfg(bars, (256, 128), transforms=[crop])), 0, 4)[1].shape == (0, 5)


def test_the_cache_keeps_to_its_bound(scenes):
    cache = ImageCache(open_dataset(scenes).split("train"), Letterbox((96, 64)))
    assert cache.fill(50_000, 2) == 3 * 96 * 48 * 3


def test_every_damaged_image_is_named_even_beyond_the_bound(scenes, tmp_path):
    split = open_dataset(shutil.copytree(scenes, tmp_path / "data")).split("train")
    for annotation in split.annotations[-2:]:
        annotation.image.write_bytes(annotation.image.read_bytes()[:2000])
    with pytest.raises(UserError, match=r"(?s)2 of 12.*0010\.jpg.*0011\.jpg"):
        ImageCache(split, Letterbox((96, 64))).fill(0, 2)
    assert ImageCache(split, Letterbox((96, 64))).fill(50_000, 2, checked=True) == 3 * 96 * 48 * 3
