"""Digests of the code that a model is built from, so that no cache outlives an edit of that code."""

import ast
import hashlib
import importlib.util
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = {"mao_yolo", "mmcv", "mmdet", "mmengine", "mmyolo", "torch", "torchvision"}
_REGISTRIES = (
    *("MODELS", "TASK_UTILS", "WEIGHT_INITIALIZERS", "TRANSFORMS", "DATASETS", "DATA_SAMPLERS", "FUNCTIONS"),
    *("OPTIMIZERS", "OPTIM_WRAPPERS", "OPTIM_WRAPPER_CONSTRUCTORS", "PARAM_SCHEDULERS"),
    *("HOOKS", "LOOPS", "METRICS", "RUNNERS"),
)


def _package_of(module: str) -> str:
    return module.partition(".")[0]


def _is_custom(module: str) -> bool:
    return _package_of(module) not in _LIBRARIES | sys.stdlib_module_names - {"__main__"}


def _registered(registry: Any) -> Iterator[tuple[str, Any]]:
    yield from registry.module_dict.items()
    for child in registry.children.values():
        yield from _registered(child)


def custom_parts() -> list[tuple[str, Any]]:
    """List the name and class of everything that the user's own code has registered in this process.

    Nothing can be registered before mmengine is imported, so this never imports it.
    """
    if (module := sys.modules.get("mmengine.registry")) is None:
        return []
    return [
        (name, part)
        for registry in _REGISTRIES
        for name, part in _registered(getattr(module, registry))
        if _is_custom(getattr(part, "__module__", "builtins"))
        and (registry != "OPTIMIZERS" or not _is_installed(part.__module__))  # mmengine adds other libraries'
    ]


def _file_of(module: str) -> Path | None:
    """Return a module's source file, also if a function has yet to import it."""
    if module in sys.modules:
        file = getattr(sys.modules[module], "__file__", None)
    else:
        file, parent = None, module.rpartition(".")[0]
        with suppress(ImportError, ValueError):
            if not parent or parent in sys.modules or not _is_installed(_package_of(module)):
                file = getattr(importlib.util.find_spec(module), "origin", None)
    return Path(file) if file and Path(file).is_file() else None


def _is_installed(module: str) -> bool:
    return bool((file := _file_of(module)) and {"site-packages", "dist-packages"} & set(file.parts))


def _imported_by(module: str, file: Path) -> Iterator[str]:
    """Yield whatever the file's import statements could mean as a module, inside functions too."""
    package = module if file.name == "__init__.py" else module.rpartition(".")[0]
    with suppress(SyntaxError, ValueError, ImportError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def _leaves(settings: Any) -> Iterator[Any]:
    if isinstance(settings, Mapping | list | tuple):
        for each in settings.values() if isinstance(settings, Mapping) else settings:
            yield from _leaves(each)
    else:
        yield settings


def _root_modules(config: Mapping[str, Any] | None) -> set[str]:
    """Name the modules that define the custom parts of a config, or that it imports."""
    if config is None:
        return {part.__module__ for _, part in custom_parts()}
    leaves = list(_leaves(dict(config)))
    words = {leaf for leaf in leaves if isinstance(leaf, str)}
    names = words | {word.rpartition(".")[2] for word in words}  # a type may have a scope before it
    parts = [part for name, part in custom_parts() if name in names] + list(filter(callable, leaves))
    imports = _leaves((config.get("custom_imports") or {}).get("imports", ()))
    dotted = (module for word in words if (module := word.rpartition(".")[0]) in sys.modules)
    return {*(getattr(part, "__module__", "builtins") for part in parts), *imports, *dotted}


def custom_sources(config: Mapping[str, Any] | None = None) -> dict[str, Path]:
    """Return the user's source files that a config is built from, by module name.

    These are the modules of its `custom_imports` and of the custom parts that it names, and all of the
    user's modules that those import. Load the config first, so that its parts are registered.

    Args:
        config: a whole config or a part of one, such as its `model`. None stands for all `custom_parts`.
    """
    waiting = _root_modules(config)
    packages, seen, found = set(map(_package_of, waiting)), set(), {}
    while waiting:
        seen.add(module := waiting.pop())
        is_own = _is_custom(module) and (_package_of(module) in packages or not _is_installed(module))
        if is_own and (file := _file_of(module)):
            found[module] = file
            waiting |= {*_imported_by(module, file), module.rpartition(".")[0] or module} - seen
    return dict(sorted(found.items()))


def package_sources(*folders: str) -> dict[str, Path]:
    """Return the source files in some of this package's folders, such as `models`, by relative path."""
    files = sorted(file for folder in folders for file in (_PACKAGE / folder).rglob("*.py"))
    return {file.relative_to(_PACKAGE).as_posix(): file for file in files}


def source_digest(*sources: Mapping[str, Path]) -> str:
    """Hash the names and contents of source files. It does not depend on the folder that they lie in."""
    digest = hashlib.sha256()
    for name, file in (item for each in sources for item in each.items()):
        digest.update(name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
