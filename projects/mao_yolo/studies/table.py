"""What a study compares: a shipped table, a user's file, or configs and switches from the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from mao_yolo.core.errors import UserError, unknown
from mao_yolo.engine.config import CONFIGS, config_errors, read_config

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

    def __post_init__(self) -> None:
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


def shipped_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted((CONFIGS / "studies").glob("*.py"))}


def load_study(name: str) -> Study | None:
    """A shipped study, or a file with `rows`. None for any other name."""
    path = Path(name) if Path(name).is_file() else shipped_studies().get(name)
    if path is None or path.suffix != ".py" or "rows" not in (content := read_config(path).to_dict()):
        return None
    rows = {}
    with config_errors("rows"):
        for title, fields in dict(content["rows"]).items():
            beside = path.parent / fields["config"]
            rows[str(title)] = Row(**fields | ({"config": str(beside)} if beside.is_file() else {}))
    return Study(path.stem, content.get("title", path.stem), rows, content.get("paper", ""))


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
