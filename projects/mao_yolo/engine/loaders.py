"""The sampler and the collate function of the training loader."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import torch
from mmengine import MessageHub
from mmengine.dataset import DefaultSampler, pseudo_collate
from mmengine.registry import DATA_SAMPLERS, FUNCTIONS


class Draw(int):
    """An image's index, with what else its sample depends on. To any other data set it is a plain index."""

    seed: int
    epoch: int
    progress: float
    """The share of the run's epochs that are over."""

    @classmethod
    def of(cls, index: int, seed: int, epoch: int, epochs: int | None = None) -> Self:
        """The number of `epochs` is by default that of the current run."""
        epochs = epochs or MessageHub.get_current_instance().get_info("max_epochs")
        draw = cls(index)
        draw.seed, draw.epoch, draw.progress = seed, epoch, epoch / epochs if epochs else 0
        return draw

    @classmethod
    def unseeded(cls, index: int) -> Self:
        """For a stock sampler's index: the sample follows the global random stream, as stock ones do."""
        return cls.of(index, random.getrandbits(32), MessageHub.get_current_instance().get_info("epoch", 0))


@DATA_SAMPLERS.register_module()
class EpochSampler(DefaultSampler):
    """mmengine's sampler. Each index carries the seed and the epoch, so that persistent workers know them."""

    def __iter__(self) -> Iterator[Draw]:
        return (Draw.of(index, self.seed, self.epoch) for index in super().__iter__())


@FUNCTIONS.register_module()
def canvas_collate(samples: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Join `PackCanvas`'s samples into a few tensors for `CanvasPreprocessor`. Stock samples stay a list."""
    if "canvas" not in samples[0]:
        return pseudo_collate(samples)
    return {
        "canvases": torch.from_numpy(np.stack([sample["canvas"] for sample in samples])),
        "objects": torch.from_numpy(np.concatenate([sample["objects"] for sample in samples])),
        "counts": [len(sample["objects"]) for sample in samples],
        "ignored": torch.from_numpy(np.concatenate([sample["ignored"] for sample in samples])),
        "ignored_counts": [len(sample["ignored"]) for sample in samples],
    }
