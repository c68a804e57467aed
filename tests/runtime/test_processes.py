"""Threads, forked processes, and what a GPU needs of them."""

import os
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from mao_yolo import Detector
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.mapping import Letterbox
from mao_yolo.core.suppression import Suppression
from mao_yolo.runtime.backends import pytorch
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.frames import Frame

FORKING = """
import os, signal, sys
from mao_yolo import Detector
from mao_yolo.core.errors import UserError

model, backend, image = sys.argv[1:]
def opened():
    return Detector(model, "cpu", backend=backend, threads=2, tune=False)
def counts(detector):
    return [len(detector(image)), *(len(found) for _, found in detector.stream([image] * 4))]

parents = opened()
expected = counts(parents)
counts(opened())
for detector in (lambda: parents, opened):
    if not os.fork():
        signal.alarm(120)
        try:
            print(counts(detector()) == expected, flush=True)
        except UserError as error:
            print("spawn" if "spawn" in str(error) else error, flush=True)
        os._exit(0)
    os.wait()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize(
    ("backend", "new"), [("openvino", "spawn"), ("onnxruntime", "True"), ("torch", "True")]
)
def test_a_forked_child_works_or_raises_at_once(backend, new, checkpoint, model, images):
    words = [sys.executable, "-c", FORKING, checkpoint if backend == "torch" else model, backend, images[0]]
    assert subprocess.run(words, capture_output=True, text=True).stdout.split() == ["True", new]


class Batching(Backend):
    """Has a GPU's batches and workers. Each box's width is its canvas's grey value."""

    name, threads, batch_size = "batching", 8, 16
    card = ModelCard("batching", ("a",), Letterbox((256, 256)), Suppression(), DataSource())

    def __init__(self):
        self.callers = set()

    def run(self, canvas, suppression):
        self.callers.add(threading.current_thread())
        return np.array([[0.0, 0, canvas[0, 0, 0], 9]]), np.array([[0.9]])


def test_batches_keep_their_order_and_hold_few_frames():
    made, alive = [], []

    def frames():
        for grey in range(1, 251):
            made.append(weakref.ref(frame := Frame.of(np.full((256, 256, 3), grey, np.uint8))))
            alive.append(sum(each() is not None for each in made))
            yield frame

    assert [found.boxes[0, 2] for _, found in Detector(Batching()).stream(frames())] == list(range(1, 251))
    assert max(alive) <= 5 * 16 + 4


def test_streams_share_their_threads():
    detector = Detector(backend := Batching())
    for _ in range(20):
        list(detector.stream(np.ones((2, 256, 256, 3), np.uint8)))
    assert len(backend.callers) <= backend.workers


@pytest.mark.parametrize(
    ("card", "asked", "half"),
    [
        ("NVIDIA GeForce GTX 1660 Ti", None, False),
        ("NVIDIA T1000", None, False),
        ("NVIDIA GeForce GTX 1650", True, True),
        ("Tesla T4", None, True),
        ("NVIDIA RTX A1000", None, True),
        ("Tesla T4", False, False),
    ],
)
def test_float16_is_the_default_only_where_it_is_safe(card, asked, half, monkeypatch):
    monkeypatch.setattr(pytorch, "pick_device", lambda name: torch.device("cuda", 0))
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda device: card)
    monkeypatch.setattr(pytorch, "CudaBackend", lambda *given: given[-1])
    assert pytorch.torch_backend(None, None, BackendOptions(half=asked)) is half


def test_tf32_stays_off_until_the_last_caller_has_left():
    convolutions = torch.backends.cudnn.conv
    with pytorch.exact_float32:
        with pytorch.exact_float32:
            pass
        assert convolutions.fp32_precision == "ieee"
    assert convolutions.fp32_precision == "tf32" and torch.backends.cudnn.allow_tf32


@pytest.mark.gpu
def test_two_gpu_detectors_start_together_and_float32_is_exact(checkpoint, reference, images):
    detectors = [Detector(checkpoint, "cuda", half=False) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        for found in pool.map(lambda detector: detector(images[0]), detectors):
            np.testing.assert_allclose(found.scores, reference(images[0]).scores, atol=2e-5)
