"""Config bases written as `mao_yolo::...`. mmengine knows that form only for OpenMMLab's own packages."""

import sys
from pathlib import Path

from mmengine import Config

from mao_yolo.core.errors import unknown

PREFIX = "mao_yolo::"

_PACKAGE = Path(__file__).parents[1]
CONFIGS = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parents[1] / "configs"
"""Inside the package once it is installed from a wheel, beside `projects/` in a checkout."""

_stock_base_path = Config._get_cfg_path


def import_from(folder: Path) -> None:
    """Lets `custom_imports` find a folder's modules. They come last, so that none can hide a library."""
    if str(folder := folder.absolute()) not in sys.path:
        sys.path.append(str(folder))


def base_path(base: str, config_file: str) -> tuple[str, str | None]:
    """The file that an entry of `_base_` names, and the registry scope of its parts if they have one."""
    if not base.startswith(PREFIX):
        return _stock_base_path(base, config_file)
    if not (path := CONFIGS / base.removeprefix(PREFIX)).is_file():
        shipped = (PREFIX + file.relative_to(CONFIGS).as_posix() for file in CONFIGS.rglob("*.py"))
        raise unknown("config", base, shipped)
    import_from(Path(config_file).parent)
    return str(path), None


def install() -> None:
    Config._get_cfg_path = staticmethod(base_path)
