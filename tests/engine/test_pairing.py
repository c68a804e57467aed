"""With one seed, two architectures share their batches and the start of their common layers."""

import random

import numpy as np
import pytest
import torch
from mmengine.hooks import Hook
from mmengine.registry import MODELS, TRANSFORMS
from torch import nn

from mao_yolo.engine.initial_weights import seeded_by_name
from mao_yolo.engine.resolve import resolve
from mao_yolo.engine.runner import ResolvingRunner


class Restless(nn.Module):
    """Draws from every global stream, when it is built and at each step."""

    def __init__(self, in_channels):
        super().__init__()
        self.gain = nn.Parameter(1 + 0.01 * torch.randn(in_channels, 1, 1))

    def forward(self, x):
        return nn.functional.dropout(x * self.gain, 0.1 * random.random() * np.random.rand(), self.training)  # noqa: NPY002


class TorchNoise:
    def __call__(self, results):
        return results | {"img": results["img"] ^ torch.randint(8, results["img"].shape).byte().numpy()}


class Witness(Hook):
    def before_train(self, runner):
        self.start = {name: each.detach().clone() for name, each in runner.model.named_parameters()}
        self.batches = []

    def before_train_iter(self, runner, batch_idx, data_batch):
        self.batches.append((data_batch["canvases"].numpy().tobytes(), data_batch["objects"].tolist()))


@pytest.fixture(scope="module", autouse=True)
def own_parts():
    """Registered on import, they would be custom parts to every other test too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(MODELS.module_dict, "Restless", Restless)
        patch.setitem(TRANSFORMS.module_dict, "TorchNoise", TorchNoise)
        yield


@pytest.fixture(scope="module")
def runs(scenes, tmp_path_factory):
    def run(config, seed, **options):
        overrides = {
            **{"data.root": scenes, "work_dir": tmp_path_factory.mktemp("run"), "size": (64, 64)},
            **{"pretrained": "none", "log_level": "ERROR", "device": "cpu", "randomness.seed": seed},
            **{"train_cfg.max_epochs": 2, "train_dataloader.batch_size": 6, "default_hooks.save": None},
            **{"augment.transforms": [{"type": "TorchNoise"}], "model.widen_factor": 0.0625},
        }
        runner = ResolvingRunner.from_resolved(resolve(config, overrides | options).cfg)
        runner.register_hook(witness := Witness())
        runner.train()
        return witness

    restless = {"model.backbone.attention": {"type": "Restless"}}
    return run("yolov5_n", 3), run("xcl_ablation_x", 3, **restless), run("yolov5_n", 4)


def test_batches_follow_the_seed_and_not_the_model(runs):
    base, changed, reseeded = runs
    assert len(base.batches) == 4 and base.batches == changed.batches
    assert len({canvases for canvases, _ in base.batches + reseeded.batches}) == 8


def test_common_layers_start_equal_whatever_other_layers_there_are(runs):
    base, changed, reseeded = (run.start for run in runs)
    common = [name for name in base if name in changed and base[name].shape == changed[name].shape]
    drawn = [name for name in common if base[name].ndim == 4]
    assert {name.partition(".")[0] for name in drawn} >= {"backbone", "neck"} and len(changed) > len(base)
    # A predictor's bias follows its stride and the width of its input, and here those differ.
    assert all("convs_pred" in name for name in common if not torch.equal(base[name], changed[name]))
    assert not any(torch.equal(base[name], reseeded[name]) for name in drawn)
    assert len({base[name].flatten()[0].item() for name in drawn}) == len(drawn)


def layers(*names):
    made = {
        "plain": lambda: nn.Linear(200, 50),
        "twin": lambda: nn.Linear(200, 50),
        "copied": lambda: nn.Conv2d(4, 4, 3).to(memory_format=torch.channels_last),
        "computed": lambda: Restless(10_000),
    }

    def build():
        return nn.ModuleDict({name: made[name]() for name in names})

    with seeded_by_name(build, "0"):
        return build()


def test_each_layer_keeps_its_own_rule_in_any_order():
    stream = torch.get_rng_state()
    first, second = layers("plain", "twin", "copied", "computed"), layers("computed", "copied", "plain")
    assert torch.equal(stream, torch.get_rng_state())
    assert all(torch.equal(each, first.get_parameter(name)) for name, each in second.named_parameters())
    gain, weights = first.computed.gain, torch.stack([first.plain.weight, first.twin.weight]).flatten(1)
    assert (gain.mean().item(), gain.std().item()) == pytest.approx((1, 0.01), abs=3e-4)
    assert weights.std().item() == pytest.approx((3 * 200) ** -0.5, rel=0.02)
    assert abs(weights.corrcoef()[0, 1]) < 0.04
