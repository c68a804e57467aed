"""Images on disk. In memory an image is (H, W, 3) uint8 BGR, turned upright by its EXIF tag."""

import io
import os
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol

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

from mao_yolo.core.bit_depth import to_8_bits
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.video.names import refuse_address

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
UNREADABLE_IMAGE_SUFFIXES = frozenset(
    (
        *(".heic", ".heif", ".hif", ".jxl", ".jp2", ".j2k", ".exr", ".hdr", ".tga", ".psd", ".dcm"),
        *(".dng", ".raw", ".cr2", ".cr3", ".nef", ".arw", ".orf", ".raf", ".rw2"),
    )
)
"""Pictures that cannot be opened, and that must not be passed over without a word."""
MAX_PIXELS = 250_000_000

_UNREADABLE = "not a readable image; it is damaged, cut off or of another kind."
_BAD_HEADER = (SyntaxError, OSError, ValueError, RuntimeError, struct.error, Image.DecompressionBombError)
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}
"""`cv2.flip`'s code for each EXIF orientation; orientations from 5 up are transposed first."""
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
_MOST_LOST = 0.02
"""The share of its rows that a JPEG may lack and still be used."""
_REDUCED = {8: cv2.IMREAD_REDUCED_COLOR_8, 4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}
_ANY_DEPTH = cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR


class _Header(NamedTuple):
    size_wh: Size
    """The size that OpenCV decodes to."""
    orientation: int
    """The EXIF orientation still to apply."""
    may_be_deep: bool
    """Whether this type of file can have more than 8 bits for each value."""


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
            (width, height), orientation, _ = _header(file, path)
    except OSError as error:
        raise ImageError(path, f"{error.strerror}.") from error
    return (height, width) if orientation >= 5 else (width, height)


def read_image(path: Path) -> np.ndarray:
    """Decode a file. Reading the bytes here keeps any path working, whatever the platform's encoding."""
    return _decode(_read_bytes(path), path)


def read_reduced(path: Path, least_pixels: int) -> tuple[np.ndarray, Size, int]:
    """Decode a JPEG at a half, a quarter or an eighth of its size, while its short side keeps `least_pixels`.

    Returns the pixels, the whole image's size, and the divisor, which is 1 for any other file.
    """
    data = _read_bytes(path)
    size_wh, orientation, _ = _header(io.BytesIO(data), path)
    if orientation == 1 and data.startswith(_JPEG_START):
        for divisor, flag in _REDUCED.items():
            if min(size_wh) >= divisor * least_pixels and (pixels := _opencv(data, flag)) is not None:
                return pixels, size_wh, divisor
    pixels = _decode(data, path)
    return pixels, (pixels.shape[1], pixels.shape[0]), 1


def read_and_check(path: Path) -> tuple[np.ndarray, bool]:
    """Return what `read_image` does, and whether the file is a JPEG whose last bytes are missing."""
    data = _read_bytes(path)
    is_cut = data.startswith(_JPEG_START) and data.rfind(_JPEG_END) < data.rfind(_JPEG_SCAN)
    return _decode(data, path), is_cut and _opencv(data, cv2.IMREAD_REDUCED_GRAYSCALE_8) is None


def _read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ImageError(path, f"{error.strerror}.") from error


def to_bgr(image: ImageLike) -> np.ndarray:
    """Return any image as (H, W, 3) uint8 BGR. An array that is so already is not copied."""
    if isinstance(image, str | os.PathLike):
        refuse_address(image, "An image cannot be an address. Give a stream's address to `stream`.")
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
        if upright.mode[0] in "IF":  # 16 or 32 bits, which Pillow would clip at 255
            return to_bgr(to_8_bits(np.asarray(upright)))
        return cv2.cvtColor(to_bgr(np.asarray(upright.convert("RGB"))), cv2.COLOR_RGB2BGR)
    except OSError as error:  # Pillow decodes a file only now
        raise ImageError(Path(getattr(image, "filename", "") or "<PIL image>"), _UNREADABLE) from error


def _decode(data: bytes, path: Path) -> np.ndarray:
    """The path only names the data in errors."""
    header = _header(io.BytesIO(data), path)
    # Turned below, so that the pixels and `image_size` follow one reading of the tag.
    image = _opencv(
        data, cv2.IMREAD_IGNORE_ORIENTATION | (_ANY_DEPTH if header.may_be_deep else cv2.IMREAD_COLOR)
    )
    if image is None and data.startswith(_JPEG_START):
        image = _without_tail(data)
    if image is None:
        raise ImageError(path, _UNREADABLE)
    if header.may_be_deep:
        image = to_bgr(to_8_bits(image))
    if header.orientation >= 5:
        image = cv2.transpose(image)
    return cv2.flip(image, _FLIPS[header.orientation]) if header.orientation in _FLIPS else image


def _opencv(data: bytes, flags: int) -> np.ndarray | None:
    try:
        return cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error:
        return None


def _without_tail(data: bytes) -> np.ndarray | None:
    """Decode a JPEG that lacks only its last bytes, as some cameras' files do. What is missing is grey."""
    try:
        picture = JpegImagePlugin.JpegImageFile(io.BytesIO(data + _JPEG_END))
        pixels = np.asarray(picture.convert("RGB"))
    except _BAD_HEADER:
        return None
    lost_rows = (pixels[::-1] == 128).all(axis=(1, 2)).cumprod().sum()
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if lost_rows <= _MOST_LOST * len(pixels) else None


def write_image(path: Path, image: np.ndarray) -> None:
    """Encode in the format that the suffix names."""
    if not (path.suffix and cv2.haveImageWriter(path.suffix)):
        raise UserError(f"{path}: a picture's name must end in .png, .jpg or the like.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, image)[1].tobytes())


def _header(file: BinaryIO, path: Path) -> _Header:
    """Return the size that OpenCV decodes to, and the EXIF orientation still to apply.

    `Image.open` is passed over because its own, lower pixel limit can only be moved for the whole process.
    """
    for kind in _KINDS:
        file.seek(0)
        with suppress(*_BAD_HEADER):
            picture = kind(file)
            header = _Header(picture.size, _orientation(picture), picture.format in ("PNG", "TIFF", "PPM"))
            break
    else:
        header = _Header(_tiff_size(file, path), 1, True)
    width, height = header.size_wh
    if width * height > MAX_PIXELS:
        limit = f"the limit is {MAX_PIXELS // 10**6} million"
        raise ImageError(path, f"has {width}x{height} pixels; {limit}. Shrink it or cut it up.")
    return header


def _tiff_size(file: BinaryIO, path: Path) -> Size:
    """The size of a TIFF that Pillow has no mode for, such as one of floats in colour."""
    try:
        file.seek(0)
        tags = TiffImagePlugin.ImageFileDirectory_v2(file.read(8))
        file.seek(tags.next)
        tags.load(file)
        width, height = int(tags[TiffImagePlugin.IMAGEWIDTH]), int(tags[TiffImagePlugin.IMAGELENGTH])
        return (height, width) if tags.get(ExifTags.Base.Orientation, 1) >= 5 else (width, height)
    except (*_BAD_HEADER, KeyError, TypeError) as error:
        raise ImageError(path, _UNREADABLE) from error


def _orientation(header: Image.Image) -> int:
    """Return the EXIF orientation, 1 to 8. A TIFF has no EXIF block, and both libraries turn it unasked."""
    if block := header.info.get("exif"):
        with suppress(*_BAD_HEADER):  # viewers, too, show a picture with a broken tag as it is stored
            exif = Image.Exif()
            exif.load(block)
            if (orientation := exif.get(ExifTags.Base.Orientation, 1)) in range(1, 9):
                return int(orientation)
    return 1
