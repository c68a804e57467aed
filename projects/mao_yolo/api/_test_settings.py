"""What a config and its overrides change in a test.

A model carries its own data, canvas and `test_cfg`. A user's config replaces those, `cfg_options` replace the
config's, and the arguments of `test` replace both.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from mao_yolo.api._models import check_pair
from mao_yolo.api._sources import DataChoice
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.model_files import model_kind
from mao_yolo.core.suppression import Suppression

_TEST_CFG = "model.test_cfg."
_ARGUMENTS = {
    **{f"data.{name}": name for name in ("images", "class_map", "protocol", "unlabelled")},
    **{"data.root": "data", "data.val_split": "split", "size": "size", "device": "device"},
}
"""The keys of `cfg_options` that stand for an argument of `test`."""


@dataclass(frozen=True)
class ScoringSettings:
    labels: DataChoice
    size: Size | int | None = None
    device: str | None = None
    test_cfg: Mapping[str, Any] = field(default_factory=dict)

    def suppression(self, own: Suppression) -> Suppression:
        """The model's own settings for NMS, with the changes of `test_cfg`."""
        current = asdict(own)
        for key, value in self.test_cfg.items():
            if key not in current:
                raise unknown("test_cfg setting", key, current)
            if isinstance(current[key], int):
                valid = isinstance(value, int) and value >= 0
            else:
                valid = isinstance(value, int | float) and 0 <= value <= 1
                valid |= key == "vote_iou" and value is None
            if not valid:
                raise UserError(f"{_TEST_CFG}{key} cannot be {value!r}; the model has {current[key]}.")
        return replace(own, **self.test_cfg)


def _from_config(config: Path, model: Path, cfg_options: Mapping[str, Any]) -> dict[str, Any]:
    """The config's `test_cfg`, and the data and size that its author chose.

    Every config inherits a `data.root` and a `size`. Those of a shipped config are only defaults, which
    training's flags usually replaced.
    """
    from mao_yolo.engine.config import load_config
    from mao_yolo.engine.keys import loader_parts
    from mao_yolo.engine.shipped_defaults import is_shipped_default

    cfg = load_config(config, cfg_options)
    found = {key: cfg.data.get(key) for key in ("images", "class_map", "protocol", "unlabelled", "val_split")}
    if cfg.data.get("root") and not is_shipped_default(cfg, "data.root"):
        found["data"] = cfg.data.root
    # A size would fix the canvas of a fitted focus.
    is_fitted = any(each.get("focus") for each in loader_parts(cfg, "ToCanvas"))
    follows_data = cfg.size == "auto" or cfg.get("size_follows_data") or is_fitted
    if not (follows_data or is_shipped_default(cfg, "size")):
        found["size"] = cfg.size
    if model_kind(model) == "checkpoint":
        check_pair(config, cfg, model)
    return found | {"test_cfg": dict(cfg.model.get("test_cfg") or {})}


def stock_config(config: Path | None, cfg_options: Mapping[str, Any]) -> Any:
    """Returns the config with its overrides if it is a stock one, and otherwise None."""
    if config is None:
        return None

    from mao_yolo.engine.config import is_stock, load_config

    return cfg if is_stock(cfg := load_config(config, cfg_options)) else None


def trained_on_our_data(checkpoint: Path) -> bool:
    """Whether a stock model's checkpoint comes from a run with `--data`."""
    from mao_yolo.compat.checkpoints import load_file

    return isinstance(content := load_file(checkpoint), dict) and bool(content.get("data", {}).get("root"))


def _from_options(cfg_options: Mapping[str, Any], has_config: bool) -> dict[str, Any]:
    found: dict[str, Any] = {"test_cfg": {}}
    for key, value in cfg_options.items():
        if key.startswith(_TEST_CFG):
            found["test_cfg"][key.removeprefix(_TEST_CFG)] = value
        elif name := _ARGUMENTS.get(key):
            found[name] = str(value) if name in ("data", "images") and value is not None else value
        elif not (has_config and key.startswith("model.")):  # `check_pair` holds those against the weights
            raise UserError(f"{key} does not change a test. These do: {_TEST_CFG}*, {', '.join(_ARGUMENTS)}.")
    if "max_per_img" in found["test_cfg"]:  # it holds even if it is the usual one
        found["test_cfg"].setdefault("fixed_cap", True)
    return found


def _overridden(lower: dict[str, Any], higher: dict[str, Any]) -> dict[str, Any]:
    """Dicts are merged, as in a config. A folder's images and validation split do not pass to other data."""
    given = {key: value for key, value in higher.items() if value is not None}
    if "data" in given and Path(given["data"]).resolve() != Path(lower.get("data", given["data"])).resolve():
        lower = lower | {"images": None, "val_split": None}
    dicts = given.keys() & {"class_map", "test_cfg"}
    return lower | given | {key: {**(lower.get(key) or {}), **given[key]} for key in dicts}


def settle(
    model: Path, config: Path | None, cfg_options: Mapping[str, Any], is_stock: bool, **arguments: Any
) -> ScoringSettings:
    """Merges the three sources of settings. `arguments` are named as those of `test` are."""
    options = _from_options(
        {k: v for k, v in cfg_options.items() if k in _ARGUMENTS or not is_stock}, config is not None
    )
    found = _overridden(_from_config(config, model, cfg_options) if config else {}, options)
    found = _overridden(found, arguments)
    size, device, test_cfg = found.pop("size", None), found.pop("device", None), found.pop("test_cfg")
    return ScoringSettings(
        DataChoice(**found), size, device, {} if is_stock else test_cfg
    )  # that applies its own
