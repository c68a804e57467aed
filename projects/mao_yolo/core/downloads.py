"""Downloads that resume, are checked, and appear only when whole."""

import hashlib
import re
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from filelock import FileLock
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from mao_yolo.core.errors import UserError

_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 20


def fetch(url: str, target: Path, *, checksum: str | None = None) -> Path:
    """Download `url` to `target`, unless it is there already, and return `target`.

    `checksum` is "sha256:HEX" or "md5:HEX"; the first 8 or more digits will do. A broken download goes on
    from where it stopped at the next call. Processes that want the same file wait for each other.
    """
    if checksum and not re.fullmatch(r"(sha256|md5):[0-9a-fA-F]{8,}", checksum):
        raise ValueError(f'"{checksum}" is not sha256:HEX or md5:HEX with 8 or more digits')
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            if not target.exists():
                _download(url, target, checksum)
                return target
    if not _matches(target, checksum):
        raise UserError(f"{target} does not have the checksum {checksum}. Delete it to download it again.")
    return target


def _matches(path: Path, checksum: str | None) -> bool:
    if not checksum:
        return True
    algorithm, _, digits = checksum.lower().partition(":")
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest().startswith(digits)


def _download(url: str, target: Path, checksum: str | None) -> None:
    partial = target.with_name(f"{target.name}.partial")
    version = target.with_name(f".{target.name}.version")
    try:
        _receive(url, partial, version)
    except (URLError, HTTPException, ConnectionError, TimeoutError) as error:
        reason = error.reason if type(error) is URLError else error
        raise UserError(
            f"Could not download {url}: {reason}.\n"
            f"Run the command again to go on, or fetch the file another way and save it as {target}."
        ) from error
    version.unlink(missing_ok=True)
    if not _matches(partial, checksum):
        partial.unlink()
        raise UserError(f"What came from {url} does not have the checksum {checksum}, and was deleted.")
    partial.replace(target)


def _receive(url: str, partial: Path, version: Path) -> None:
    """Complete `partial`. `version` keeps the server's tag for it, so two editions are never joined."""
    start = partial.stat().st_size if partial.exists() else 0
    headers = {"User-Agent": "mao-yolo"}
    if start:
        headers["Range"] = f"bytes={start}-"
        if version.exists() and (tag := version.read_text("utf-8")):
            headers["If-Range"] = tag
    try:
        response = urlopen(Request(url, headers=headers), timeout=_TIMEOUT_SECONDS)
    except HTTPError as error:
        if not start or error.code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            raise
        if error.headers.get("Content-Range") != f"bytes */{start}":
            partial.unlink()
            _receive(url, partial, version)
        return
    if response.status != HTTPStatus.PARTIAL_CONTENT:
        start = 0
    length = response.headers.get("Content-Length", "")
    total = start + int(length) if length.isdecimal() else None
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    progress = Progress(*columns, TimeRemainingColumn(), console=Console(stderr=True))
    with response, partial.open("ab" if start else "wb") as file, progress:
        version.write_text(response.headers.get("ETag") or response.headers.get("Last-Modified", ""), "utf-8")
        task = progress.add_task(partial.stem, total=total, completed=start)
        while chunk := response.read1(_CHUNK_BYTES):
            progress.advance(task, file.write(chunk))
        if total is not None and file.tell() < total:
            raise ConnectionError(f"the connection closed after {file.tell():,} of {total:,} bytes")
