"""The network in torch, on the CPU or a CUDA device."""

from collections.abc import Sequence
from threading import Lock

import numpy as np
import torch
from torch import Tensor
from torchvision import ops

from mao_yolo.core.card import ModelCard
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.engine.hardware import pick_device
from mao_yolo.export.trace import fused
from mao_yolo.models import CanvasDetector
from mao_yolo.models.decoding import decode
from mao_yolo.runtime.backends.base import Backend, BackendOptions


class TorchBackend(Backend):
    """Runs on the CPU. torch has one pool of threads for the whole process, which `threads` resizes."""

    name = "torch"

    def __init__(self, model: CanvasDetector, card: ModelCard, threads: int | None) -> None:
        if threads:
            torch.set_num_threads(threads)
        self.card, self.threads = card, torch.get_num_threads()
        self._model, self._lock = fused(model), Lock()

    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        return self.run_many([canvas], suppression)[0]

    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        batch = torch.from_numpy(np.stack(canvases))
        with self._lock, torch.inference_mode():
            return self._candidates(batch, suppression)

    def _candidates(self, batch: Tensor, suppression: Suppression) -> list[Candidates]:
        return self._model.candidates(self._model.data_preprocessor.normalise(batch), suppression.score_thr)


class CudaBackend(TorchBackend):
    """Replays the backbone and neck as one CUDA graph, and suppresses a whole batch on the device."""

    batch_size = 16

    def __init__(self, model: CanvasDetector, card: ModelCard, device: torch.device, half: bool) -> None:
        super().__init__(model, card, None)
        self.device, self.dtype = str(device), "float16" if half else "float32"
        self._model.to(device)
        if half:  # the head keeps its anchors, and decodes, in float32
            self._model.backbone.half()
            self._model.neck.half()
        self._graphs: dict[int, tuple[torch.cuda.CUDAGraph, Tensor, Sequence[Tensor]]] = {}

    def _features(self, canvases: Tensor) -> Sequence[Tensor]:
        inputs = self._model.data_preprocessor.normalise(canvases)
        return self._model.extract_feat(inputs.to(getattr(torch, self.dtype)))

    def _capture(self, shape: Sequence[int]) -> tuple[torch.cuda.CUDAGraph, Tensor, Sequence[Tensor]]:
        """Return a CUDA graph, the tensor that it reads and those that it writes."""
        canvases, side = torch.zeros(shape, dtype=torch.uint8, device=self.device), torch.cuda.Stream()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):  # cuDNN chooses its kernels in the first runs, which cannot be recorded
            for _ in range(3):
                self._features(canvases)
        torch.cuda.current_stream().wait_stream(side)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=side, capture_error_mode="thread_local"):
            feats = self._features(canvases)
        return graph, canvases, feats

    def _candidates(self, batch: Tensor, suppression: Suppression) -> list[Candidates]:
        count, half = len(batch), self.dtype == "float16"
        size = 1 if count == 1 else max(count, self.batch_size)
        with torch.cuda.device(self.device), torch.autocast("cuda", enabled=half, cache_enabled=False):
            if size not in self._graphs:
                self._graphs[size] = self._capture((size, *batch.shape[1:]))
            graph, canvases, feats = self._graphs[size]
            canvases[:count].copy_(batch)
            graph.replay()
            boxes, scores = decode(self._model.bbox_head, [each[:count] for each in feats])
        return batched_nms(boxes, scores, suppression)


def torch_backend(model: CanvasDetector, card: ModelCard, options: BackendOptions) -> TorchBackend:
    """Return the backend for the device that the options name, or else for the best one."""
    if (device := pick_device(options.device)).type == "cpu":
        return TorchBackend(model, card, options.threads)
    return CudaBackend(model, card, device, options.half is not False)


def batched_nms(boxes: Tensor, scores: Tensor, suppression: Suppression) -> list[Candidates]:
    """Suppress boxes (B, N, 4) with scores (B, N, classes) on their device, and return each image's rest."""
    images, _, classes = scores.shape
    if not suppression.multi_label:
        scores = torch.zeros_like(scores).scatter_(2, *scores.max(2, keepdim=True)[::-1])
    values, places = scores.flatten(1).topk(min(suppression.nms_pre, scores[0].numel()))
    image, rank = (values > suppression.score_thr).nonzero(as_tuple=True)
    values, row, label = values[image, rank], places[image, rank] // classes, places[image, rank] % classes
    xyxy = boxes[image, row]
    # In float64, because torchvision keeps the groups apart by adding large offsets.
    kept = ops.batched_nms(xyxy.double(), values.double(), image * classes + label, suppression.iou_thr)
    owners, kept_boxes, kept_values, labels = (
        x[kept].numpy(force=True) for x in (image, xyxy, values, label)
    )
    found = []
    for index in range(images):
        own = np.flatnonzero(owners == index)[: suppression.max_per_img]
        found.append((kept_boxes[own], (labels[own, None] == np.arange(classes)) * kept_values[own, None]))
    return found
