"""Images on disk. In memory an image is (H, W, 3) uint8 BGR, turned upright by its EXIF tag."""

import io
import os
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Protocol

import cv2
import numpy as np
from PIL import (
    AvifImagePlugin,
    BmpImagePlugin,
    ExifTags,
    GifImagePlugin,
    Image,
    ImageOps,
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


class _ArrayLike(Protocol):
    def __array__(self) -> np.ndarray: ...


ImageLike = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image | _ArrayLike
"""A file, a file's bytes, a PIL image, or uint8 pixels: (H, W, 3) BGR, (H, W, 4) BGRA or (H, W) grey."""


class ImageError(UserError):
    """An image file that cannot be used."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


def image_size(path: Path) -> Size:
    """Return the size that `read_image` gives. Only the header is read, so later damage goes unnoticed."""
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
    return _decode(data, path)


def to_bgr(image: ImageLike) -> np.ndarray:
    """Return any image as (H, W, 3) uint8 BGR. An array that is so already is not copied."""
    if isinstance(image, str | os.PathLike):
        return read_image(Path(image))
    if isinstance(image, bytes | bytearray | memoryview):
        return _decode(bytes(image), Path("<bytes>"))
    if isinstance(image, Image.Image):
        return _from_pil(image)
    if not hasattr(image, "__array__"):
        kinds = "a path, a NumPy array, a PIL image or encoded bytes"
        raise UserError(f"An image is {kinds}, not {type(image).__name__}.")
    pixels = np.asarray(image)
    channels = pixels.shape[2:]
    if (
        pixels.dtype != np.uint8
        or pixels.ndim < 2
        or channels not in ((), (1,), (3,), (4,))
        or not pixels.size
    ):
        raise UserError(
            f"An image is uint8 BGR of shape (H, W, 3), not {pixels.dtype} of shape {pixels.shape}."
        )
    if channels == (3,):
        return pixels
    return cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR if channels == (4,) else cv2.COLOR_GRAY2BGR)


def _from_pil(image: Image.Image) -> np.ndarray:
    try:
        upright = ImageOps.exif_transpose(image) if _orientation(image) != 1 else image
        if upright.mode.startswith("I;16"):  # Pillow would clip these at 255, where OpenCV scales them
            return to_bgr((np.asarray(upright) >> 8).astype(np.uint8))
        return cv2.cvtColor(to_bgr(np.asarray(upright.convert("RGB"))), cv2.COLOR_RGB2BGR)
    except OSError as error:  # Pillow decodes a file only now
        raise ImageError(Path(getattr(image, "filename", "") or "<PIL image>"), _UNREADABLE) from error


def _decode(data: bytes, path: Path) -> np.ndarray:
    """The path only names the data in errors."""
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
    """Return the size that OpenCV decodes to, and the EXIF orientation still to apply.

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
    """Return the EXIF orientation, 1 to 8. A TIFF has no EXIF block, and both libraries turn it unasked."""
    if block := header.info.get("exif"):
        with suppress(*_BAD_HEADER):  # viewers, too, show a picture with a broken tag as it is stored
            exif = Image.Exif()
            exif.load(block)
            if (orientation := exif.get(ExifTags.Base.Orientation, 1)) in range(1, 9):
                return int(orientation)
    return 1
