"""Images on disk. In memory an image is (H, W, 3) uint8 BGR, turned upright by its EXIF tag."""

from pathlib import Path

import cv2
import numpy as np

from mao_yolo.core.errors import UserError

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".tif", ".tiff", ".webp"})


def read_image(path: Path) -> np.ndarray:
    """Decode a file. Reading the bytes here keeps any path working, whatever the platform's encoding."""
    try:
        data = np.fromfile(path, np.uint8)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from error
    image = cv2.imdecode(data, cv2.IMREAD_COLOR) if data.size else None
    if image is None:
        raise UserError(f"{path}: not a readable image; it is damaged, cut off or of another kind.")
    return image


def write_image(path: Path, image: np.ndarray) -> None:
    """Encode in the format that the suffix names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, image)[1].tobytes())
