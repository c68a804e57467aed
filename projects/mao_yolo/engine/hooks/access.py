"""How a hook reaches the other parts of a run."""

from typing import Any, TypeVar

from mmengine.hooks import Hook
from mmengine.model import is_model_wrapper
from mmengine.runner import Runner

from mao_yolo.engine.datasets import LabelledDataset

H = TypeVar("H", bound=Hook)


def model_of(runner: Runner) -> Any:
    """Return the model without the wrapper that several processes put around it."""
    return runner.model.module if is_model_wrapper(runner.model) else runner.model


def hook_of(runner: Runner, kind: type[H]) -> H | None:
    return next((hook for hook in runner.hooks if isinstance(hook, kind)), None)


def labelled_dataset(dataset: Any) -> LabelledDataset | None:
    """Return our data set from inside any wrappers, or None for a stock one."""
    while hasattr(dataset, "dataset"):
        dataset = dataset.dataset
    return dataset if isinstance(dataset, LabelledDataset) else None
