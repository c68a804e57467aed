"""A config's `data`, and the labelled folder that it names."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any, Self

from mao_yolo.core.annotations import Split
from mao_yolo.core.card import DataSource
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.data import Dataset, open_dataset
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.engine.config import plain
from mao_yolo.reports.history import read_run_file

SplitIds = dict[str, list[str]]
"""The image ids of each split."""


@dataclass(frozen=True)
class DataOptions:
    """A config's `data`. What is None follows from the folder."""

    root: str
    images: str | None = None
    preset: str | None = None
    class_map: dict[str, str | None] | None = None
    unlabelled: Unlabelled | None = None
    ignored: str = "skip"
    """`skip` gives difficult and crowd boxes and DontCare regions no loss. `background` trains on them."""
    train_split: str | None = None
    val_split: str | None = None
    protocol: str | None = None
    cache_gb: float = 1.5
    """The most memory that one process spends on decoded images."""
    made_split: SplitIds | str | None = None
    """For a folder without splits: the ones that `resolve` made, or the run's `split.json` that has them."""
    shuffle_splits: bool = False
    """Whether to exchange the splits' images at random, without regard to drives. It shows what leaks do."""

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Self:
        for key in data.keys() - (known := {field.name for field in fields(cls)}):
            raise unknown("key under `data`", key, known)
        if not data.get("root"):
            raise UserError("The config names no data. Add --data DIR, or set data.root.")
        if data.get("ignored", "skip") not in (choices := ("skip", "background")):
            raise unknown("value for data.ignored", data["ignored"], choices)
        return cls(**plain(data))

    def open(self, extend_split: bool = False) -> Dataset:
        """List the folder. With `extend_split`, images that `made_split` lacks are added to its splits."""
        made = self.made_split
        dataset = open_dataset(
            Path(self.root),
            images=Path(self.images) if self.images else None,
            class_map=self.class_map,
            preset=self.preset,
            saved_split=read_run_file(Path(made))["splits"] if isinstance(made, str) else made,
            extend_split=extend_split,
            unlabelled=self.unlabelled,
        )
        dataset.protocol = self.protocol or dataset.protocol
        if self.shuffle_splits:
            _shuffle_splits(dataset)
        return dataset

    def split(self, dataset: Dataset, name: str) -> Split:
        """Read a split. `train`, `val` and `test` mean the splits with those roles, whatever their names."""
        roles = {
            "train": self.train_split or dataset.train_split,
            "val": self.val_split or dataset.val_split,
            "test": dataset.test_split,
        }
        return dataset.split(roles.get(name, name))

    def source(self, dataset: Dataset) -> DataSource:
        """Return what a checkpoint must remember to be scored on the same terms."""
        root, images = (path and str(Path(path).resolve()) for path in (self.root, self.images))
        return DataSource(
            root,
            images,
            dataset.preset,
            self.class_map,
            dataset.protocol,
            dataset.made_split,
            train_split=self.train_split,
            unlabelled=self.unlabelled,
        )


def _shuffle_splits(dataset: Dataset) -> None:
    """Each split keeps its size. The result is the same for every seed of training."""
    names, splits = (
        dict.fromkeys((dataset.train_split, dataset.val_split, dataset.test_split)),
        dataset.plan.splits,
    )
    pool = sorted((sample for name in names for sample in splits[name]), key=lambda sample: sample.key)
    drawn = iter(random.Random(0).sample(pool, len(pool)))
    splits.update({name: list(islice(drawn, len(splits[name]))) for name in names})
