"""Unpacking tar and zip files so that nothing lands outside the folder and nothing is replaced."""

import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import IO

from mao_yolo.core.errors import UserError

_MOST_GROWTH = 100
"""Label files shrink about tenfold and images not at all, so more than this is no data set."""


def unpack(archive: Path, folder: Path, prefix: str = "") -> None:
    """Unpack the files whose names start with `prefix`, and pass over those that are there already.

    Each file appears whole, so an interrupted call can be repeated. Links and devices are refused.
    """
    room = _MOST_GROWTH * archive.stat().st_size
    try:
        for name, size, content in _members(archive):
            path = PureWindowsPath(name)  # knows both kinds of slash, and drives
            if content is None or path.anchor or ".." in path.parts or not path.parts:
                raise UserError(f"{archive}: refused, because {name!r} is a link or leads out of the folder.")
            if (room := room - size) < 0:
                raise UserError(
                    f"{archive}: refused, because it unpacks to over {_MOST_GROWTH} times its size."
                )
            target = folder.joinpath(*path.parts)
            if path.as_posix().startswith(prefix) and not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                partial = target.with_name(f".{target.name}.partial")
                with partial.open("wb") as file:
                    shutil.copyfileobj(content, file)
                partial.replace(target)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise UserError(f"{archive}: is damaged or no archive. Delete it to download it again.") from error


def _members(archive: Path) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    """The name, size and content of all but the folders. What is not a plain file has no content."""
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    with zipped.open(entry) as content:
                        yield entry.filename, entry.file_size, content
    else:
        with tarfile.open(archive) as tar:
            for member in tar:
                if not member.isdir():
                    yield member.name, member.size, tar.extractfile(member) if member.isfile() else None
