"""Scores any model on labelled data."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.card import ModelCard
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.progress import progress_bar
from mao_yolo.data import Dataset, open_dataset
from mao_yolo.data.fingerprints import fingerprint
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.evaluation import ScoredSplit, check_protocol
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.training_images import TrainingImages


def dataset_for(
    card: ModelCard,
    data: Path | None,
    images: Path | None = None,
    class_map: dict[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
) -> Dataset:
    """Opens `data`, by default the model's own, with the preset, class map and splits of its training."""
    own = card.data
    if data is None:
        if own.root is None:
            raise UserError("This model does not say where its data lies. Add --data DIR.")
        if not Path(own.root).exists():
            raise UserError(f"The model was trained on {own.root}, which is not there. Add --data DIR.")
        data = Path(own.root)
    # An export has no root, so its choice holds for the data that it is given.
    is_own = data.resolve() == Path(own.root) if own.root else None
    if images is None and own.images and is_own:
        images = Path(own.images)
    dataset = open_dataset(
        data,
        images=images,
        class_map={**(own.class_map or {}), **(class_map or {})},
        classes=card.classes,
        preset=own.preset,
        saved_split=own.made_split,
        unlabelled=unlabelled or (None if is_own is False else own.unlabelled),
    )
    if own.protocol and dataset.preset == own.preset:
        dataset.protocol = own.protocol
    return dataset


Detected = tuple[Detections, np.ndarray | None]
"""An image's detections, and its fingerprint if that was asked for."""


def for_split(detector: Detector, split: Split) -> Detector:
    """Return the detector as it runs on a split. A model's own data keeps the canvas of its validation."""
    own = detector.card.data.images or detector.card.data.root
    first = next((each.image for each in split.annotations if each.image), None)
    is_own = own and first and first.resolve().is_relative_to(own)
    return detector.for_images([] if is_own else [a.size_wh for a in split.annotations if a.size_wh])


def detect_split(detector: Detector, split: Split, fingerprints: bool = False) -> list[Detected]:
    """Detects in each image, down to the low score threshold that AP needs."""
    files = [each.image for each in split.annotations if each.image]
    most = max((len(each.boxes) for each in split.annotations), default=0)
    detector = for_split(detector, split)
    results = detector.stream(files, detector.card.suppression.for_objects(most))
    return [
        (found, fingerprint(frame.full()) if fingerprints else None)
        for frame, found in progress_bar(results, "Detecting", len(files))
    ]


def score_model(
    detector: Detector,
    split: Split,
    protocol: str,
    trained: TrainingImages | None = None,
    detect: Callable[[Detector, Split, bool], list[Detected]] = detect_split,
) -> ScoredSplit:
    """Runs a model on a split that is labelled with its classes, and scores it under the protocol.

    A protocol that cannot score the split is refused before the first image is read.

    Args:
        trained: the images to leave out; by default those whose fingerprints the model has.
        detect: a distributed test passes one that shares the images among its processes.
    """
    check_protocol(split, protocol)
    trained = trained or TrainingImages.of(detector.card.data)
    detections, fingerprints = zip(*detect(detector, split, len(trained.fingerprints) > 0), strict=True)
    return ScoredSplit.of(split, list(detections), protocol, trained.among(split, fingerprints))
