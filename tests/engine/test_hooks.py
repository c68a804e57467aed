from types import SimpleNamespace

import pytest
import torch
from mmcv.cnn import ConvModule
from torch import nn

from mao_yolo.engine import hardware
from mao_yolo.engine.hooks import AverageWeightsHook, FreezeStatisticsHook, ScheduleHook
from mao_yolo.engine.optimiser import build_optimiser
from mao_yolo.models.attention import CrissCrossBlock, SEBlock

SGD = dict(type="SGD", lr=0.1, momentum=0.9, weight_decay=0.01)


def settings_at(step, epochs, **options):
    """The rate and momentum of a run with ten steps to an epoch."""
    model = nn.ModuleDict({"neck": nn.Linear(1, 1), "bbox_head": nn.Linear(1, 1, bias=False)})
    wrapper = build_optimiser(model, "float32", 1, SGD, head_lr_factor=8)
    runner = SimpleNamespace(optim_wrapper=wrapper, iter=step, max_epochs=epochs, max_iters=10 * epochs)
    ScheduleHook(**options).before_train_iter(runner, 0)
    (lr,), (momentum,) = (
        {group[key] for group in wrapper.optimizer.param_groups[:2]} for key in ("lr", "momentum")
    )
    assert wrapper.optimizer.param_groups[2]["lr"] == 8 * lr
    assert wrapper.get_lr()["base_lr"] == [lr]
    return lr, momentum


@pytest.mark.parametrize(
    ("step", "epochs", "options", "expected"),
    [
        (14, 100, {"final_factor": 1}, (0.05, 0.85)),
        (4, 8, {"final_factor": 1}, (0.05, 0.85)),  # warm-up is cut to an eighth of a short run
        (500, 100, {"final_factor": 0.2}, (0.06, 0.9)),
        (20, 4, {"final_factor": 0.2}, (0.06, 0.9)),
        (100, 30, {"decay": "cosine", "final_factor": 0}, (0.075, 0.9)),
        (95, 10, {"decay": "steps", "milestones": (0.6, 0.9)}, (0.001, 0.9)),
    ],
)
def test_the_schedule_by_hand(step, epochs, options, expected):
    assert settings_at(step, epochs, **options) == pytest.approx(expected)


def test_every_parameter_is_optimised_and_only_layer_weights_decay():
    model = nn.Sequential(CrissCrossBlock(8), nn.GroupNorm(2, 8))
    groups = build_optimiser(model, "float32", 16, SGD, nominal_batch=64).optimizer.param_groups
    decay = {parameter: group["weight_decay"] for group in groups for parameter in group["params"]}
    decaying = {f"0.{name}.weight" for name in ("query", "key", "value")}
    assert {n: decay[p] for n, p in model.named_parameters()} == {
        name: 0.0025 if name in decaying else 0 for name, _ in model.named_parameters()
    }


@pytest.mark.parametrize(("kind", "count"), [("SGD", 4), ("AdamW", 0)])
def test_only_sgd_takes_longer_steps_for_open_gates(kind, count):
    model = nn.Sequential(SEBlock(8), CrissCrossBlock(8))
    groups = build_optimiser(model, "float32", 1, dict(type=kind, lr=0.1)).optimizer.param_groups
    gates = {parameter for group in groups if group["lr_factor"] == 200 for parameter in group["params"]}
    assert gates == set(list(model[0].parameters())[:count])


def test_the_average_follows_mmyolos():
    from mmyolo.models import ExpMomentumEMA

    model = nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3))
    theirs, ours = ExpMomentumEMA(model, 0.01, gamma=3, update_buffers=True), AverageWeightsHook(0.01, 3)
    runner = SimpleNamespace(detector=model)
    ours.before_run(runner)
    for runner.iter in range(9):
        theirs.update_parameters(model)
        ours.after_train_iter(runner, 0)
        for tensor in ours.live.values():
            tensor += torch.rand_like(tensor)
    expected = theirs.module.state_dict()
    torch.testing.assert_close(ours.state_dict(), {name: expected[name] for name in ours.state_dict()})

    raw = model[0].weight.clone()
    ours.before_val_epoch(runner)
    torch.testing.assert_close(model[0].weight, expected["0.weight"])
    ours.after_val_epoch(runner)
    assert torch.equal(model[0].weight, raw)


def test_only_pretrained_norms_keep_their_statistics_and_folding_changes_nothing():
    kinds = ("Conv2d", "deconv", "Conv2d")
    model = nn.Sequential(
        *(
            ConvModule(2 + i, 3 + i, 2, conv_cfg=dict(type=k), norm_cfg=dict(type="BN"))
            for i, k in enumerate(kinds)
        )
    )
    images = torch.rand(2, 2, 6, 6)
    model(images)
    expected, means = model.eval()[:2](images), [layer.bn.running_mean.clone() for layer in model]
    runner = SimpleNamespace(
        detector=model.train(), pretrained=SimpleNamespace(loaded=("0.bn.bias", "1.bn.bias"))
    )
    FreezeStatisticsHook().before_train_iter(runner, 0)
    torch.testing.assert_close(model[:2](images), expected)
    model(images)
    kept = [torch.equal(layer.bn.running_mean, mean) for layer, mean in zip(model, means, strict=True)]
    assert kept == [True, True, False]


@pytest.mark.parametrize(("native", "expected"), [(False, "float32"), (True, "bfloat16")])
def test_a_cpu_uses_bfloat16_only_if_it_computes_in_it(monkeypatch, native, expected):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    assert hardware.pick_precision("auto", torch.device("cpu")) == expected
