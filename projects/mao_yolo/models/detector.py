"""The one detector class: a backbone, a neck and a head on a fixed canvas."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import torch
from mmdet.models.detectors import BaseDetector
from mmdet.structures import DetDataSample
from mmengine import ConfigDict, DefaultScope
from mmengine.structures import InstanceData
from mmyolo.registry import MODELS
from torch import Tensor, nn

from mao_yolo.core.boxes import clip, per_corner
from mao_yolo.core.detections import Detections
from mao_yolo.core.suppression import Suppression
from mao_yolo.models.decoding import decode
from mao_yolo.models.ignore_regions import ignoring_regions
from mao_yolo.models.preprocessor import CanvasPreprocessor

_PROBE = 64


def _filled(cfg: Any, shared: dict[str, Callable[[], Any]]) -> Any:
    if not isinstance(cfg, dict):
        return cfg
    return ConfigDict(
        {k: shared[k]() if v is None and k in shared else _filled(v, shared) for k, v in cfg.items()}
    )


def _in_original_pixels(found: Detections, sample: DetDataSample) -> Detections:
    """Undo our `placement` of an image, or else the scaling and padding of a stock pipeline."""
    if "placement" in sample:
        return sample.placement.restore(found)
    top, _, left, _ = sample.get("pad_param", (0, 0, 0, 0))
    boxes = (found.boxes - per_corner((left, top))) / per_corner(sample.get("scale_factor", (1, 1)))
    if "ori_shape" in sample:
        boxes = clip(boxes, sample.ori_shape[1::-1])
    return replace(found, boxes=boxes.astype(np.float32))


# Also in mmengine's registry, because `DetInferencer` builds a model under mmdet's scope.
@MODELS.root.register_module()
@MODELS.register_module()
class CanvasDetector(BaseDetector):
    """A one-stage detector whose facts are each set once.

    Where a part's config has `num_classes`, `widen_factor` or `deepen_factor` as None, it gets the
    detector's. Where it has `in_channels` or `strides` as None, they are measured on the real feature
    maps of the parts before it.

    Args:
        num_classes: `resolve` sets it from the data.
        test_cfg: the fields of `Suppression`.
    """

    def __init__(
        self,
        backbone: dict[str, Any],
        neck: dict[str, Any],
        bbox_head: dict[str, Any],
        num_classes: int,
        widen_factor: float = 1.0,
        deepen_factor: float = 1.0,
        data_preprocessor: dict[str, Any] | None = None,
        train_cfg: dict[str, Any] | None = None,
        test_cfg: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(
            MODELS.build({"_scope_": "mmyolo", **(data_preprocessor or {"type": CanvasPreprocessor})})
        )
        self.suppression = Suppression(**(test_cfg or {}))

        def build(cfg: dict[str, Any], *before: nn.Module) -> Any:
            @cache
            @torch.no_grad()
            def feats() -> Sequence[Tensor]:
                return nn.Sequential(*before).eval()(torch.zeros(1, 3, _PROBE, _PROBE))

            shared = {
                "num_classes": lambda: num_classes,
                "widen_factor": lambda: widen_factor,
                "deepen_factor": lambda: deepen_factor,
                "in_channels": lambda: [x.shape[1] for x in feats()],
                "strides": lambda: [_PROBE // x.shape[2] for x in feats()],
            }
            with DefaultScope.overwrite_default_scope("mmyolo"):
                return MODELS.build(_filled(cfg, shared))

        self.backbone = build(backbone)
        self.neck = build(neck, self.backbone)
        self.bbox_head = build({**bbox_head, "train_cfg": train_cfg}, self.backbone, self.neck)
        self.train().to(memory_format=torch.channels_last)

    def _dump_init_info(self) -> None:
        """mmengine would print three lines for every parameter."""

    @property
    def strides(self) -> list[int]:
        """Of the predicted levels, from fine to coarse."""
        return sorted(stride[0] for stride in self.bbox_head.prior_generator.strides)

    def extract_feat(self, batch_inputs: Tensor) -> tuple[Tensor, ...]:
        return self.neck(self.backbone(batch_inputs))

    def _forward(self, batch_inputs: Tensor, batch_data_samples: Any = None) -> tuple[Tensor, Tensor]:
        """Every candidate's box and scores; see `decode`."""
        return decode(self.bbox_head, self.extract_feat(batch_inputs))

    def loss(self, batch_inputs: Tensor, batch_data_samples: list[DetDataSample]) -> dict[str, Any]:
        with ignoring_regions(self.bbox_head, batch_data_samples, batch_inputs.shape[2:]):
            return self.bbox_head.loss(self.extract_feat(batch_inputs), batch_data_samples)

    def candidates(self, batch_inputs: Tensor, score_thr: float) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each image's boxes and scores for `Suppression`. Those below the threshold stay on the device."""
        boxes, scores = self._forward(batch_inputs)
        passing = scores.amax(2) > score_thr
        return [
            (xyxy[keep].numpy(force=True), score[keep].numpy(force=True))
            for xyxy, score, keep in zip(boxes, scores, passing, strict=True)
        ]

    def predict(self, batch_inputs: Tensor, batch_data_samples: list[DetDataSample]) -> list[DetDataSample]:
        """Set each sample's `pred_instances`, in the original image's pixels."""
        sizes = [each.placement.canvas_wh if "placement" in each else None for each in batch_data_samples]
        for size in set(sizes):  # canvases that were padded to make a batch run at their own size
            own, (width, height) = [i for i, each in enumerate(sizes) if each == size], size or (None, None)
            inputs = batch_inputs[own, :, :height, :width].contiguous(memory_format=torch.channels_last)
            candidates = self.candidates(inputs, self.suppression.for_backend().score_thr)
            for sample, each in zip((batch_data_samples[i] for i in own), candidates, strict=True):
                found = _in_original_pixels(Detections(*self.suppression(*each), classes=()), sample)
                boxes, scores, labels = map(torch.from_numpy, (found.boxes, found.scores, found.class_ids))
                sample.pred_instances = InstanceData(bboxes=boxes, scores=scores, labels=labels)
        return batch_data_samples


def build_detector(cfg: dict[str, Any]) -> CanvasDetector:
    """Build a config's `model`, whatever registry scope the caller is in."""
    with DefaultScope.overwrite_default_scope("mmyolo"):
        return MODELS.build(ConfigDict(cfg))
