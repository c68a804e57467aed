"""Draws heat maps of a checkpoint's attention blocks and feature levels over an image."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.api._outputs import output_path
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import ImageLike, to_bgr, write_image
from mao_yolo.core.model_files import model_kind
from mao_yolo.reports.attention import heat_sheet
from mao_yolo.runtime.checkpoints import import_custom_parts, load_checkpoint


@dataclass(frozen=True)
class AttentionMaps:
    """What `attention` computed and drew."""

    maps: dict[str, np.ndarray]
    """Each block's gain and each level's feature strength by name, as (h, w) arrays that span the canvas."""
    picture: np.ndarray
    """A BGR sheet of the canvas and of each map laid over it."""
    out: Path | None
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        return {"out": str(self.out) if self.out else None, "maps": list(self.maps)}


def attention(
    checkpoint: str | os.PathLike[str],
    image: ImageLike,
    *,
    config: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
) -> AttentionMaps:
    """Show where a model looks in an image. The picture is returned, and written only if there is an `out`.

    Args:
        image: a path, a BGR array, a PIL image or encoded bytes.
        config: the model's config, if it has parts of your own. It is loaded only for its imports.
        overwrite: replace the file at `out`.
    """
    path = output_path(out, Path(out), overwrite=overwrite) if out else None
    if model_kind(Path(checkpoint)) != "checkpoint":
        raise UserError(f"{checkpoint} is an export. Attention maps need the checkpoint that it came from.")
    pixels = to_bgr(image)
    if config is not None:
        import_custom_parts(config)
    model, card = load_checkpoint(Path(checkpoint))

    from mao_yolo.models.heat import heat_maps  # only now: `load_checkpoint` explains it if torch is missing

    canvas = card.mapping.draw(pixels)
    maps = heat_maps(model, canvas)
    picture = heat_sheet(canvas, maps)
    if path:
        write_image(path, picture)
    return AttentionMaps(maps, picture, path, [])
