"""A run's work directory."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write, numbered

_DEFAULT_PARENT = Path("work_dirs")


def _create(path: Path) -> bool:
    """Of runs that start together, only one succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.mkdir()
    except FileExistsError:
        return False
    return True


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def last(self) -> Path:
        return self.path / "last.pth"

    @property
    def best(self) -> Path:
        return self.path / "best.pth"

    @property
    def config(self) -> Path:
        return self.path / "config.py"

    @property
    def split(self) -> Path:
        """The image ids of each split, if the data had none of its own."""
        return self.path / "split.json"

    @property
    def result(self) -> Path:
        """Written last, so it marks a finished run."""
        return self.path / "result.json"

    @property
    def detections(self) -> Path:
        """The last checkpoint's detections on the validation split."""
        return self.path / "detections.npz"

    def holds(self, file: str | Path) -> bool:
        return Path(file).resolve().parent == self.path.resolve()

    @classmethod
    def choose(cls, given: str | Path | None, name: str, resume: bool) -> Self:
        """The given folder, or else a new `work_dirs/NAME`, `NAME-2` and so on; to resume, the latest."""
        if given:
            folder = cls(Path(given))
        else:
            paths = numbered(_DEFAULT_PARENT / name, folder=True)
            if resume:
                folder = cls([_DEFAULT_PARENT / name, *takewhile(Path.exists, paths)][-1])
            else:
                folder = cls(next(filter(_create, paths)))
        folder._check(resume)
        return folder

    def _check(self, resume: bool) -> None:
        if resume and not self.last.is_file():
            raise UserError(f"There is no run to resume in {self.path}: it has no last.pth.")
        if not resume and (self.config.exists() or any(self.path.glob("*.pth"))):
            raise UserError(
                f"{self.path} already holds a run. Continue it with --resume, or choose another --work-dir."
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps a second process from working in the same folder."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout:
            raise UserError(f"Another process is training in {self.path}.") from None
        with lock:
            yield

    @contextmanager
    def claimed(self, resume: bool) -> Iterator[None]:
        """Locks the folder for a training."""
        with self.locked():
            self._check(resume)
            for left_by_a_kill in self.path.glob(".*.partial"):
                left_by_a_kill.unlink()
            yield

    def write_history(self, epochs: list[dict[str, Any]]) -> None:
        self.write_json("history.json", {"epochs": epochs})

    def write_json(self, name: str, content: dict[str, Any]) -> None:
        with atomic_write(self.path / name) as file:
            file.write(json.dumps({"version": 1, **content}, indent=1).encode())
