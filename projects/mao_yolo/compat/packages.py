"""mmengine's look-ups of installed packages, without the tools that have since been removed."""

import importlib.resources
import importlib.util
import pkgutil

import mmengine.config.config
import mmengine.config.utils


def _is_installed(package: str) -> bool:
    return importlib.util.find_spec(package) is not None


def _installed_path(package: str) -> str:
    return str(importlib.resources.files(package))


def _find_loader(name: str) -> object:
    spec = importlib.util.find_spec(name)
    return spec and spec.loader


def install() -> None:
    # Config bases such as `mmyolo::...` are found through pkg_resources, which setuptools 82 dropped.
    for module in (mmengine.config.config, mmengine.config.utils):
        vars(module).update(is_installed=_is_installed, get_installed_path=_installed_path)
    # mmengine looks for mmcv's extension with pkgutil.find_loader, which Python 3.14 dropped.
    vars(pkgutil).setdefault("find_loader", _find_loader)
