"""The evaluation core as an mmengine metric."""

from collections.abc import Sequence
from typing import Any

from mmengine.evaluator import BaseMetric

from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.core.mapping import CanvasMapping
from mao_yolo.data.cache import original_size
from mao_yolo.evaluation import Scores, evaluate


class ProtocolMetric(BaseMetric):
    """Scores in original pixels. On the first process, `scores` and `detections` keep the latest."""

    default_prefix = ""

    def __init__(self, split: Split, mapping: CanvasMapping, protocol: str) -> None:
        # "gpu" means through the process group, gloo's too, instead of through files in a shared folder.
        super().__init__(collect_device="gpu")
        self.split, self.mapping, self.protocol = split, mapping, protocol
        self.scores: Scores | None = None
        self.detections: list[Detections] = []

    def process(self, data_batch: dict[str, Any], data_samples: Sequence[dict[str, Any]]) -> None:
        for index, sample in zip(data_batch["indices"], data_samples, strict=True):
            boxes, scores, labels = (
                sample["pred_instances"][k].numpy() for k in ("bboxes", "scores", "labels")
            )
            found = Detections(boxes, scores, labels, self.split.classes)
            self.results.append(
                self.mapping.place(original_size(self.split.annotations[index])).restore(found)
            )

    def compute_metrics(self, results: list[Detections]) -> dict[str, float]:
        self.scores, self.detections = evaluate(self.split, results, self.protocol), list(results)
        return {"mAP50": self.scores.map50, "precision": self.scores.precision, "recall": self.scores.recall}
