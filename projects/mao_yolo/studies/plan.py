"""A study's runs, each in a folder named after all that decides its result."""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

from mmengine import Config

from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.core.version import __version__
from mao_yolo.data.fingerprints import find_same, fingerprint_annotations
from mao_yolo.engine.config import is_stock, load_config, plain
from mao_yolo.engine.resolve import resolve
from mao_yolo.engine.resume import identity
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.training_data import TrainingData
from mao_yolo.engine.training_images import earlier_data, trained_on
from mao_yolo.evaluation.differences import count_objects
from mao_yolo.evaluation.scored import left_out_note, without_trained
from mao_yolo.studies.code import SourceCode
from mao_yolo.studies.table import Row, Study


@dataclass(frozen=True)
class Run:
    seed: int
    folder: RunFolder
    detections: Path
    """The last checkpoint's detections on the reported split. The file is written last."""
    code: SourceCode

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
    notes: list[str]
    runs: list[Run] = field(default_factory=list)
    trained_images_left_out: int = 0


def _digest(*facts: Any) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _pictures(split: Split) -> Hashable:
    """All that a split's fingerprints are made from."""
    return tuple((each.image, each.boxes.tobytes()) for each in split.annotations)


class Planner:
    """Plans rows under the same flags. It reads every image once, since a run must not outlive its data.

    Args:
        store: where the runs of all studies lie.
        split: the one to report; by default the data's test split.
        find: gives the file of a config's name.
    """

    def __init__(
        self,
        overrides: Mapping[str, Any],
        seeds: int,
        store: Path,
        split: str | None,
        find: Callable[[str], Path],
    ) -> None:
        self.overrides, self.seeds, self.store = overrides, seeds, store.absolute()
        self.split, self.find = split, find
        self._file_digest = cache(lambda path: hashlib.sha256(path.read_bytes()).hexdigest())
        self._overlaps: dict[Hashable, set[Path | None]] = {}

    def __call__(self, study: Study) -> dict[str, PlannedRow]:
        """An image that any row trains on is scored for none, so that the rows stay comparable."""
        prepared = {}
        for name, row in study.rows.items():
            with _errors_of(name):
                prepared[name] = self._prepare(study, row)
        trained = {name: self._trained_on(row) for name, row in prepared.items()}
        for_all = set().union(*(trained[name] for name, row in study.rows.items() if not row.random_split))
        planned = {}
        for name, row in study.rows.items():
            with _errors_of(name):
                planned[name] = self._plan(prepared[name], trained[name] if row.random_split else for_all)
                if not count_objects(planned[name].reported, study.measure).any():
                    split = planned[name].reported.name
                    raise UserError(f'Split "{split}" has no object that {study.measure} would count.')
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

    def _prepare(self, study: Study, row: Row) -> PlannedRow:
        """The row without its runs, and with all the images of the split to report."""
        config, overrides = self.find(row.config), self._overrides(study, row)
        if row.random_split:
            overrides["data.shuffle_splits"] = True
        resolved = resolve(config, overrides)
        if (data := resolved.data) is None:
            raise UserError("A study scores all its rows on labels that it reads itself. Add --data DIR.")
        reported = data.dataset.split(self.split or data.dataset.test_split)
        return PlannedRow(config, overrides, resolved.cfg, data, reported, resolved.warnings)

    def _trained_on(self, row: PlannedRow) -> set[Path | None]:
        """The reported images that the row trains on, or that its starting checkpoint was trained on."""
        if self.split == row.data.train.name:
            return set()
        reported, earlier = row.reported.annotations, earlier_data(row.cfg)
        key = _pictures(row.reported), _pictures(row.data.train), earlier.get("trained_on")
        if key not in self._overlaps:  # most rows have the same data
            found = find_same(fingerprint_annotations(reported), trained_on(row.data.train, earlier))
            self._overlaps[key] = {each.image for each in compress(reported, found >= 0)}
        return self._overlaps[key]

    def _plan(self, row: PlannedRow, trained: set[Path | None]) -> PlannedRow:
        cfg, left_out = row.cfg, [each.id for each in row.reported.annotations if each.image in trained]
        notes = [*row.notes, *([left_out_note(row.reported, left_out)] if left_out else [])]
        reported, code = without_trained(row.reported, left_out), SourceCode.of(cfg)

        settings = identity(cfg, 1) | {
            "precision": cfg.precision,
            "release": __version__,
            "code": code.digest,
        }
        start = str(cfg.get("load_from") or cfg.pretrained)
        settings["pretrained"] = self._file_digest(Path(start)) if Path(start).is_file() else start.lower()
        first = int(settings.pop("randomness.seed"))
        key, scored_on = _digest(settings, self._content(row.data.train)), _digest(self._content(reported))
        folders = {seed: self.store / f"{key}-seed{seed}" for seed in range(first, first + self.seeds)}
        runs = [
            Run(seed, RunFolder(path), path / f"detections-{scored_on}.npz", code)
            for seed, path in folders.items()
        ]
        return replace(row, reported=reported, notes=notes, runs=runs, trained_images_left_out=len(left_out))

    def _content(self, split: Split) -> list[Any]:
        return [(self._file_digest(each.image), each.wanted.tolist()) for each in split.annotations]


@contextmanager
def _errors_of(row: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f'Row "{row}": {error}') from error
