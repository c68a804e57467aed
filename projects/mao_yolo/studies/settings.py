"""The settings in which a study's rows differ, so that no recipe's effect is credited to a network."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from mmengine import Config

from mao_yolo.engine.config import is_stock, plain
from mao_yolo.engine.resume import identity
from mao_yolo.studies.plan import PlannedRow
from mao_yolo.studies.table import Study

_NETWORK = ("model", "focus", "size_divisor", "find_unused_parameters")
"""The keys that say what is trained. All the others are the recipe."""
_COPIES = {"size", "augment", "focus", "batch_size_per_gpu"}
"""Below the top level, these keys repeat a setting that is listed already."""


def _without_folders(value: Any) -> Any:
    """A file goes by its name alone, so that a report can be shared."""
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value


def _leaves(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _leaves(f"{key}.{name}", each)
    else:
        yield key, _without_folders(value)


def _is_under(key: str, sections: Collection[str]) -> bool:
    return any(f"{key}.".startswith(f"{section}.") for section in sections)


def _settings(cfg: Config) -> dict[str, Any]:
    """What decides a resolved config's result, by dotted keys, less what only follows from other keys."""
    paths = {key: cfg.get(key) for key in ("pretrained", "load_from", "precision")}
    paths["data.root"] = cfg.data.get("root")
    leaves = (leaf for item in plain(identity(cfg, 1) | paths).items() for leaf in _leaves(*item))
    copies = set() if is_stock(cfg) else _COPIES
    return {
        key: value
        for key, value in leaves
        if " " not in key.partition(".")[0]  # `identity` also has facts about the labels, named in words
        and not _is_under(key, cfg.get("derived", ()))
        and not (copies & set(key.split(".")[1:]) and not key.startswith("model."))
    }


def _differing(first: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The first row's value and a row's own, for each setting in which they differ."""
    keys = dict.fromkeys([*first, *own])
    return {key: [first.get(key), own.get(key)] for key in keys if first.get(key) != own.get(key)}


def _other_recipe(keys: Collection[str], varied: Collection[str]) -> list[str]:
    """The differing settings of the recipe that the study does not vary, if the network differs too."""
    recipe = [key for key in keys if not _is_under(key, _NETWORK)]
    return [key for key in recipe if not _is_under(key, varied)] if len(recipe) < len(keys) else []


def compare_rows(study: Study, rows: Mapping[str, PlannedRow]) -> list[dict[str, Any]]:
    """What `results.json` says about how each row differs from the first."""
    baseline = next(iter(rows))
    first, compared = _settings(rows[baseline].cfg), []
    for name, row in rows.items():
        differs = _differing(first, _settings(row.cfg))
        varied = [*study.rows[baseline].options, *study.rows[name].options]
        compared.append(
            {"name": name, "differs_in": differs, "other_recipe": _other_recipe(differs, varied)}
            | {"trained_images_left_out": row.trained_images_left_out}
        )
    return compared
