"""Images on disk. In memory an image is (H, W, 3) uint8 BGR, turned upright by its EXIF tag."""

import io
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import (
    AvifImagePlugin,
    BmpImagePlugin,
    ExifTags,
    GifImagePlugin,
    Image,
    JpegImagePlugin,
    PngImagePlugin,
    PpmImagePlugin,
    TiffImagePlugin,
    WebPImagePlugin,
)

from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError

_KINDS: dict[Callable[[BinaryIO], Image.Image], str] = {
    JpegImagePlugin.JpegImageFile: ".jpg .jpeg .jpe .jfif .mpo",
    PngImagePlugin.PngImageFile: ".png",
    BmpImagePlugin.BmpImageFile: ".bmp",
    TiffImagePlugin.TiffImageFile: ".tif .tiff",
    GifImagePlugin.GifImageFile: ".gif",
    PpmImagePlugin.PpmImageFile: ".ppm .pgm .pnm",
    WebPImagePlugin.WebPImageFile: ".webp",
    AvifImagePlugin.AvifImageFile: ".avif",
}
IMAGE_SUFFIXES = frozenset(" ".join(_KINDS.values()).split())
MAX_PIXELS = 250_000_000

_UNREADABLE = "not a readable image; it is damaged, cut off or of another kind."
_BAD_HEADER = (SyntaxError, OSError, ValueError, RuntimeError, struct.error, Image.DecompressionBombError)
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}
"""`cv2.flip`'s code for each EXIF orientation; orientations from 5 up are transposed first."""


class ImageError(UserError):
    """An image file that cannot be used."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


def image_size(path: Path) -> Size:
    """The size that `read_image` gives, from the header alone, so damage further in goes unnoticed."""
    try:
        with path.open("rb") as file:
            (width, height), orientation = _header(file, path)
    except OSError as error:
        raise ImageError(path, f"{error.strerror}.") from error
    return (height, width) if orientation >= 5 else (width, height)


def read_image(path: Path) -> np.ndarray:
    """Decode a file. Reading the bytes here keeps any path working, whatever the platform's encoding."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ImageError(path, f"{error.strerror}.") from error
    _, orientation = _header(io.BytesIO(data), path)
    try:
        # Turned below, so that the pixels and `image_size` follow one reading of the tag.
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    except cv2.error as error:
        raise ImageError(path, _UNREADABLE) from error
    if image is None:
        raise ImageError(path, _UNREADABLE)
    if orientation >= 5:
        image = cv2.transpose(image)
    return cv2.flip(image, _FLIPS[orientation]) if orientation in _FLIPS else image


def write_image(path: Path, image: np.ndarray) -> None:
    """Encode in the format that the suffix names."""
    if not (path.suffix and cv2.haveImageWriter(path.suffix)):
        raise UserError(f"{path}: a picture's name must end in .png, .jpg or the like.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, image)[1].tobytes())


def _header(file: BinaryIO, path: Path) -> tuple[Size, int]:
    """The size that OpenCV decodes to, and the EXIF orientation still to apply.

    `Image.open` is passed over because its own, lower pixel limit can only be moved for the whole process.
    """
    for kind in _KINDS:
        file.seek(0)
        try:
            header = kind(file)
        except _BAD_HEADER:
            continue
        width, height = header.size
        if width * height > MAX_PIXELS:
            limit = f"the limit is {MAX_PIXELS // 10**6} million"
            raise ImageError(path, f"has {width}x{height} pixels; {limit}. Shrink it or cut it up.")
        return header.size, _orientation(header)
    raise ImageError(path, _UNREADABLE)


def _orientation(header: Image.Image) -> int:
    """1 to 8. A TIFF has no such block, and both libraries turn it by themselves."""
    if block := header.info.get("exif"):
        with suppress(*_BAD_HEADER):  # viewers, too, show a picture with a broken tag as it is stored
            exif = Image.Exif()
            exif.load(block)
            if (orientation := exif.get(ExifTags.Base.Orientation, 1)) in range(1, 9):
                return int(orientation)
    return 1
