"""The contenders of `inference.py` and `race.py`. Each library has a process and threads of its own.

A contender is a pair of functions: one from an array to boxes, and one from a path to a count of results.
"""

import multiprocessing
import os
import shutil
import time
import warnings
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import cv2

from mao_yolo.core.threads import default_threads

SCORE, CORES = 0.25, default_threads()
STOCK = "mmyolo::yolov5/yolov5_n-v61_syncbn_fast_8xb16-300e_coco.py"
_STOCK_NECK = {
    **{"reduce.0": "reduce_layers.2", "reduce.1": "top_down_layers.0.1"},
    **{"top_down.0": "top_down_layers.0.0", "top_down.1": "top_down_layers.1"},
    **{"down.1": "downsample_layers.0", "down.0": "downsample_layers.1"},
    **{"bottom_up.1": "bottom_up_layers.0", "bottom_up.0": "bottom_up_layers.1"},
}
Contender = tuple[Callable[[Any], Any] | None, Callable[[Path], int] | None]
Library = Callable[..., dict[Any, Contender]]
Entry = tuple[ProcessPoolExecutor, Hashable]
_contenders: dict[Hashable, Contender] = {}
_arrays: list[Any] = []


def ours(checkpoint: Path, int8: Path, work: Path) -> dict[str, Contender]:
    from mao_yolo import Detector
    from mao_yolo.runtime.frames import DRAFT, SAFE, Frame
    from mao_yolo.runtime.sources import FrameReader, find_sources

    def stream(detector: Detector, detail: float = SAFE) -> Callable[[Path], int]:
        """As `mao-yolo predict` does a long job."""

        def load(file: Path) -> Frame:
            return Frame.reduced(file, detector.card.mapping, detail)

        workers = detector.backend.workers
        return lambda path: sum(
            1 for _ in detector.stream(FrameReader(find_sources([str(path)]), load, workers))
        )

    detectors = {
        "default": Detector(checkpoint, "cpu"),
        "onnxruntime": Detector(checkpoint, "cpu", backend="onnxruntime"),
        "torch": Detector(checkpoint, "cpu", backend="torch"),
        "INT8": Detector(int8),
    }
    found: dict[str, Contender] = {name: (each, stream(each)) for name, each in detectors.items()}
    return found | {"default --draft": (None, stream(detectors["default"], DRAFT))}


def stock(checkpoint: Path, int8: Path, work: Path) -> dict[str, Contender]:
    """MMYOLO's own YOLOv5n with the checkpoint's weights, at its own canvas and at the checkpoint's."""
    from mao_yolo.engine.checkpoint import Checkpoint

    # isort: split
    from mmcv.transforms import Compose
    from mmdet.apis import inference_detector, init_detector
    from mmengine import Config

    trained = Checkpoint.load(checkpoint)
    (path := work / "stock.py").write_text(f"_base_ = {STOCK!r}")
    cfg = Config.fromfile(path)
    cfg.model.bbox_head.head_module.num_classes = len(trained.card.classes)
    cfg.model.bbox_head.prior_generator.base_sizes = trained.build_model().bbox_head.anchors.tolist()
    cfg.model.test_cfg.update(score_thr=SCORE, multi_label=False)
    with warnings.catch_warnings(record=True):  # that it was given no weights
        model, weights = init_detector(cfg, device="cpu", palette="random"), {}
    for key, value in trained.state_dict.items():
        part = ".".join(key.split(".")[1:3])
        weights[key.replace(part, _STOCK_NECK[part], 1) if key.startswith("neck.") else key] = value
    weights.pop("bbox_head.anchors", None)  # the stock head takes them from its config
    model.load_state_dict(weights)

    def at(width: int, height: int) -> Contender:
        _, resize, letterbox, *rest = cfg.test_dataloader.dataset.pipeline
        steps = [{**resize, "scale": (width, height)}, {**letterbox, "scale": (width, height)}, *rest]
        pipeline = Compose([{"type": "mmdet.LoadImageFromNDArray"}, *steps])
        return lambda image: inference_detector(model, image, pipeline).pred_instances, None

    return {"640x640": at(640, 640), "equal canvas": at(*trained.card.mapping.canvas_wh)}


def import_ultralytics(work: Path) -> Any:
    """The package, offline and without telemetry, with its settings in `work`, which becomes current."""
    import matplotlib

    from mao_yolo.export.libraries import require

    (settings := work / "settings/Ultralytics").mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), settings / "Arial.ttf")
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
    os.environ.update(YOLO_CONFIG_DIR=str(settings.parent), OMP_NUM_THREADS=str(CORES))
    require("nncf").disable_logging()  # and, as for our own use, no telemetry
    warnings.simplefilter("ignore")
    os.chdir(work)

    import ultralytics as peer

    peer.settings.update(sync=False, tensorboard=False)
    return peer


def ultralytics_contender(
    file: str, shape: tuple[int, int], batch: int = 1, threads: int = CORES
) -> Contender:
    """`shape` is the canvas's height and width, and `threads` are torch's."""
    import torch
    from ultralytics import YOLO

    yolo, options = YOLO(file, task="detect"), {"imgsz": shape, "conf": SCORE, "device": "cpu"}
    yolo.predict(_arrays[:batch], verbose=False, **options)  # the first call leaves torch one core less

    def one(image: Any) -> Any:
        if torch.get_num_threads() != threads:
            torch.set_num_threads(threads)
        return yolo.predict(image, verbose=False, **options)[0].boxes

    def many(path: Path) -> int:
        torch.set_num_threads(threads)
        return sum(1 for _ in yolo.predict(path, stream=True, batch=batch, verbose=False, **options))

    return one if batch == 1 else None, many


def ultralytics(checkpoint: Path, int8: Path, work: Path) -> dict[str, Contender]:
    """YOLOv5nu on the same canvas. Its weights are random, so it finds nothing and skips suppression."""
    from mao_yolo import Detector

    card, peer = Detector(int8).card, import_ultralytics(work)

    import torch

    shape = card.mapping.canvas_wh[::-1]
    model = peer.YOLO("yolov5n.yaml")
    model.model = peer.nn.tasks.DetectionModel("yolov5n.yaml", nc=len(card.classes), verbose=False)
    model.model.args, model.model.task = dict(model.overrides), "detect"
    canvases = torch.stack([torch.from_numpy(card.mapping.draw(image)) for image in _arrays[:8]])
    torch.optim.swa_utils.update_bn([canvases.permute(0, 3, 1, 2) / 255], model.model)  # no denormals
    for name in ("one.pt", "eight.pt"):
        model.save(name)
    (work / "peer/images").mkdir(parents=True)
    for number, image in enumerate(_arrays[:8]):
        cv2.imwrite(f"peer/images/{number}.jpg", image)
    Path("peer/data.yaml").write_text(
        f"path: {work}/peer\ntrain: images\nval: images\nnc: {len(card.classes)}"
    )

    def export(name: str = "one.pt", **options: Any) -> str:
        return peer.YOLO(name).export(imgsz=shape, device="cpu", **options)

    def run(file: str, batch: int = 1, threads: int = CORES) -> Contender:
        return ultralytics_contender(file, shape, batch, threads)

    # Around an exported network torch does little, and its idle threads can be in the runtime's way.
    openvino, int8 = (
        export(format="openvino"),
        export(format="openvino", quantize=8, data="peer/data.yaml"),
    )
    return {
        "torch": run("one.pt"),
        "torch, batch 8": run("one.pt", batch=8),
        "ONNX": run(export(format="onnx", simplify=False), threads=1),
        "OpenVINO": run(openvino, threads=1),
        "OpenVINO, torch on all cores": run(openvino),
        "OpenVINO, batch 8": run(export("eight.pt", format="openvino", batch=8, dynamic=True), 8, 1),
        "OpenVINO INT8": run(int8, threads=1),
    }


def prepare(library: Library, files: list[Path], *arguments: Any) -> list[Hashable]:
    _arrays.extend(cv2.imread(str(file)) for file in files)
    _contenders.update(library(*arguments))
    return list(_contenders)


def latencies(name: Hashable, seconds: float) -> list[float]:
    """Milliseconds for each frame, once warm."""
    detect, times, end = _contenders[name][0], [], time.perf_counter() + seconds
    while detect and (len(times) < 5 or time.perf_counter() < end):
        start = time.perf_counter()
        detect(_arrays[len(times) % len(_arrays)])
        times.append((time.perf_counter() - start) * 1000)
    return times[2:]


def throughput(name: Hashable, path: Path) -> list[float]:
    """Frames a second from a folder or a video to results, in a list that is empty where not supported."""
    start, detect = time.perf_counter(), _contenders[name][1]
    return [detect(path) / (time.perf_counter() - start)] if detect else []


def entered(stack: ExitStack, library: Library, *arguments: Any) -> list[Entry]:
    """A library's contenders, in a new process that lasts as long as `stack`. See `prepare`."""
    process = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
    return [(process, name) for name in process.submit(prepare, library, *arguments).result()]


def in_turns(entries: list[Entry], turns: int) -> list[list[float]]:
    """Each entry's `latencies`, from that many half seconds."""
    times: list[list[float]] = [[] for _ in entries]
    for _ in range(turns):
        for own, (process, name) in zip(times, entries, strict=True):
            time.sleep(0.1)  # lets the last one's threads stop spinning
            own += process.submit(latencies, name, 0.5).result()
    return times
