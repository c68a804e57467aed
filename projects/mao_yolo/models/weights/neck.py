"""Fits a pretrained `PANNeck` into one of other widths or levels, so that it still computes the same."""

import re
from typing import Any

import torch
from mmcv.cnn import ConvModule
from torch import Tensor

from mao_yolo.models.necks import PANNeck

State = dict[str, Tensor]

_SHIFT = 6.0
"""Added to a value of unit spread, it lifts it to where SiLU is a straight line."""


def _inputs(state: State, key: str) -> list[int]:
    """The widths of the maps that are concatenated to form a convolution's input."""
    total = state[key].shape[1]
    if ".final_conv." in key:
        return [total // 2, total // 2]
    if match := re.match(r"neck\.(top_down|bottom_up)\.(\d+)\.(main|short)_conv", key):
        layer = "reduce" if match[1] == "top_down" else "down"
        first = len(state.get(f"neck.{layer}.{match[2]}.conv.weight", ()))  # a first step may lack it
        return [first, total - first]
    return [total]


def embed(key: str, target: State, source: State) -> int:
    """Copy a neck tensor into the first channels of its counterpart; returns how many values were copied.

    The copied rows ignore any added input, so added channels start without effect. A backbone map of
    another width comes from another stage, and counts as added. A layer that would have no input left
    stays as it is.
    """
    rows = min(len(target[key]), len(source[key]))
    into, values = target[key][:rows], source[key][:rows]
    if into.ndim == 1:
        return into.copy_(values).numel()
    pieces = list(
        zip(into.split(_inputs(target, key), 1), values.split(_inputs(source, key), 1), strict=True)
    )
    if re.match(r"neck\.top_down\.\d+\.(main|short)_conv", key) and pieces[1][0].shape != pieces[1][1].shape:
        del pieces[1]
    if not any(new.numel() and old.numel() for new, old in pieces):
        return 0
    into.zero_()
    return sum(new[:, : old.shape[1]].copy_(old[:, : new.shape[1]]).numel() for new, old in pieces)


def _pass_through(layer: ConvModule, rows: Tensor, inputs: Tensor) -> None:
    """Make those output channels repeat those input channels, which hold shifted values of unit spread."""
    centre = layer.conv.kernel_size[0] // 2
    layer.conv.weight[rows] = 0
    layer.conv.weight[rows, inputs, centre, centre] = 1
    norm = layer.bn
    norm.weight[rows], norm.bias[rows] = 1, _SHIFT
    norm.running_mean[rows], norm.running_var[rows] = _SHIFT, 1 - norm.eps


def bridge(neck: PANNeck, step: int, width: int) -> None:
    """Lead a pretrained level's output through the layers that a new, finer level puts in its way.

    Before, the C3 `top_down[step - 1]` fed its predictor and the way up directly, with its first `width`
    channels. Now a 1x1 convolution and the C3 `bottom_up[step]` follow it. Its scaling and SiLU are
    put off until the end of those, and the layers between hand the values on unchanged. If they are
    too narrow for all channels, the strongest pass and the others start as constants.
    """
    layers: Any = (
        neck.top_down[str(step - 1)],
        *(each[str(step)] for each in (neck.reduce, neck.down, neck.bottom_up)),
    )
    pretrained, reduce, down, c3 = layers
    start, end, half = pretrained.final_conv.bn, c3.final_conv.bn, c3.main_conv.out_channels
    width = min(width, start.num_features, end.num_features)
    scale, shift = start.weight[:width].clone(), start.bias[:width].clone()
    passing = scale.abs().topk(min(width, reduce.out_channels)).indices
    carriers = torch.arange(len(passing))
    main, short = carriers[:half], carriers[half:]
    joined_at = down.out_channels

    start.weight[passing], start.bias[passing] = 1, _SHIFT
    _pass_through(reduce, carriers, passing)
    _pass_through(c3.short_conv, short - half, joined_at + short)
    _pass_through(c3.main_conv, main, joined_at + main)
    for block in c3.blocks:
        _pass_through(block.conv1, main, main)
        _pass_through(block.conv2, main, main)
    _pass_through(c3.final_conv, passing, carriers)
    end.weight[:width], end.bias[:width] = 0, shift
    end.weight[passing] = scale[passing]
