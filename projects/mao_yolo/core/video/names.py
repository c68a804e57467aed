"""How video files and streams are named."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeGuard

from mao_yolo.core.errors import UserError, unknown

VIDEO_SUFFIXES = frozenset(
    (
        *(".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".ts", ".mts", ".wmv", ".flv"),
        *(".3gp", ".3g2", ".m2ts", ".m2v", ".vob", ".ogv", ".asf", ".mxf", ".y4m"),
        *(".h264", ".264", ".h265", ".265", ".hevc", ".mjpg", ".mjpeg"),
    )
)
WRITABLE_VIDEO_SUFFIXES = (".mp4", ".webm", ".mov", ".m4v", ".mkv", ".ts", ".avi")
SCHEMES = ("rtsp", "rtsps", "http", "https")

_SECRET_KEY = r"(?:pass\w*|pwd?|token|key|secret|auth\w*)="


def is_address(source: object) -> TypeGuard[str]:
    """Say whether a source is text that starts like `rtsp://`, whatever its scheme."""
    return isinstance(source, str) and re.match(r"\s*[a-zA-Z][\w+]+://", source) is not None


def refuse_address(file: object, message: str) -> None:
    """Raise a `UserError` for an address in a file's place, before another error can show its password."""
    if isinstance(file, str | os.PathLike) and re.match(r"\w\w+:[/\\]", os.fspath(file)):
        raise UserError(message)


@dataclass(frozen=True, repr=False)
class Address:
    """Where a stream is. It prints without its user name, password and query, any of which may be secret."""

    url: str
    """The whole address, which is for FFmpeg alone."""

    @classmethod
    def parse(cls, text: str) -> Self:
        scheme, _, rest = text.strip().partition("://")
        if scheme.lower() not in SCHEMES:
            raise unknown("kind of address", scheme, SCHEMES)
        return cls(f"{scheme.lower()}://{rest}")

    def __repr__(self) -> str:
        scheme, _, rest = self.url.partition("://")
        before, _, place = rest.rpartition("@")
        if re.search(rf"\?.*=|{_SECRET_KEY}", before, re.I):  # the @ may be part of a later secret
            place = "***"
        place = re.sub(rf"({_SECRET_KEY}).*", r"\1***", re.split("[?#]", place)[0], flags=re.I | re.S)
        return f"{scheme}://{place}"

    @property
    def file_name(self) -> str:
        """A name for the files that are made from the stream, such as `10.0.0.5_554_live.mp4`."""
        place = str(self).partition("://")[2]
        if Path(place).suffix.lower() in VIDEO_SUFFIXES:
            place = place.rpartition(".")[0]
        return (re.sub(r"[^\w.-]+", "_", place)[:100].strip("_.") or "stream") + ".mp4"
