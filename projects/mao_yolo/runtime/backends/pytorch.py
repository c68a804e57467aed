"""The network in torch, on the CPU or a CUDA device."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import pairwise
from threading import Lock

import numpy as np
import torch
from torch import Tensor
from torchvision import ops

from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.engine.hardware import exact_float32, has_float16, pick_device
from mao_yolo.export.trace import fused
from mao_yolo.models import CanvasDetector
from mao_yolo.models.decoding import decode
from mao_yolo.runtime.backends.base import Backend, BackendOptions
from mao_yolo.runtime.forking import limit_forked_torch

_CAPTURE = Lock()
"""torch allows one CUDA graph capture at a time in a process."""
_NMS_BOXES = 20_000
"""About how many boxes one call suppresses. On a GPU its memory grows with their square."""


class TorchBackend(Backend):
    """Runs on the CPU. torch has one pool of threads for the whole process, which `threads` resizes."""

    name = "torch"

    def __init__(self, model: CanvasDetector, card: ModelCard, threads: int | None) -> None:
        if threads:
            torch.set_num_threads(threads)
        limit_forked_torch()
        self.card, self.threads = card, torch.get_num_threads()
        self._model, self._lock = fused(model), Lock()

    def run(self, canvas: np.ndarray, suppression: Suppression) -> Candidates:
        return self.run_many([canvas], suppression)[0]

    def run_many(self, canvases: Sequence[np.ndarray], suppression: Suppression) -> list[Candidates]:
        limit_forked_torch()
        batch = torch.from_numpy(np.stack(canvases))
        with self._lock, torch.inference_mode():
            return self._candidates(batch, suppression)

    def _candidates(self, batch: Tensor, suppression: Suppression) -> list[Candidates]:
        boxes, scores = self._model(self._model.data_preprocessor.normalise(batch))
        self._refuse_nan(best := scores.amax(2))
        images = zip(boxes, scores, best > suppression.score_thr, strict=True)
        return [(xyxy[keep].numpy(), score[keep].numpy()) for xyxy, score, keep in images]

    def _refuse_nan(self, scores: Tensor) -> None:
        """NaN passes no threshold, so it would look like an image without objects."""
        if scores.isnan().any():
            cause = "Try --no-half." if self.dtype == "float16" else "Its training may have diverged."
            raise UserError(f"{self.card.name} gives scores that are NaN in {self.dtype}. {cause}")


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
        self._graphs: dict[tuple[int, ...], tuple[torch.cuda.CUDAGraph, Tensor, Sequence[Tensor]]] = {}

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
        shape = (1 if count == 1 else max(count, self.batch_size), *batch.shape[1:])
        precision = torch.autocast("cuda", enabled=half, cache_enabled=False)
        with torch.cuda.device(self.device), precision, nullcontext() if half else exact_float32:
            if shape not in self._graphs:
                with _CAPTURE:
                    self._graphs[shape] = self._capture(shape)
            graph, canvases, feats = self._graphs[shape]
            canvases[:count].copy_(batch)
            graph.replay()
            boxes, scores = decode(self._model.bbox_head, [each[:count] for each in feats])
        self._refuse_nan(scores)
        return batched_nms(boxes, scores, suppression)


def torch_backend(model: CanvasDetector, card: ModelCard, options: BackendOptions) -> TorchBackend:
    """Return the backend for the device that the options name, or else for the best one."""
    if (device := pick_device(options.device)).type == "cpu":
        return TorchBackend(model, card, options.threads)
    half = has_float16(device) if options.half is None else options.half
    return CudaBackend(model, card, device, half)


def batched_nms(boxes: Tensor, scores: Tensor, suppression: Suppression) -> list[Candidates]:
    """Suppress boxes (B, N, 4) with scores (B, N, classes) on their device, and return each image's rest."""
    images, _, classes = scores.shape
    if suppression.multi_label:
        values, places = scores.flatten(1).topk(min(suppression.nms_pre, scores[0].numel()))
        rows, labels = places // classes, places % classes
    else:
        best, labels = scores.max(2)
        values, rows = best.topk(min(suppression.nms_pre, best.shape[1]))
        labels = labels.gather(1, rows)
    passing = values > suppression.score_thr
    image, rank = passing.nonzero(as_tuple=True)
    values, xyxy, label = values[image, rank], boxes[image, rows[image, rank]], labels[image, rank]
    # Offsets keep images and classes apart, in float64. torchvision's own `batched_nms` would loop over
    # them in Python once there are many boxes.
    apart = xyxy.double() + (image * classes + label)[:, None] * (boxes.max() - boxes.min() + 1).double()
    ends = np.cumsum(passing.sum(1).tolist())
    cuts = [0, *ends[:-1][np.diff(ends // _NMS_BOXES) > 0].tolist(), len(apart)]
    kept = torch.cat(
        [a + ops.nms(apart[a:b], values[a:b].double(), suppression.iou_thr) for a, b in pairwise(cuts)]
    )
    owners, kept_boxes, kept_values, class_ids = (
        x[kept].numpy(force=True) for x in (image, xyxy, values, label)
    )
    found = []
    for index in range(images):
        own = np.flatnonzero(owners == index)[: suppression.max_per_img]
        found.append((kept_boxes[own], (class_ids[own, None] == np.arange(classes)) * kept_values[own, None]))
    return found
