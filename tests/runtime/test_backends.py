import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from mao_yolo import Detector
from mao_yolo.cli import main
from mao_yolo.core.boxes import centre_and_size
from mao_yolo.core.card import DataSource, ModelCard
from mao_yolo.core.images import write_image
from mao_yolo.core.mapping import Letterbox
from mao_yolo.core.suppression import Suppression
from mao_yolo.runtime.backends import BACKENDS, register_backend
from mao_yolo.runtime.backends.base import Backend, GraphBackend


class OneBox(Backend):
    name = "one_box"
    card = ModelCard("one box", ("a", "b"), Letterbox((64, 64)), Suppression(), DataSource())

    def __init__(self, path=None, options=None):
        pass

    def run(self, canvas, suppression):
        return np.array([[8.0, 24, 16, 32]]), np.array([[0.1, 0.9]])


class Crowd(OneBox):
    """Finds the 600 objects of a grid."""

    card = replace(OneBox.card, mapping=Letterbox((300, 200)))
    corners = np.stack(np.meshgrid(range(0, 300, 10), range(0, 200, 10)), -1).reshape(-1, 2) + 1.0
    boxes = np.hstack([corners, corners + 8])

    def run(self, canvas, suppression):
        return self.boxes, np.tile([0.9, 0.0], (600, 1))


def test_no_cap_binds_in_a_crowd_unless_it_is_asked_for(model, cli, request):
    register_backend("crowd", reads=("onnx",))(Crowd)
    request.addfinalizer(lambda: BACKENDS.pop("crowd"))
    write_image(Path("data/images/val/0.png"), np.zeros((200, 300, 3), np.uint8))
    Path("data/labels/val").mkdir(parents=True)
    np.savetxt("data/labels/val/0.txt", centre_and_size(Crowd.boxes, (300, 200)), "0 %f %f %f %f")
    Path("data/classes.txt").write_text("a\nb\n")

    predict = "predict", model, "data/images", "--backend", "crowd"
    assert len(cli(*predict)["results"][0]["boxes"]) == 600
    assert len(cli(*predict, "--max-boxes", 7)["results"][0]["boxes"]) == 7
    test = "test", model, "--data", "data", "--split", "val", "--protocol", "voc12", "--backend", "crowd"
    assert cli(*test)["mAP50"] == pytest.approx(1)
    assert cli(*test, "--cfg-options", "model.test_cfg.max_per_img=300")["mAP50"] == pytest.approx(0.5)


def test_a_detector_takes_an_open_backend():
    image = np.zeros((64, 128, 3), np.uint8)  # halved, under a bar of 16 pixels
    detector = Detector(OneBox())
    for found in (detector(image), *(each for _, each in detector.stream([image, image]))):
        assert (found.boxes.tolist(), found.labels) == ([[16, 16, 32, 32]], ["b"])


def test_a_registered_backend_is_offered_but_is_not_the_default(model, images, cli, capsys, request):
    register_backend("one_box", reads=("onnx",))(OneBox)
    request.addfinalizer(lambda: BACKENDS.pop("one_box"))
    assert cli("predict", model, images[0], "--backend", "one_box")["results"][0]["labels"] == ["b"]
    assert Detector(model).backend.name == "onnxruntime"
    with pytest.raises(SystemExit):
        main(["predict", "--help"])
    assert "{openvino,onnxruntime,torch,one_box}" in capsys.readouterr().out


def test_a_backend_that_reads_onnx_gets_a_checkpoint_converted(checkpoint, tmp_path, monkeypatch, request):
    """It need not turn a missing file into a `UserError`, as the built-in backends do."""

    @register_backend("strict", reads=("onnx",))
    def open_strictly(path, options):
        if not path.exists():
            raise LookupError(path)
        return BACKENDS["onnxruntime"].open(path, options)

    request.addfinalizer(lambda: BACKENDS.pop("strict"))
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path))
    assert Detector(checkpoint, backend="strict").card.classes == ("Person", "Car")
    assert len(list(tmp_path.glob("converted/*.onnx"))) == 1


def test_the_first_inference_runs_alone_and_later_ones_together():
    """Two first calls at once can deadlock in OpenVINO's bindings."""
    events, second_entered, later = [], threading.Event(), threading.Barrier(3, timeout=60)

    class Recording(GraphBackend):
        def _open(self, workers, canvas_wh):
            return None

        def _infer(self, session, canvases, score_thr):
            events.append("start")
            if len(events) == 1:
                second_entered.wait(0.3)
            else:
                second_entered.set()
                later.wait()
            events.append("end")

    backend, canvas = Recording(4), np.zeros((8, 8, 3), np.uint8)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: backend.run_many([canvas], Suppression()), range(4)))
    assert events == ["start", "end", *["start"] * 3, *["end"] * 3]
