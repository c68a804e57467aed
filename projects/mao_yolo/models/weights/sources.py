"""What `--pretrained` can name."""

from pathlib import Path
from typing import Any

from mao_yolo.models.weights.reading import Weights, read_weights


def find_weights(choice: str, model: dict[str, Any]) -> Weights | None:
    """The weights for `--pretrained`: a file, or `none`."""
    return None if choice.lower() == "none" else read_weights(Path(choice))
