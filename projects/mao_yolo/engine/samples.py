"""A few samples or batches of a resolved config's training set, without a run."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from mmengine import Config, DefaultScope
from mmengine.registry import DATASETS

from mao_yolo.engine import transforms  # noqa: F401
from mao_yolo.engine.config import config_errors, parts
from mao_yolo.engine.loaders import Draw


class TrainingSample(NamedTuple):
    source: str
    """The name of its own image, without those that were mixed in."""
    image: np.ndarray
    """(H, W, 3) uint8 BGR."""
    boxes: np.ndarray
    class_ids: np.ndarray
    names: list[str]


def training_set(cfg: Config) -> Any:
    """Build the training set without filling its cache, so that only the images that are used are read."""
    settings = cfg.train_dataloader.dataset.to_dict()
    for dataset in parts(settings, "CanvasDataset"):
        dataset["cache_gb"], dataset["check_images"] = 0, False
    with config_errors("train_dataloader"), DefaultScope.overwrite_default_scope(cfg.get("default_scope")):
        return DATASETS.build(settings)


def _unpacked(sample: dict[str, Any]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    if "canvas" in sample:
        return sample["canvas"], sample["objects"][:, 1:], sample["objects"][:, 0].astype(int)
    objects, image = sample["data_samples"].gt_instances, sample["inputs"].permute(1, 2, 0).numpy()
    return np.ascontiguousarray(image, np.uint8), objects.bboxes.numpy(), objects.labels.numpy()


def training_samples(cfg: Config, count: int, epoch: int) -> list[TrainingSample]:
    """Return samples of an epoch, counted from 0. Those of our data set are the ones that a run would get."""
    return samples_of(training_set(cfg), cfg, count, epoch)


def samples_of(dataset: Any, cfg: Config, count: int, epoch: int) -> list[TrainingSample]:
    """Return them from the config's training set, which has been built already."""
    seed, samples = cfg.randomness.get("seed") or 0, []
    classes = dataset.metainfo["classes"]
    for index in np.random.default_rng(seed).permutation(len(dataset))[:count].tolist():
        image, boxes, class_ids = _unpacked(
            dataset[Draw.of(index, seed, epoch, cfg.train_cfg.get("max_epochs"))]
        )
        source = Path(dataset.get_data_info(index)["img_path"]).stem
        samples.append(TrainingSample(source, image, boxes, class_ids, [classes[i] for i in class_ids]))
    return samples
