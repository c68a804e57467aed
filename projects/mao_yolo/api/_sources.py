"""Finds the labels to score against, and scores a source of detections: result files or a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from mao_yolo.core.annotations import Split
from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Notes
from mao_yolo.data import Dataset, open_dataset
from mao_yolo.data.presets import PRESETS
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.evaluation.results import read_results, result_files

if TYPE_CHECKING:
    from mao_yolo.runtime.training_images import TrainingImages


def _path(given: StrPath | None) -> Path | None:
    return None if given is None else Path(given)


@dataclass(frozen=True)
class DataChoice:
    """The caller's choice of labelled data. What is None follows from the model, or else from the data."""

    data: StrPath | None = None
    images: StrPath | None = None
    class_map: Mapping[str, str | None] | None = None
    split: str | None = None
    protocol: str | None = None
    unlabelled: Unlabelled | None = None
    val_split: str | None = None
    """A config's validation split, which is scored where the data has no separate test split."""

    def named_split(self, dataset: Dataset) -> str | None:
        """The split that the caller or their config has named, if any."""
        return self.split or (self.val_split if dataset.test_split == dataset.val_split else None)

    def split_of(self, dataset: Dataset) -> Split:
        return dataset.split(self.named_split(dataset) or dataset.test_split)


def labels_for(card: ModelCard, choice: DataChoice, notes: Notes) -> tuple[Split, str, "TrainingImages"]:
    """The split to score a model on, labelled with its classes; the protocol; and the images to leave out."""
    from mao_yolo.runtime.scoring import dataset_for
    from mao_yolo.runtime.training_images import to_leave_out

    dataset = dataset_for(
        card, _path(choice.data), _path(choice.images), dict(choice.class_map or {}), choice.unlabelled
    )
    split = choice.split_of(dataset)
    notes.add(dataset.problems)
    return (
        split,
        choice.protocol or dataset.protocol,
        to_leave_out(card.data, dataset, choice.named_split(dataset)),
    )


def _positions(split: Split, ids: Sequence[str]) -> list[int]:
    """Where the named images are in the split. No names stand for all images."""
    places = {annotation.id: place for place, annotation in enumerate(split.annotations)}
    for name in ids:
        if name not in places:
            raise UserError(
                f'The split "{split.name}" has no image "{name}"; its first is {split.annotations[0].id}.'
            )
    return [places[name] for name in dict.fromkeys(ids)] or list(range(len(split)))


def _subset(split: Split, positions: Sequence[int]) -> Split:
    return replace(split, annotations=[split.annotations[position] for position in positions])


def score_files(path: Path, choice: DataChoice, notes: Notes, ids: Sequence[str] = ()) -> ScoredSplit:
    """Scores result files, whose classes are merged as the labels' are. No image is decoded."""
    if choice.data is None:
        raise UserError(f"{path} holds result files. Add --data with the labels to score them against.")
    class_map = dict(choice.class_map or {})
    preset = "kitti3" if choice.protocol == "kitti" else None
    dataset = open_dataset(
        Path(choice.data),
        images=_path(choice.images),
        class_map=class_map,
        preset=preset,
        labels_only=True,
        unlabelled=choice.unlabelled,
    )
    split = choice.split_of(dataset)
    # A class that --class-map names and no label has may be one in the results.
    notes.add(problem for problem in dataset.problems if problem.kind != "class-map")
    if split.name == "all" and not choice.split:
        notes.add(
            "The folder has no split, so all images count. For a model trained on it, add --split test."
        )
    samples = list(dict.fromkeys(dataset.plan.splits[split.name]))
    for annotation, sample in zip(split.annotations, samples, strict=True):
        annotation.image = sample.image
    class_map = {**(PRESETS[dataset.preset].class_map if dataset.preset else {}), **class_map}
    stated = dataset.source.category_ids.get(samples[0].labels, {})
    categories = {number: name for name, number in stated.items()}
    detections = read_results(
        path,
        split,
        class_map=class_map,
        categories=categories,
        class_numbers=dataset.source.class_numbers,
        notify=notes.add,
    )
    kept = _positions(split, ids)
    protocol = choice.protocol or dataset.protocol
    return ScoredSplit.of(_subset(split, kept), [detections[position] for position in kept], protocol)


def score_source(
    path: Path,
    choice: DataChoice,
    notes: Notes,
    *,
    device: str | None,
    config: StrPath | None,
    ids: Sequence[str] = (),
) -> ScoredSplit:
    """Scores result files or a model, on the whole split or on the images named in `ids`."""
    if not path.exists():
        raise UserError(f"{path}: no such model or result files.")
    holds_model = any(file.suffix in (".pth", ".onnx", ".xml") for file in path.glob("*"))
    if result_files(path) and not holds_model:
        return score_files(path, choice, notes, ids)

    from mao_yolo.runtime.detector import Detector
    from mao_yolo.runtime.scoring import score_model

    detector = Detector(path, device, config=config, half=False, notify=notes.add)
    split, protocol, trained = labels_for(detector.card, choice, notes)
    return score_model(detector, _subset(split, _positions(split, ids)), protocol, trained)
