"""Room for every object of a crowded image."""

from typing import Any

from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mao_yolo.engine.hooks.access import labelled_dataset, model_of


@HOOKS.register_module()
class BoxCapHook(Hook):
    """Raises a `CanvasDetector`'s usual `max_per_img` to what the images being scored need."""

    def before_val(self, runner: Runner) -> None:
        self._fit(runner, runner.val_dataloader.dataset)

    def before_test(self, runner: Runner) -> None:
        self._fit(runner, runner.test_dataloader.dataset)

    def _fit(self, runner: Runner, dataset: Any) -> None:
        if labelled := labelled_dataset(dataset):
            model, most = model_of(runner), max(len(each.boxes) for each in labelled.split.annotations)
            model.suppression = model.suppression.for_objects(most)
