"""mmengine's scheduler hook, holding the short form of a schedule."""

from typing import Any

from mmengine.hooks import ParamSchedulerHook
from mmengine.optim import OptimWrapper
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mao_yolo.engine.schedule import Schedule


@HOOKS.register_module()
class ScheduleHook(ParamSchedulerHook):
    """Takes the fields of `Schedule`, from which `resolve` writes the config's `param_scheduler`.

    Where that is None, as in MMYOLO's YOLOv5 configs, this hook builds the schedulers as the run starts.
    """

    def __init__(self, **settings: Any) -> None:
        self.schedule = Schedule(**settings)

    def before_run(self, runner: Runner) -> None:
        if runner.param_schedulers is None and isinstance(runner.optim_wrapper, OptimWrapper):
            momentum = runner.optim_wrapper.optimizer.defaults.get("momentum")
            schedulers = self.schedule.schedulers(runner.max_epochs, len(runner.train_dataloader), momentum)
            runner.param_schedulers = runner.build_param_scheduler(schedulers)
