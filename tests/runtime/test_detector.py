import io
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
import torch
from PIL import Image

from mao_yolo import Detector
from mao_yolo.core.boxes import iou
from mao_yolo.core.errors import UserError
from mao_yolo.core.mapping import Letterbox
from mao_yolo.core.resampling import size_of
from mao_yolo.core.threads import ordered_map
from mao_yolo.data import open_dataset
from mao_yolo.engine.checkpoint import Checkpoint
from mao_yolo.export import formats
from mao_yolo.runtime import backends, conversion
from mao_yolo.runtime.frames import DRAFT, Frame


def assert_same(found, expected):
    assert found.labels == expected.labels
    np.testing.assert_allclose(found.boxes, expected.boxes, atol=0.02)
    np.testing.assert_allclose(found.scores, expected.scores, atol=1e-3)


def test_it_finds_the_labelled_objects(reference, data):
    hits = []
    for annotation in open_dataset(data).split("train").annotations:
        found = reference(annotation.image)
        assert (found.scores > 0.25).all() and (np.diff(found.scores) <= 0).all()
        same_class = annotation.labels[:, None] == found.class_ids
        hits += ((iou(annotation.boxes[:, None], found.boxes) > 0.5) & same_class).any(1).tolist()
    assert np.mean(hits) > 0.5


@pytest.mark.parametrize(
    ("kind", "backend", "runs_in"),
    [
        ("checkpoint", None, "openvino"),
        ("checkpoint", "onnxruntime", "onnxruntime"),
        ("onnx", None, "onnxruntime"),
        ("onnx", "openvino", "openvino"),
        ("openvino", None, "openvino"),
    ],
)
def test_every_backend_gives_torchs_boxes(kind, backend, runs_in, checkpoint, exports, images):
    reference = Detector(checkpoint, "cpu", backend="torch", size=(128, 64))
    detector = Detector(exports.get(kind, checkpoint), "cpu", backend=backend, threads=2, size=(128, 64))
    assert detector.backend.name == runs_in
    scene = cv2.imread(str(images[0]))
    shapes = [cv2.resize(scene, (1242, 375)), cv2.transpose(scene), np.zeros_like(scene), scene[:1, :1]]
    pictures = [*images, *shapes]
    for picture, (_, streamed) in zip(pictures, detector.stream(pictures), strict=True):
        assert_same(streamed, expected := reference(picture))
        assert_same(detector(picture), expected)


def test_threads_can_share_a_detector(exports, reference, images):
    with ThreadPoolExecutor(4) as pool:
        for found, image in zip(pool.map(Detector(exports["openvino"]), images * 3), images * 3, strict=True):
            assert_same(found, reference(image))


def test_a_rotated_jpeg_gives_upright_boxes(exports, reference, images, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(images[0]).rotate(90, expand=True).save(turned := tmp_path / "a.jpg", exif=exif, quality=100)
    expected = reference(images[0])[:2]
    for detector in (reference, Detector(exports["onnx"])):
        for image in (turned, turned.read_bytes(), Image.open(turned)):
            assert (iou(expected.boxes[:, None], detector(image).boxes).max(1) > 0.9).tolist() == [True, True]


@pytest.mark.parametrize("orientation", [1, 3, 6, 8])
def test_a_large_jpeg_is_decoded_small_and_upright(orientation, real_data):
    path, mapping = real_data / f"odd-files/exif/Landscape_{orientation}.jpg", Letterbox((192, 128))
    full, small = Frame.of(path), Frame.reduced(path, mapping)
    assert small.size_wh == full.size_wh == (1800, 1200)
    assert size_of(small.pixels) == (450, 300)
    assert size_of(Frame.reduced(path, mapping, DRAFT).pixels) == (225, 150)
    assert (
        cv2.absdiff(mapping.place(small.size_wh).draw(small.pixels), mapping.draw(full.pixels)).mean() < 1.5
    )
    assert np.array_equal(small.full(), full.pixels)


def test_pil_images_and_encoded_bytes_give_the_files_boxes(reference, images):
    expected, pixels = reference(images[0]), cv2.imread(str(images[0]))
    for image in (images[0].read_bytes(), Image.open(images[0]), Image.open(images[0]).convert("RGBA")):
        assert_same(reference(image), expected)
        assert np.array_equal(expected.draw(image), expected.draw(pixels))
    grey = pixels[..., 1]
    assert_same(reference(Image.fromarray(grey.astype(np.uint16) << 8)), reference(grey))
    with pytest.raises(UserError, match="not a readable image"):
        reference(Image.open(io.BytesIO(images[0].read_bytes()[:1000])))


def test_one_number_is_a_square(checkpoint, model):
    assert Detector(checkpoint, "cpu", backend="torch", size=96).mapping.canvas_wh == (96, 96)
    assert Detector(model, tile=64).tiling.tile_wh == (64, 64)


def test_stream_takes_a_video_a_folder_a_pattern_or_one_image(model, reference, video, images):
    detector, expected = Detector(model), [reference(image) for image in images]
    stack = np.stack([cv2.imread(str(image)) for image in images])
    for source in (str(video), [video], images[0].parent, f"{images[0].parent}/*.jpg", stack):
        for (frame, found), wanted, pixels in zip(detector.stream(source), expected, stack, strict=True):
            assert_same(found, wanted)
            assert np.array_equal(found.draw(frame), found.draw(pixels))
    assert [frame.number for frame, _ in detector.stream(video)] == list(range(12))
    for one in (stack[0], images[0], images[0].read_bytes(), Image.open(images[0])):
        ((_, found),) = detector.stream(one)
        assert_same(found, expected[0])


def test_stream_skips_a_damaged_file_with_a_warning_unless_nothing_is_left(model, images, caplog):
    Path("a.jpg").write_text("no image")
    with pytest.raises(UserError, match=r"a\.jpg: not a readable image"):
        list(Detector(model, notify=lambda note: None).stream("."))
    shutil.copy(images[0], "b.jpg")
    assert [frame.source.name for frame, _ in Detector(model).stream(".")] == ["b.jpg"]
    assert "a.jpg: not a readable image" in caplog.text


def test_a_caller_may_reuse_its_buffer_while_stream_reads_ahead(model, reference, images):
    buffer = np.zeros((96, 192, 3), np.uint8)

    def refilled():
        for image in images:
            buffer[:] = cv2.imread(str(image))
            yield buffer

    for (frame, found), image in zip(
        list(Detector(model, threads=2).stream(refilled())), images, strict=True
    ):
        assert_same(found, reference(image))
        assert np.array_equal(frame.pixels, cv2.imread(str(image)))


def test_grey_alpha_and_strided_arrays(reference, images):
    image = cv2.imread(str(images[0]))
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    assert_same(reference(grey), reference(np.dstack([grey] * 3)))
    assert_same(reference(np.dstack([image, grey])), reference(image))
    assert_same(reference(image[..., ::-1].copy()[..., ::-1]), reference(image))


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (None, "not NoneType"),
        (b"no image", "<bytes>: not a readable image"),
        (np.zeros((8, 8, 3)), "not float64"),
        (np.zeros((3, 8, 8), np.uint8), r"\(3, 8, 8\)"),
        (np.zeros((0, 8, 3), np.uint8), r"\(0, 8, 3\)"),
        ("absent.jpg", "absent.jpg: No such file"),
    ],
)
def test_what_is_no_image_is_named(image, message, reference):
    with pytest.raises(UserError, match=message):
        reference(image)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"backend": "torch"}, "torch cannot run"),
        ({"backend": "onnx-runtime"}, "Did you mean onnxruntime"),
        ({"device": "cuda"}, "A GPU needs a checkpoint"),
        ({"size": (256, 128)}, "fixed at 128x64"),
        ({"size": 128}, "fixed at 128x64"),
        ({"size": (128, 64, 3)}, r"not \(128, 64, 3\)"),
        ({"tile": "256"}, "tile must be"),
        ({"threads": 0}, "threads must be"),
        ({"score": 25}, "from 0 to 1"),
    ],
)
def test_settings_that_an_export_cannot_meet(settings, message, model):
    with pytest.raises(UserError, match=message):
        Detector(model, **settings)


def test_thresholds_at_both_ends(model, images):
    assert len(Detector(model, score=1)(images[0])) == 0
    everything = Detector(model, score=0, iou=1)(images[0])
    assert len(everything) > 1000
    assert_same(Detector(model, score=0, iou=1, max_boxes=400)(images[0]), everything[:400])


def test_results_convert_to_supervision(reference, images):
    found = reference(images[0])
    converted = found.to_supervision()
    assert converted["class_name"].tolist() == found.labels != []
    assert np.array_equal(converted.xyxy, found.boxes) and np.array_equal(converted.confidence, found.scores)
    assert len(found[:0].to_supervision()) == 0


def test_conversions_are_cached_by_content(checkpoint, renamed, tmp_path, monkeypatch):
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path / "cache"))
    path = shutil.copy(checkpoint, tmp_path / "model.pth")
    Detector(path, "cpu")
    (entry,) = (tmp_path / "cache/converted").iterdir()
    with monkeypatch.context() as patch:
        patch.delattr(Checkpoint, "load")
        assert Detector(shutil.copy(path, tmp_path / "copy.pth"), "cpu").card.classes == ("Person", "Car")

    size = entry.stat().st_size
    os.truncate(entry, 1000)
    Detector(path, "cpu")
    assert entry.stat().st_size == size

    monkeypatch.setattr(conversion, "MOST_BYTES", 1.5 * size)
    assert Detector(shutil.copy(renamed, path), "cpu").card.classes[0] == "行人"
    assert not entry.exists()


def test_a_conversion_that_goes_wrong_is_never_used(checkpoint, tmp_path, monkeypatch, caplog, cli_error):
    take_bytes = formats.take_bytes
    monkeypatch.setattr(formats, "take_bytes", lambda *given: take_bytes(*given[:-1], given[-1] * 1.02))
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path / "cache"))
    assert Detector(checkpoint, "cpu").backend.name == "torch"
    assert "openvino and torch disagree" in caplog.text
    assert "disagree" in cli_error("export", checkpoint, "--out", tmp_path / "model.onnx")
    assert list(tmp_path.iterdir()) == []


def test_without_other_runtimes_a_checkpoint_runs_in_torch(checkpoint, monkeypatch):
    monkeypatch.setattr(backends, "installed", lambda name: name == "torch")
    detector = Detector(checkpoint, "cpu", size=(200, 100))
    assert (detector.backend.name, detector.card.mapping.canvas_wh) == ("torch", (224, 128))


def test_an_ordered_map_keeps_the_order_and_reads_only_a_little_ahead():
    taken, second_done = [], threading.Event()

    def square(number):
        assert second_done.wait(10) if number == 0 else True
        second_done.set()
        return number**2

    results = ordered_map(square, (taken.append(n) or n for n in range(10**9)), workers=2)
    assert [next(results) for _ in range(5)] == [0, 1, 4, 9, 16]
    assert len(taken) <= 5 + 4


def test_a_signal_is_survived_after_detectors_are_dropped(exports, images):
    program = """
import signal, sys
from mao_yolo import Detector
first, second = (Detector(sys.argv[1], tune=False) for _ in range(2))
first(sys.argv[2]), second(sys.argv[2])
del first, second
signal.signal(signal.SIGINT, lambda *_: sys.exit(7))
signal.raise_signal(signal.SIGINT)
"""
    assert subprocess.run([sys.executable, "-c", program, exports["openvino"], images[0]]).returncode == 7


def test_bfloat16_is_the_default_where_the_cpu_has_it(exports, monkeypatch):
    monkeypatch.setattr("mao_yolo.runtime.backends.openvino._has_bfloat16", lambda core: True)
    assert Detector(exports["openvino"]).backend.dtype == "float32"  # as the tests' MAO_YOLO_HALF says
    monkeypatch.delenv("MAO_YOLO_HALF")
    assert Detector(exports["openvino"]).backend.dtype == "bfloat16"
    assert Detector(exports["openvino"], half=False).backend.dtype == "float32"


@pytest.mark.skipif(not torch.cpu._is_avx512_bf16_supported(), reason="needs a CPU with bfloat16")
def test_a_cpu_computes_in_16_bits_and_still_decodes_in_32(checkpoint, images):
    bfloat16, exact = (Detector(checkpoint, "cpu", size=(1024, 64), half=half) for half in (True, False))
    assert (exact.backend.dtype, bfloat16.backend.dtype) == ("float32", "bfloat16")
    canvas = np.tile(cv2.resize(cv2.imread(str(images[0])), (128, 64)), (1, 8, 1))
    everything = replace(exact.suppression, score_thr=0)
    (boxes, scores), (near, _) = (each.backend.run(canvas, everything) for each in (exact, bfloat16))
    far_right = (scores.max(1) > 0.25) & (boxes[:, 0] > 512)  # where bfloat16 counts in fours
    assert 0 < np.abs(near - boxes)[far_right].mean() < 0.2


@pytest.mark.gpu
@pytest.mark.parametrize("half", [False, True])
def test_a_gpu_gives_the_cpus_boxes(half, checkpoint, reference, images):
    detector = Detector(checkpoint, "cuda", half=half)
    assert detector.backend.dtype == ("float16" if half else "float32")
    sure = replace(reference.suppression, score_thr=0.35)
    for image, (_, streamed) in zip(images * 2, detector.stream(images * 2), strict=True):
        for found in (streamed, detector(image)):
            assert (iou(reference(image, sure).boxes[:, None], found.boxes) > 0.9).any(1).all()
