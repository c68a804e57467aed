"""A study's runs, each in a folder named after all that decides its result."""

import hashlib
import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mmengine import Config

from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.core.version import __version__
from mao_yolo.data.resplit import write_split
from mao_yolo.engine.config import is_stock, load_config, plain
from mao_yolo.engine.resolve import Resolved, TrainingData, resolve
from mao_yolo.engine.resume import identity
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.studies.table import Row, Study


@dataclass(frozen=True)
class Run:
    seed: int
    folder: RunFolder
    detections: Path
    """Of `last.pth` on the reported split. It is written last."""

    @property
    def finished(self) -> bool:
        return self.detections.is_file()


@dataclass(frozen=True)
class PlannedRow:
    config: Path
    overrides: dict[str, Any]
    cfg: Config
    """Resolved, with the first seed."""
    data: TrainingData
    reported: Split
    runs: list[Run]
    notes: list[str]


def _digest(*facts: Any) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


class Planner:
    """Plans rows under the same flags. It reads every image once, since a run must not outlive its data.

    Args:
        store: where the runs of all studies lie.
        scratch: a folder for the links of a random split.
        split: the one to report; by default the data's test split.
        find: gives the file of a config's name.
    """

    def __init__(
        self,
        overrides: Mapping[str, Any],
        seeds: int,
        store: Path,
        scratch: Path,
        split: str | None,
        find: Callable[[str], Path],
    ) -> None:
        self.overrides, self.seeds, self.store, self.scratch = overrides, seeds, store.absolute(), scratch
        self.split, self.find = split, find
        self._file_digest = cache(lambda path: hashlib.sha256(path.read_bytes()).hexdigest())

    def __call__(self, study: Study) -> dict[str, PlannedRow]:
        planned = {}
        for number, (name, row) in enumerate(study.rows.items()):
            try:
                planned[name] = self._plan(study, row, self.scratch / f"random_split_{number}")
            except UserError as error:
                raise UserError(f'Row "{name}": {error}') from error
        return planned

    def _overrides(self, study: Study, row: Row) -> dict[str, Any]:
        """A stock config gets the data of the first of our own, so that both have the same classes."""
        overrides = dict(self.overrides)
        if is_stock(load_config(self.find(row.config))):
            overrides.pop("model.widen_factor", None)  # of `scale`, and a stock model's width is its name's
            configs = (load_config(self.find(each.config)) for each in study.rows.values())
            data: dict[str, Any] = next((plain(cfg.data) for cfg in configs if not is_stock(cfg)), {})
            overrides = {f"data.{key}": value for key, value in data.items()} | overrides
        return overrides | ({"size_follows_data": False} if "size" in row.options else {}) | row.options

    def _plan(self, study: Study, row: Row, links: Path) -> PlannedRow:
        config, overrides = self.find(row.config), self._overrides(study, row)
        resolved, data = _resolve(config, overrides)
        if row.random_split:
            overrides |= {"data.root": str(_split_at_random(data, links)), "data.images": None}
            resolved, data = _resolve(config, overrides)
        cfg, dataset = resolved.cfg, data.dataset
        reported = dataset.split(self.split or dataset.test_split)

        settings = identity(cfg, 1) | {"precision": cfg.precision, "release": __version__}
        start = str(cfg.get("load_from") or cfg.pretrained)
        settings["pretrained"] = self._file_digest(Path(start)) if Path(start).is_file() else start.lower()
        first = int(settings.pop("randomness.seed"))
        key, scored_on = _digest(settings, self._content(data.train)), _digest(self._content(reported))
        folders = {seed: self.store / f"{key}-seed{seed}" for seed in range(first, first + self.seeds)}
        runs = [
            Run(seed, RunFolder(path), path / f"detections-{scored_on}.npz") for seed, path in folders.items()
        ]
        return PlannedRow(config, overrides, cfg, data, reported, runs, resolved.warnings)

    def _content(self, split: Split) -> list[Any]:
        return [(self._file_digest(each.image), each.wanted.tolist()) for each in split.annotations]


def _resolve(config: Path, overrides: Mapping[str, Any]) -> tuple[Resolved, TrainingData]:
    resolved = resolve(config, overrides)
    if resolved.data is None:
        raise UserError("A study scores all its rows on labels that it reads itself. Add --data DIR.")
    return resolved, resolved.data


def _split_at_random(data: TrainingData, links: Path) -> Path:
    """Make a folder of links whose splits have the data's sizes, without regard to drives."""
    dataset, source = data.dataset, data.source
    names = {"test": dataset.test_split, "val": dataset.val_split, "train": dataset.train_split}
    parts = {own: part for part, own in names.items()}  # where one split is both, it is val
    shares = {part: len(dataset.plan.splits[own]) for own, part in parts.items()}
    shutil.rmtree(links, ignore_errors=True)  # links and lists that an earlier start made
    images = Path(source.images) if source.images else None
    write_split(Path(str(source.root)), links, images=images, shares=shares, keep_groups=False)
    return links.absolute()
