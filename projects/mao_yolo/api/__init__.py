"""Every command of `mao-yolo` as a function of the same name.

Each function takes typed arguments and returns a result object, whose `to_json()` is what the command prints
with `--json`. None prints anything but progress: what a user should know comes back in the result's `notes`.
A mistake in an argument, a config or a file raises `mao_yolo.core.errors.UserError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mao_yolo.api.adaptation import adapt as adapt
    from mao_yolo.api.analysis import analyze as analyze
    from mao_yolo.api.attention_maps import attention as attention
    from mao_yolo.api.benchmarking import benchmark as benchmark
    from mao_yolo.api.browsing import browse as browse
    from mao_yolo.api.checking import check as check
    from mao_yolo.api.comparison import compare as compare
    from mao_yolo.api.conversion import convert as convert
    from mao_yolo.api.demonstration import demo as demo
    from mao_yolo.api.downloading import download as download
    from mao_yolo.api.exporting import export as export
    from mao_yolo.api.labelling import label as label
    from mao_yolo.api.model_info import info as info
    from mao_yolo.api.prediction import predict as predict
    from mao_yolo.api.scoring import score as score
    from mao_yolo.api.splitting import split as split
    from mao_yolo.api.studying import study as study
    from mao_yolo.api.testing import test as test
    from mao_yolo.api.training import train as train
    from mao_yolo.api.training_curves import curves as curves

_MODULES = {
    "adapt": "adaptation",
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
    "label": "labelling",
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
