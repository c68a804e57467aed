"""What a study compares: a shipped table, a user's file, or configs and switches from the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from mao_yolo.core.arguments import as_count
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.engine.config import CONFIGS, config_errors, read_config
from mao_yolo.evaluation.differences import MEASURES

MOST_ROWS = 200


@dataclass(frozen=True)
class Row:
    config: str
    """A bare name or a path."""
    options: dict[str, Any] = field(default_factory=dict)
    """Overrides by dotted key. They win over the command's flags."""
    factors: Sequence[str] = ()
    """In a factorial table, the changes that this row has."""
    random_split: bool = False
    """Whether to split the images again at random, into splits of the same sizes, ignoring drives."""
    paper: dict[str, float] = field(default_factory=dict)
    """What the paper prints: `mAP50` and classes' APs in percent, `MB` and `FPS`."""


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    rows: dict[str, Row]
    """The first is the baseline."""
    paper: str = ""
    """Where the rows' quoted figures come from."""
    cfg_options: dict[str, Any] = field(default_factory=dict)
    """Overrides for every row, by dotted key. The command's flags win over them."""
    seeds: int = 3
    measure: str = "mAP50"

    def __post_init__(self) -> None:
        as_count("seeds", self.seeds)
        if self.measure not in MEASURES:
            raise unknown("measure", self.measure, MEASURES)
        if not 1 <= len(self.rows) <= MOST_ROWS:
            raise UserError(f"A study has from 1 to {MOST_ROWS} rows, not {len(self.rows):,}.")

    def main_effects(self) -> dict[str, dict[str, float]]:
        """For each factor, the rows' weights in its mean effect. Empty unless every combination is a row."""
        factors = list(dict.fromkeys(factor for row in self.rows.values() for factor in row.factors))
        combinations = {frozenset(row.factors) for row in self.rows.values()}
        if len(factors) < 2 or not len(combinations) == len(self.rows) == 2 ** len(factors):
            return {}
        weight = 2 / len(self.rows)
        return {
            factor: {name: weight if factor in row.factors else -weight for name, row in self.rows.items()}
            for factor in factors
        }


@dataclass(frozen=True)
class Series:
    """Studies that one command runs, such as all the tables of a paper."""

    name: str
    title: str
    studies: list[Study]


def shipped_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted((CONFIGS / "studies").glob("*.py"))}


def _study(path: Path, content: Mapping[str, Any]) -> Study:
    rows = {}
    with config_errors("rows"):
        for title, fields in dict(content["rows"]).items():
            beside = path.parent / fields["config"]
            rows[str(title)] = Row(**fields | ({"config": str(beside)} if beside.is_file() else {}))
    with config_errors("cfg_options"):
        options = dict(content.get("cfg_options", {}))
    given = {key: content[key] for key in ("paper", "seeds", "measure") if key in content}
    return Study(path.stem, content.get("title", path.stem), rows, cfg_options=options, **given)


def _series(path: Path, content: Mapping[str, Any]) -> Series:
    names, studies = content["studies"], dict[str, Study]()
    if not (names and isinstance(names, list | tuple)):
        raise UserError(f"{path}: `studies` must be a list of studies' names or files.")
    for name in map(str, names):
        found, own = _read(str(path.parent / name) if (path.parent / name).is_file() else name)
        if "rows" not in own:
            raise UserError(f"{path}: {name} is neither a shipped study nor a file with `rows`.")
        if found.stem in studies:
            raise UserError(f"{path} lists two studies called {found.stem}, whose reports would collide.")
        studies[found.stem] = _study(found, own)
    return Series(path.stem, content.get("title", path.stem), list(studies.values()))


def _read(name: str) -> tuple[Path, dict[str, Any]]:
    """The file of that name or of that shipped study, and its content, which is empty without such a file."""
    path = Path(name) if Path(name).is_file() else shipped_studies().get(name, Path(name))
    return path, read_config(path).to_dict() if path.suffix == ".py" and path.is_file() else {}


def load_study(name: str) -> Study | Series | None:
    """A shipped study, or a file with `rows` or `studies`. None for any other name."""
    path, content = _read(name)
    if "rows" in content:
        return _study(path, content)
    return _series(path, content) if "studies" in content else None


def study_of(configs: Sequence[str], switches: Mapping[str, Sequence[Any]]) -> Study:
    """Each config with every combination of the switches' values. Two values make a switch a factor."""
    if len(configs) == 1 and not switches:
        raise unknown("study", configs[0], shipped_studies())
    stems = [Path(config).stem for config in configs]
    rows = {}
    for config, stem in zip(configs, stems, strict=True):
        for values in product(*switches.values()):
            options = dict(zip(switches, values, strict=True))
            texts = {key: f"{key}={value}" for key, value in options.items()}
            own = [] if len(configs) == 1 else [stem if stems.count(stem) == 1 else config]
            factors = [text for key, text in texts.items() if options[key] != switches[key][0]]
            rows[" ".join([*own, *texts.values()])] = Row(config, options, factors)
            if len(rows) > MOST_ROWS:
                raise UserError(f"These configs and switches make more than {MOST_ROWS} rows.")
    return Study(stems[0], ", ".join(dict.fromkeys([*stems, *switches])), rows)
