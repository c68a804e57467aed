"""The checkpoint format: tensors and plain values, never code."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from mao_yolo.compat.checkpoints import check_intact
from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write
from mao_yolo.engine.trust import untrusted_types
from mao_yolo.models import CanvasDetector, build_detector

FORMAT, VERSION = "mao-yolo checkpoint", 2


def plain_data(content: Any) -> Any:
    """Keep what `torch.load` opens in its safe mode and without a GPU. Any other object becomes None."""
    if isinstance(content, dict):
        return {key: plain_data(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return (list if isinstance(content, list) else tuple)(map(plain_data, content))
    if isinstance(content, np.generic | np.ndarray):
        return content.tolist()
    if isinstance(content, torch.Tensor):
        return content.cpu()
    return content if isinstance(content, str | int | float) else None


@dataclass(frozen=True)
class Checkpoint:
    """A trained model of ours. The file is also an mmengine checkpoint, with that library's further keys."""

    card: ModelCard
    model: dict[str, Any]
    """The config's `model`, after everything that depends on the data has been filled in."""
    state_dict: dict[str, torch.Tensor]
    """The averaged weights, where training kept an average."""
    epoch: int
    """How many epochs were over."""

    def to_dict(self) -> dict[str, Any]:
        fields = {"model": self.model, "state_dict": self.state_dict, "epoch": self.epoch}
        return {"format": FORMAT, "version": VERSION, **self.card.to_dict(), **fields}

    def save(self, path: Path) -> None:
        content = self.to_dict() | {"meta": {"dataset_meta": {"classes": self.card.classes}}}
        buffer = io.BytesIO()  # torch's own writer would turn a full disk into an obscure RuntimeError
        torch.save(plain_data(content), buffer)
        with atomic_write(path) as file:
            file.write(buffer.getbuffer())

    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.is_file():
            raise UserError(f"There is no checkpoint {path}.")
        check_intact(path)
        foreign = (
            "A stock OpenMMLab model needs its config too, and other weights can start a run, "
            "with `train --pretrained`."
        )
        try:
            content = torch.load(path, "cpu", weights_only=True)
        except Exception as error:  # damage can surface as almost anything
            raise UserError(f"{path} is cut off, damaged or not a checkpoint of ours. {foreign}") from error
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise UserError(f"{path} is not a checkpoint of ours. {foreign}")
        if content.get("version") not in range(1, VERSION + 1):
            raise UserError(
                f"{path} has format version {content.get('version')}, and this release reads "
                f"up to {VERSION}. Upgrade mao-yolo."
            )
        try:
            fields = (content[name] for name in ("model", "state_dict", "epoch"))
            return cls(ModelCard.from_dict(content), *fields)
        except (KeyError, TypeError, ValueError) as error:
            raise UserError(f"{path} is damaged: {error!r}.") from error

    def build_model(self) -> CanvasDetector:
        """The trained model, on the CPU and in evaluation mode."""
        for name in untrusted_types(self.model):
            raise UserError(
                f'The checkpoint asks for the part "{name}", which is not known to be safe to build. '
                "If it is your own, import its module first, or name the config that does."
            )
        try:
            model = build_detector(self.model)
            model.load_state_dict(self.state_dict)
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            raise UserError(f"The checkpoint's weights and its model do not fit together: {error}") from error
        return model.eval()
