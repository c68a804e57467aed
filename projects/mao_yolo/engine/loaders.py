"""The one dataset class, and the loaders around it."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from mmengine.dataset import DefaultSampler
from torch.utils.data import DataLoader, Dataset

from mao_yolo.core.annotations import Split
from mao_yolo.core.mapping import CanvasMapping, Focus
from mao_yolo.data.augment import Augmentation, Tile, cut
from mao_yolo.data.cache import ImageCache, original_size
from mao_yolo.data.grafts import Grafts

Sample = tuple[int, np.ndarray, np.ndarray]


class CanvasDataset(Dataset):
    """A split on the canvas, indexed by (epoch, image); a sample is the index, canvas and objects.

    A sample depends on the seed, the epoch and the image alone. So a run is the same with any number of
    workers, and after being resumed.
    """

    def __init__(
        self,
        split: Split,
        mapping: CanvasMapping,
        augment: Augmentation | None = None,
        epochs: int = 1,
        seed: int = 0,
    ) -> None:
        self.split, self.mapping, self.augment, self.epochs, self.seed = split, mapping, augment, epochs, seed
        self.images = ImageCache(split, mapping)
        self._grafts = Grafts(split, self.images) if augment and augment.grafts else None
        self.unbent_images = None
        if augment and augment.unbent and isinstance(mapping, Focus):
            self.unbent_images = ImageCache(split, mapping.unwarped())
        self.metainfo = {"classes": split.classes}

    def __len__(self) -> int:
        return len(self.split)

    def __getitem__(self, key: tuple[int, int]) -> Sample:
        epoch, index = key
        if self.augment is None:
            canvas = self.mapping.place(original_size(self.split.annotations[index])).pad(self.images[index])
            return index, canvas, np.zeros((0, 5), np.float32)
        rng = np.random.default_rng([self.seed, epoch, index])
        chosen = [index, *rng.integers(len(self), size=3).tolist()]
        return index, *self.augment(
            lambda i: self._tile(chosen[i], rng), self.mapping.canvas_wh, epoch / self.epochs, rng
        )

    def _tile(self, index: int, rng: np.random.Generator) -> Tile:
        assert self.augment
        if self.unbent_images and rng.random() < self.augment.unbent:
            tile, height = self.unbent_images.tile(index), self.mapping.canvas_wh[1]
            top = int(rng.integers(max(tile.size_wh[1] - height, 0) + 1))
            return cut(tile, tile.size_wh, (0, top, tile.size_wh[0], top + height))
        tile = self.images.tile(index)
        return self._grafts(tile, self.augment.grafts, rng) if self._grafts else tile


class _EpochSampler(DefaultSampler):
    """Sends the epoch with each index, because workers that persist never see the sampler change."""

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return ((self.epoch, index) for index in super().__iter__())


def collate(samples: Sequence[Sample]) -> dict[str, Any]:
    """The batch that `CanvasPreprocessor` takes."""
    indices, canvases, objects = zip(*samples, strict=True)
    return {
        "indices": list(indices),
        "canvases": torch.from_numpy(np.stack(canvases)),
        "objects": torch.from_numpy(np.concatenate(objects)),
        "counts": [len(rows) for rows in objects],
    }


def build_loader(
    dataset: CanvasDataset, device: torch.device, batch_size: int, num_workers: int
) -> DataLoader:
    """Shuffles an augmented set, and leaves out its last, short batch, which would upset batch norm."""
    training = dataset.augment is not None
    sampler = _EpochSampler(dataset, shuffle=training, seed=dataset.seed)
    return DataLoader(
        dataset,
        batch_size,
        sampler=sampler,
        collate_fn=collate,
        drop_last=training and len(sampler) > batch_size,
        pin_memory=device.type == "cuda",
        num_workers=num_workers,
        persistent_workers=num_workers > 0,
        multiprocessing_context="fork" if num_workers and sys.platform == "linux" else None,
    )
