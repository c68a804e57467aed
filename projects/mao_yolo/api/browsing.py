"""Draws training samples as the network would get them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np

from mao_yolo.api._outputs import output_path
from mao_yolo.core.arguments import as_count
from mao_yolo.core.boxes import Size
from mao_yolo.core.drawing import draw_boxes, grid
from mao_yolo.core.files import StrPath
from mao_yolo.core.images import write_image
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.engine.options import config_overrides
from mao_yolo.engine.resolve import resolve
from mao_yolo.engine.samples import training_samples

_SHEET_WIDTH = 1920


@dataclass(frozen=True)
class BrowseResult:
    picture: np.ndarray = field(repr=False)
    """The samples side by side, in BGR."""
    images: list[str]
    """The name of each sample's own image."""
    out: Path | None
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        return {"out": self.out and str(self.out), "images": self.images, "notes": self.notes}


def browse(
    config: StrPath,
    *,
    data: StrPath | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
    size: Size | int | Literal["auto"] | None = None,
    seed: int | None = None,
    cfg_options: Mapping[str, Any] | None = None,
    count: int = 12,
    epoch: int = 1,
    save: bool = False,
    out: StrPath | None = None,
    overwrite: bool = False,
) -> BrowseResult:
    """Draw `count` augmented samples of an epoch with their boxes. The other arguments are `train`'s.

    The picture is written only to `out`, or with `save` to a new `samples.png`.
    """
    count, epoch = as_count("count", count), as_count("epoch", epoch)
    path = output_path(out, "samples.png", overwrite=overwrite) if out or save else None
    overrides = config_overrides(
        data=data,
        images=images,
        class_map=class_map,
        unlabelled=unlabelled,
        size=size,
        seed=seed,
        cfg_options=cfg_options,
    )
    resolved = resolve(config, overrides)
    samples = training_samples(resolved.cfg, count, epoch - 1)
    pictures = [draw_boxes(each.image, each.boxes, each.names, each.class_ids) for each in samples]
    names = [each.source for each in samples]
    sheet = grid(pictures, max(_SHEET_WIDTH // pictures[0].shape[1], 1), names)
    if path:
        write_image(path, sheet)
    return BrowseResult(sheet, names, path, resolved.notes)
