"""Scores any model on labelled data."""

from collections.abc import Callable
from pathlib import Path

from mao_yolo.core.annotations import Split
from mao_yolo.core.card import ModelCard
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.progress import progress_bar
from mao_yolo.data import Dataset, open_dataset
from mao_yolo.evaluation import ScoredSplit, check_protocol
from mao_yolo.runtime.detector import Detector


def dataset_for(
    card: ModelCard,
    data: Path | None,
    images: Path | None = None,
    class_map: dict[str, str | None] | None = None,
) -> Dataset:
    """Opens `data`, by default the model's own, with the preset, class map and splits of its training."""
    own = card.data
    if data is None:
        if own.root is None:
            raise UserError("This model does not say where its data lies. Add --data DIR.")
        if not Path(own.root).exists():
            raise UserError(f"The model was trained on {own.root}, which is not there. Add --data DIR.")
        data = Path(own.root)
    if images is None and own.images and own.root and data.resolve() == Path(own.root):
        images = Path(own.images)
    dataset = open_dataset(
        data,
        images=images,
        class_map={**(own.class_map or {}), **(class_map or {})},
        classes=card.classes,
        preset=own.preset,
        saved_split=own.made_split,
    )
    if own.protocol and dataset.preset == own.preset:
        dataset.protocol = own.protocol
    return dataset


def detect_split(detector: Detector, split: Split) -> list[Detections]:
    """Returns each image's detections, down to the low score threshold that AP needs."""
    files = [each.image for each in split.annotations if each.image]
    most = max((len(each.boxes) for each in split.annotations), default=0)
    results = detector.stream(files, detector.card.suppression.for_objects(most))
    return [found for _, found in progress_bar(results, "Detecting", len(files))]


def score_model(
    detector: Detector,
    split: Split,
    protocol: str,
    detect: Callable[[Detector, Split], list[Detections]] = detect_split,
) -> ScoredSplit:
    """Runs a model on a split that is labelled with its classes, and scores it under the protocol.

    A protocol that cannot score the split is refused before the first image is read. A distributed test
    passes a `detect` that shares the images among its processes.
    """
    check_protocol(split, protocol)
    return ScoredSplit.of(split, detect(detector, split), protocol)
