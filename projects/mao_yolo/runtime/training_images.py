"""Tells which images a model was trained on, so that no score includes them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from mao_yolo.core.annotations import Split
from mao_yolo.core.card import DataSource
from mao_yolo.core.errors import UserError
from mao_yolo.data import Dataset, open_dataset
from mao_yolo.data.fingerprints import find_same, fingerprint_files, stack, unpack, with_objects


@dataclass(frozen=True)
class TrainingImages:
    """The images that a model was trained on, by their content or, for an older model, by their files."""

    fingerprints: np.ndarray = field(default_factory=lambda: stack([]))
    files: frozenset[Path | None] = frozenset()

    @classmethod
    def of(cls, source: DataSource, dataset: Dataset | None = None) -> Self:
        """Takes what a model knows. One that stores no fingerprints is looked up in the `dataset` at hand."""
        if source.trained_on is not None:
            return cls(unpack(source.trained_on))
        if dataset is None:
            return cls()
        if source.root and (root := Path(source.root)).exists():
            if dataset.source.root.resolve() == (root if root.is_dir() else root.parent):
                return cls(files=frozenset(_training_files(source, dataset)))
            with suppress(UserError):
                own = open_dataset(root, images=source.images, class_map=source.class_map)
                return cls(fingerprint_files(_training_files(source, own)))
        # Names such as 000001 recur in unrelated data, so they count only in a folder that has most of them.
        names = {key for keys in (source.made_split or {}).values() for key in keys}
        if 2 * len(names & {sample.key for sample in dataset.source.samples}) > len(names):
            return cls(files=frozenset(_training_files(source, dataset)))
        return cls()

    def among(self, split: Split, fingerprints: Sequence[np.ndarray | None]) -> list[str]:
        """The ids of the split's images that were trained on, given each image's fingerprint."""
        marked = with_objects(stack(fingerprints), (each.boxes for each in split.annotations))
        copies = find_same(marked, self.fingerprints) >= 0
        pairs = zip(split.annotations, copies, strict=True)
        return [each.id for each, is_copy in pairs if is_copy or each.image in self.files]


def _training_files(source: DataSource, dataset: Dataset) -> list[Path | None]:
    """The split that training made counts, also if the folder has been split in another way since."""
    if source.made_split:
        keys = set(source.made_split.get("train", ()))
        return [sample.image for sample in dataset.source.samples if sample.key in keys]
    return [sample.image for sample in dataset.plan.splits[dataset.train_split]]


def to_leave_out(source: DataSource, dataset: Dataset, asked_for: str | None) -> TrainingImages:
    """A model's training images, or none if the user has asked for a training split by its name."""
    is_training = asked_for in {dataset.train_split, source.train_split, "train", "trainval"} - {None}
    return TrainingImages() if is_training else TrainingImages.of(source, dataset)
