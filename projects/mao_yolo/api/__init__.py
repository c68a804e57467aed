"""Every command of `mao-yolo` as a function of the same name.

Each function takes typed arguments and returns a result object, whose `to_json()` is what the command prints
with `--json`. None prints anything but progress: what a user should know comes back in the result's `notes`.
A mistake in an argument, a config or a file raises `mao_yolo.core.errors.UserError`.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "analyze": "analysis",
    "attention": "attention_maps",
    "benchmark": "benchmarking",
    "browse": "browsing",
    "check": "checking",
    "compare": "comparison",
    "convert": "conversion",
    "curves": "training_curves",
    "demo": "demonstration",
    "download": "downloading",
    "export": "exporting",
    "info": "model_info",
    "predict": "prediction",
    "score": "scoring",
    "split": "splitting",
    "study": "studying",
    "test": "testing",
    "train": "training",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    """Imports a workflow on first use, so that one which needs no torch never waits for it."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
