"""A study's runs, each in a folder named after all that decides its result."""

import hashlib
import json
import shutil
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mao_yolo import __version__
from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.data.resplit import write_split
from mao_yolo.engine.config import load_config
from mao_yolo.engine.plan import Plan
from mao_yolo.engine.resume import identity
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.train import new_plan
from mao_yolo.models.weights.sources import own_file
from mao_yolo.runtime.scoring import dataset_for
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
    plan: Plan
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
                with redirect_stdout(None):
                    planned[name] = self._plan(row, self.scratch / f"random_split_{number}")
            except UserError as error:
                raise UserError(f'Row "{name}": {error}') from error
        return planned

    def _plan(self, row: Row, links: Path) -> PlannedRow:
        config, overrides = self.find(row.config), {**self.overrides, **row.options}
        if "size" in row.options:
            overrides["size_follows_data"] = False
        plan = new_plan(load_config(config, overrides), config.stem)
        if row.random_split:
            overrides |= {"data.root": str(_dealt_anew(plan, links)), "data.images": None}
            plan = new_plan(load_config(config, overrides), config.stem)
        dataset = dataset_for(plan.card, None)
        reported = dataset.split(self.split or dataset.test_split)

        start = str(plan.cfg.pretrained)
        settings = identity(plan, 1) | {"precision": plan.cfg.precision, "release": __version__}
        settings["pretrained"] = self._file_digest(file) if (file := own_file(start)) else start.lower()
        first = int(settings.pop("randomness.seed"))
        key, scored_on = _digest(settings, self._content(plan.train)), _digest(self._content(reported))
        folders = {seed: self.store / f"{key}-seed{seed}" for seed in range(first, first + self.seeds)}
        runs = [
            Run(seed, RunFolder(path), path / f"detections-{scored_on}.npz") for seed, path in folders.items()
        ]
        return PlannedRow(
            config, overrides, plan, reported, runs, [str(problem) for problem in plan.problems]
        )

    def _content(self, split: Split) -> list[Any]:
        return [(self._file_digest(each.image), each.wanted.tolist()) for each in split.annotations]


def _dealt_anew(plan: Plan, links: Path) -> Path:
    dataset = dataset_for(plan.card, None)
    names = {"test": dataset.test_split, "val": dataset.val_split, "train": dataset.train_split}
    parts = {own: part for part, own in names.items()}  # where one split is both, it is val
    shares = {part: len(dataset.plan.splits[own]) for own, part in parts.items()}
    shutil.rmtree(links, ignore_errors=True)  # links and lists that an earlier start made
    data = plan.card.data
    images = Path(data.images) if data.images else None
    write_split(Path(str(data.root)), links, images=images, shares=shares, keep_groups=False)
    return links.absolute()
