"""Downloads a public data set."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mao_yolo.core.errors import unknown
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.data.publishers import PUBLISHED, Archive, fetch_and_unpack


@dataclass(frozen=True)
class DownloadResult:
    out: Path
    """The folder to give as `data`."""
    terms: str
    """Who made the data set, and on what terms it may be used."""
    archives: tuple[Archive, ...]
    """The publisher's files, each with its `url` and `size_bytes`."""
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        urls = [archive.url for archive in self.archives]
        return {"out": str(self.out), "terms": self.terms, "urls": urls, "notes": self.notes}


def download(
    name: str,
    *,
    out: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
    notify: Notify | None = None,
) -> DownloadResult:
    """Downloads a data set from its publisher, checks it and unpacks it. A second call does what is left.

    Args:
        name: `voc` or `kitti`.
        out: the folder to fill; by default `data/voc` or `data/kitti`. The archives go into `out/archives`.
        dry_run: fetches and writes nothing, and only returns the terms and the files.
        notify: gets the terms before the download starts.
    """
    if not isinstance(name, str) or name not in PUBLISHED:
        raise unknown("data set to download", name, PUBLISHED)
    published, folder = PUBLISHED[name], Path(out) if out else Path("data", name)
    notes = Notes(notify)
    notes.add(published.terms)
    if not dry_run:
        fetch_and_unpack(published, folder)
    return DownloadResult(folder, published.terms, published.archives, list(notes))
