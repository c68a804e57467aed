"""The pictures that a run trains on, by content, so that no score includes them."""

from contextlib import suppress
from typing import Any

import numpy as np
from mmengine import Config

from mao_yolo.compat.checkpoints import load_file
from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.data.fingerprints import find_same, fingerprint_annotations, stack, unpack


def earlier_data(cfg: Config) -> dict[str, Any]:
    """Return the `data` of the checkpoint that a config starts from, if that is one of a run of ours."""
    with suppress(UserError, OSError):
        content = load_file(str(cfg.get("load_from") or cfg.get("pretrained")))
        return data if isinstance(content, dict) and isinstance(data := content.get("data"), dict) else {}
    return {}


def trained_on(train: Split | None, earlier: dict[str, Any]) -> np.ndarray:
    """Return the fingerprints of a training split, and of all that the starting weights were trained on."""
    inherited = unpack(earlier["trained_on"]) if earlier.get("trained_on") else stack([])
    return np.unique(
        np.vstack([inherited, fingerprint_annotations(train.annotations) if train else stack([])]), axis=0
    )


def among(split: Split, fingerprints: np.ndarray) -> list[str]:
    """Return the ids of the split's images that have one of the fingerprints."""
    found = find_same(fingerprint_annotations(split.annotations), fingerprints)
    return [annotation.id for annotation, index in zip(split.annotations, found, strict=True) if index >= 0]
