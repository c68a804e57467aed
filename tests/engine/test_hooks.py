import pytest
import torch
from mmcv.cnn import ConvModule
from mmengine.hooks import Hook
from mmengine.model import BaseModel
from mmengine.optim import build_optim_wrapper
from mmengine.runner import Runner
from torch import nn

from mao_yolo import register  # noqa: F401
from mao_yolo.engine import hardware
from mao_yolo.engine.config import load_config, shipped_configs
from mao_yolo.engine.hooks import AverageWeightsHook
from mao_yolo.models.attention import CrissCrossBlock, SEBlock

SGD = dict(type="SGD", lr=0.1, momentum=0.9, weight_decay=0.01)
GROUPED = dict(constructor="GroupedOptimWrapperConstructor")


class Toy(BaseModel):
    def __init__(self, backbone=None):
        super().__init__()
        self.backbone, self.bbox_head = backbone or nn.Linear(2, 2), nn.Linear(2, 1, bias=False)

    def forward(self, inputs, mode):
        return {"loss": self.bbox_head(self.backbone(inputs)[..., :2]).square().mean()}


class Rates(Hook):
    """Records the backbone's rate and momentum and the head's rate at every step."""

    def __init__(self):
        self.steps = []

    def before_train_iter(self, runner, batch_idx, data_batch=None):
        first, *_, head = runner.optim_wrapper.optimizer.param_groups
        self.steps.append((first["lr"], first.get("momentum"), head["lr"]))


def train(
    folder, epochs, model=None, shape=(2,), steps=10, optimizer=SGD, hooks=(), default_hooks=(), **options
):
    """A stock Runner with ten steps to an epoch."""
    data = [
        {"inputs": each} for each in torch.rand(2 * steps, *shape, generator=torch.Generator().manual_seed(0))
    ]
    Runner(
        model or Toy(),
        str(folder),
        train_dataloader=torch.utils.data.DataLoader(data, 2),
        train_cfg=dict(by_epoch=True, max_epochs=epochs),
        optim_wrapper=dict(optimizer=optimizer, head_lr_factor=8, **GROUPED),
        default_hooks=dict(checkpoint=None, **dict(default_hooks)),
        custom_hooks=[rates := Rates(), *hooks],
        log_level="ERROR",
        **options,
    ).train()
    return rates.steps


@pytest.mark.parametrize(
    ("step", "epochs", "options", "expected"),
    [
        (14, 30, {"final_factor": 1}, (0.1 * 15 / 30, 0.8 + 0.1 * 14 / 29)),
        (
            4,
            8,
            {"final_factor": 1},
            (0.1 * 5 / 10, 0.8 + 0.1 * 4 / 9),
        ),  # warm-up is cut to an eighth of the run
        (13, 4, {"final_factor": 0.4}, (0.08, 0.9)),  # a third of the way to the last step
        (40, 12, {"decay": "cosine", "final_factor": 0}, (0.075, 0.9)),
        (95, 10, {"decay": "steps", "milestones": (0.6, 0.9)}, (0.001, 0.9)),
    ],
)
def test_the_schedule_by_hand(step, epochs, options, expected, tmp_path):
    rates = train(tmp_path, epochs, default_hooks=dict(param_scheduler=dict(type="ScheduleHook", **options)))
    assert rates[step] == pytest.approx((*expected, 8 * expected[0]))


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in shipped_configs()
        if name.startswith(("yolo", "ssd"))
        and name.endswith(("_kitti", "_voc"))
        and "_n_" not in name
        and "_l_" not in name
    ],
)
def test_a_shipped_configs_schedulers_are_those_of_its_short_key(name, tmp_path):
    cfg = load_config(name)
    own = dict(epochs=cfg.train_cfg.max_epochs, steps=2, optimizer=cfg.optim_wrapper.optimizer)
    written = train(tmp_path, param_scheduler=cfg.param_scheduler, **own)
    short = train(tmp_path, default_hooks=dict(param_scheduler=cfg.default_hooks.param_scheduler), **own)
    # They differ only in the rate of the very first step, which `resolve` fits to the length of the warm-up.
    warm = 2 * cfg.default_hooks.param_scheduler.warmup_epochs - 1
    assert [rate for rate, *_ in written[warm:]] == pytest.approx(
        [rate for rate, *_ in short[warm:]], rel=2e-3
    )
    assert written[warm - 1][0] < written[warm][0]
    assert [momentum for _, momentum, _ in written] == [momentum for _, momentum, _ in short]
    assert cfg.derived.param_scheduler == cfg.param_scheduler


def groups_of(model, optimizer=SGD, **options):
    groups = build_optim_wrapper(
        model, dict(optimizer=optimizer, **GROUPED, **options)
    ).optimizer.param_groups
    settings = {
        parameter: (group["lr"], group["weight_decay"]) for group in groups for parameter in group["params"]
    }
    return {name: settings[parameter] for name, parameter in model.named_parameters()}


def test_every_parameter_is_optimised_and_only_layer_weights_decay():
    model = nn.Sequential(CrissCrossBlock(8), nn.GroupNorm(2, 8))
    decaying = {f"0.{name}.weight" for name in ("query", "key", "value")}
    assert groups_of(model, nominal_batch=64, batch_size_per_gpu=16) == {
        name: (0.1, 0.0025 if name in decaying else 0) for name, _ in model.named_parameters()
    }


def test_paramwise_rules_apply_on_top():
    model = Toy(nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2)))
    found = groups_of(
        model, paramwise_cfg=dict(custom_keys={"backbone": dict(lr_mult=0.5)}), head_lr_factor=4
    )
    assert [found[f"{layer}.weight"] for layer in ("backbone.0", "backbone.1", "bbox_head")] == [
        (0.05, 0.01),
        (0.05, 0),
        (0.4, 0.01),
    ]
    assert groups_of(model, paramwise_cfg=dict(norm_decay_mult=2))["backbone.1.weight"] == (0.1, 0.02)


@pytest.mark.parametrize(("kind", "count"), [("SGD", 4), ("AdamW", 0)])
def test_only_sgd_takes_longer_steps_for_open_gates(kind, count):
    model = nn.Sequential(SEBlock(8), CrissCrossBlock(8))
    gates = [name for name, (lr, _) in groups_of(model, dict(type=kind, lr=0.1)).items() if lr == 20]
    assert gates == [name for name, _ in model[0].named_parameters("0")][:count]


def test_the_average_is_mmyolos(tmp_path):
    from mmengine.hooks import EMAHook

    torch.manual_seed(0)
    theirs = EMAHook("mmyolo.ExpMomentumEMA", momentum=0.01, gamma=3, update_buffers=True)
    ours, model = AverageWeightsHook(0.01, 3), Toy(nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2)))
    warm = dict(
        type="LinearLR", start_factor=1e-9, by_epoch=False, end=3
    )  # theirs copies the first step's weights
    train(tmp_path, 1, model, optimizer=SGD | dict(lr=0.01), hooks=[theirs, ours], param_scheduler=warm)
    expected, found = (dict(hook.ema_model.module.named_parameters()) for hook in (theirs, ours))
    torch.testing.assert_close(found, expected)
    assert not torch.allclose(found["bbox_head.weight"], model.bbox_head.weight)
    assert ours.ema_model.module.backbone[1].running_mean.any()


def test_only_pretrained_norms_keep_their_statistics_and_folding_changes_nothing(tmp_path):
    def network():
        kinds = enumerate(("Conv2d", "deconv", "Conv2d"))
        return nn.Sequential(
            *(ConvModule(2 + i, 3 + i, 2, conv_cfg=dict(type=k), norm_cfg=dict(type="BN")) for i, k in kinds)
        )

    source, model, images = network(), Toy(network()), torch.rand(2, 2, 6, 6)
    source(images)
    torch.save({"state_dict": source[:2].state_dict(prefix="backbone.")}, tmp_path / "start.pth")
    hooks = [dict(type="PretrainedHook"), dict(type="FreezeStatisticsHook")]
    train(
        tmp_path,
        1,
        model,
        (2, 6, 6),
        optimizer=SGD | {"lr": 0},
        hooks=hooks,
        load_from=str(tmp_path / "start.pth"),
    )
    torch.testing.assert_close(model.backbone[:2](images), source.eval()[:2](images))
    assert [layer.bn.training for layer in model.backbone] == [False, False, True]


@pytest.mark.parametrize(("native", "expected"), [(False, "float32"), (True, "bfloat16")])
def test_a_cpu_uses_bfloat16_only_if_it_computes_in_it(monkeypatch, native, expected):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    assert hardware.pick_precision("auto", torch.device("cpu")) == expected
