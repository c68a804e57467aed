"""Downloads that retry, resume, are checked, and appear only when whole."""

import hashlib
import re
import ssl
import time
from http import HTTPStatus
from pathlib import Path
from typing import Any

import requests
import urllib3
from filelock import FileLock
from requests.adapters import HTTPAdapter
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from mao_yolo.core.errors import UserError

_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 20
_RETRIES = 4
_PAUSE_SECONDS = 0.5
"""Doubles with each retry."""
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)


def fetch(url: str, target: Path, *, checksum: str | None = None, advice: str = "") -> Path:
    """Download `url` to `target`, unless it is there already, and return `target`.

    `checksum` is "sha256:HEX" or "md5:HEX"; the first 8 or more digits will do. A busy server is asked again,
    and a broken download goes on from where it stopped, in this call and in the next. Processes that want
    the same file wait for each other. `advice` tells the user how to do without the download, if it fails.
    """
    if checksum and not re.fullmatch(r"(sha256|md5):[0-9a-fA-F]{8,}", checksum):
        raise ValueError(f'"{checksum}" is not sha256:HEX or md5:HEX with 8 or more digits')
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            if not target.exists():
                _download(url, target, checksum, advice or f"save it as {target}")
                return target
    if not _matches(target, checksum):
        raise UserError(f"{target} does not have the checksum {checksum}. Delete it to download it again.")
    return target


class _Adapter(HTTPAdapter):
    """Trusts the system's certificates beside certifi's. An office's proxy needs the one, macOS the other."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        context = ssl.create_default_context()
        context.load_verify_locations(requests.utils.DEFAULT_CA_BUNDLE_PATH)
        return host, {**pool, "ssl_context": context}


def _matches(path: Path, checksum: str | None) -> bool:
    if not checksum:
        return True
    algorithm, _, digits = checksum.lower().partition(":")
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest().startswith(digits)


def _download(url: str, target: Path, checksum: str | None, advice: str) -> None:
    partial = target.with_name(f"{target.name}.partial")
    version = target.with_name(f".{target.name}.version")
    retry = urllib3.Retry(
        _RETRIES,
        other=0,  # such as a bad certificate
        backoff_factor=_PAUSE_SECONDS,
        status_forcelist=_PASSING_FAULTS,
        respect_retry_after_header=False,
        raise_on_status=False,
    )
    way_on = f"Run the command again, or fetch the file another way and {advice}."
    try:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, _Adapter(max_retries=retry))
            _receive_all(session, url, partial, version)
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        cause: BaseException = error
        while isinstance(error, requests.ConnectionError) and cause.__context__:
            cause = cause.__context__  # the system's own words, such as "Connection refused"
        raise UserError(f"Could not download {url}: {cause}.\n{way_on}") from error
    version.unlink(missing_ok=True)
    if not _matches(partial, checksum):
        partial.unlink()
        raise UserError(
            f"What came from {url} does not have the checksum {checksum}, and was deleted.\n{way_on}"
        )
    partial.replace(target)


def _receive_all(session: requests.Session, url: str, partial: Path, version: Path) -> None:
    """Resume after each break, until several in a row have got no further."""
    furthest = failures = 0
    while True:
        try:
            return _receive(session, url, partial, version)
        except urllib3.exceptions.HTTPError as error:  # the session retries only until the content begins
            size = partial.stat().st_size
            furthest, failures = (size, 0) if size > furthest else (furthest, failures + 1)
            if failures >= _RETRIES:
                raise requests.RequestException(f"the connection broke after {size:,} bytes") from error
            time.sleep(_PAUSE_SECONDS * 2**failures)


def _receive(session: requests.Session, url: str, partial: Path, version: Path) -> None:
    """Complete `partial`. `version` keeps the server's tag for it, so two editions are never joined."""
    start = partial.stat().st_size if partial.exists() else 0
    headers = {"User-Agent": "mao-yolo", "Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
        if version.exists() and (tag := version.read_text("utf-8")):
            headers["If-Range"] = tag
    with session.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        if start and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            if response.headers.get("Content-Range") != f"bytes */{start}":
                partial.unlink()
                _receive(session, url, partial, version)
            return
        response.raise_for_status()
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise requests.RequestException("a web page came instead, perhaps the login page of a network")
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            start = 0
        length = response.headers.get("Content-Length", "")
        total = start + int(length) if length.isdecimal() else None
        columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
        progress = Progress(*columns, TimeRemainingColumn(), console=Console(stderr=True))
        with partial.open("ab" if start else "wb") as file, progress:
            tag = response.headers.get("ETag") or response.headers.get("Last-Modified", "")
            version.write_text(tag, "utf-8")
            task = progress.add_task(partial.stem, total=total, completed=start)
            while chunk := response.raw.read1(_CHUNK_BYTES):  # raises if the content ends early
                progress.advance(task, file.write(chunk))
