"""Bounds on label files, far above real use. The bound on images is `core.images.MAX_PIXELS`."""

from pathlib import Path

from mao_yolo.data.problems import LabelError

MAX_LABEL_BYTES = 16 * 2**20
"""The largest XML or text file of one image."""
MAX_SETTINGS_BYTES = 2**20
"""The largest data.yaml or file of class names."""
MAX_INDEX_BYTES = 2 * 2**30
"""The largest list of images, and the largest file that labels many images or holds one."""
MAX_BOXES = 20_000
"""The most boxes in one image."""
MAX_FRAMES = 1_000_000
"""The most labelled frames of one video, which is nine hours at 30 a second."""
MAX_TRACK_BOXES = 20_000_000
"""The most boxes that one video's tracks may stand for."""
MAX_XML_DEPTH = 32
MAX_CLASSES = 10_000


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, unless it is larger than `limit`."""
    try:
        if (size := path.stat().st_size) > limit:
            raise LabelError(f"holds {size:,} bytes; the limit for such a file is {limit // 2**20:,} MiB.")
        return path.read_bytes()
    except OSError as error:
        raise LabelError(f"{error.strerror}.") from error


def read_text(path: Path, limit: int) -> str:
    """A UTF-8 file's text, with or without a byte-order mark."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise LabelError(f"is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from error


def limit_boxes(count: int) -> None:
    if count > MAX_BOXES:
        raise LabelError(f"has {count:,} boxes in one image; the limit is {MAX_BOXES:,}.")
