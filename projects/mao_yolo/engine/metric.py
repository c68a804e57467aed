"""The evaluation core as an mmengine metric."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mmengine.evaluator import BaseMetric, Evaluator
from mmengine.registry import METRICS

from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation import ScoredSplit


@METRICS.register_module()
class ProtocolMetric(BaseMetric):
    """Scores any detector's `pred_instances` against the labels of a `LabelledDataset`.

    After an evaluation, the first process has every image's `detections`, and the scores in `scored`.

    Args:
        protocol: by default `data.protocol`, or else the data's own.
        trained_on: the ids of images to leave out, since training has the same pictures. `resolve` sets it.
        prefix: put before the names `mAP`, `mAP50`, `precision` and `recall`.
    """

    default_prefix = ""

    def __init__(
        self, protocol: str | None = None, trained_on: Sequence[str] = (), prefix: str | None = None
    ) -> None:
        # "gpu" means through the process group, gloo's too, instead of through files in a shared folder.
        super().__init__(collect_device="gpu", prefix=prefix)
        self._protocol, self._trained_on = protocol, set(trained_on or ())
        self.detections: list[Detections] = []
        self.scored: ScoredSplit | None = None

    @property
    def protocol(self) -> str:
        return self._protocol or self.dataset_meta["protocol"]

    def process(self, data_batch: Any, data_samples: Sequence[dict[str, Any]]) -> None:
        if "split" not in self.dataset_meta:
            raise UserError(
                "ProtocolMetric needs a LabelledDataset or CanvasDataset with test_mode=True. "
                "For a stock data set, choose a stock metric."
            )
        for sample in data_samples:
            found = (
                sample["pred_instances"][key].numpy(force=True) for key in ("bboxes", "scores", "labels")
            )
            boxes, scores, labels = found
            self.results.append(
                (sample["img_id"], Detections(boxes, scores, labels, self.dataset_meta["classes"]))
            )

    def compute_metrics(self, results: list[tuple[int, Detections]]) -> dict[str, float]:
        found, whole = dict(results), self.dataset_meta["split"]
        split = replace(whole, annotations=[whole.annotations[position] for position in sorted(found)])
        self.detections = [found[position] for position in sorted(found)]
        seen = [each.id for each in split.annotations if each.id in self._trained_on]
        self.scored = ScoredSplit.of(split, self.detections, self.protocol, seen)
        scores = self.scored.scores
        return {
            "mAP": scores.map or 0,
            "mAP50": scores.map50,
            "precision": scores.precision,
            "recall": scores.recall,
        }


def protocol_metric(evaluator: Evaluator) -> ProtocolMetric | None:
    return next((metric for metric in evaluator.metrics if isinstance(metric, ProtocolMetric)), None)
