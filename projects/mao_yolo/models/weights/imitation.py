"""Fits the changed layers of a YOLOv5 so that they compute what the pretrained network does.

Layer by layer, in the order in which they run, each convolution is solved by least squares to give the
pretrained layer's values from the inputs that it really gets. So each also makes up for the errors before it.
A layer whose map is twice as fine as the pretrained one imitates that on images of twice the size.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any, NamedTuple

import torch
from mmcv.cnn import ConvModule
from mmyolo.models import YOLOv5Head
from torch import Tensor, nn
from torch.nn.functional import interpolate, pad

_PIXELS_PER_SAMPLE = 400
"""Each layer is fitted at one place for this many pixels of the images."""
_RIDGE = 0.03
"""How firmly the weights are held to their start, as a share of the inputs' mean variance."""
_TOLERATED = 0.01
"""A layer is left alone if its squared error is below this share of the pretrained layer's variance."""
_FINEST_STEP, _FINER_STEP = "neck.top_down.1.", "neck.top_down.2."


class Counterpart(NamedTuple):
    """The pretrained layer that a layer imitates."""

    name: str
    zoom: int
    """By how much its images are enlarged, so that the two maps have the same cells."""


def _layers(model: nn.Module) -> dict[str, ConvModule]:
    """The plain convolutions with a batch norm."""
    return {
        name: layer
        for name, layer in model.named_modules()
        if isinstance(layer, ConvModule)
        and layer.norm_name == "bn"
        and type(layer.conv) is nn.Conv2d
        and (layer.conv.groups, layer.conv.dilation, layer.conv.bias) == (1, (1, 1), None)
    }


@contextmanager
def _watching(model: nn.Module, names: Iterable[str], see: Callable[[str, Tensor], Any]) -> Iterator[None]:
    """Show each named layer's map to `see`, before its activation overwrites it."""

    def hook(name: str, norm: nn.Module, inputs: Any, output: Tensor) -> None:
        see(name, output)

    with ExitStack() as hooks:
        for name in names:
            hooks.enter_context(model.get_submodule(f"{name}.bn").register_forward_hook(partial(hook, name)))
        yield


def _maps(model: Any, inputs: Tensor) -> dict[str, Tensor]:
    maps: dict[str, Tensor] = {}
    with _watching(model, _layers(model), lambda name, values: maps.update({name: values.clone()})):
        model.extract_feat(inputs)
    return maps


def _has_faded(values: Tensor, scales: Tensor) -> bool:
    """Whether a map varies far less than its batch norm promises, as in a barely trained network."""
    return bool(values.var((0, 2, 3)).mean() < 1e-3 * scales.square().mean())


def _is_off(values: Tensor, wanted: Tensor) -> bool:
    return bool((values - wanted).square().mean() > _TOLERATED * wanted.var())


@torch.no_grad()
def changed_layers(model: nn.Module, teacher: nn.Module, inputs: Tensor) -> dict[str, Counterpart]:
    """Find the layers that have a pretrained counterpart, but do not compute on `inputs` what it does.

    Both models are in evaluation mode. A layer whose batch norm was changed on purpose, to make up for a gate
    or to pass values on, is left out. A teacher whose features fade has nothing to teach.
    """
    ours, theirs, changed = _maps(model, inputs), _maps(teacher, inputs), {}
    if any(_has_faded(values, teacher.get_parameter(f"{name}.bn.weight")) for name, values in theirs.items()):
        return {}
    for name, values in ours.items():
        if (source := name.replace(_FINER_STEP, _FINEST_STEP)) not in theirs:
            continue
        rows = min(values.shape[1], theirs[source].shape[1])
        values, wanted = values[:, :rows], theirs[source][:, :rows]
        scales = (
            each.get_parameter(f"{at}.bn.weight")[:rows] for each, at in ((model, name), (teacher, source))
        )
        if values.shape[2:] == tuple(2 * side for side in wanted.shape[2:]):
            changed[name] = Counterpart(source, 2)
        elif values.shape == wanted.shape and torch.equal(*scales) and _is_off(values, wanted):
            changed[name] = Counterpart(source, 1)
    return changed


def _choose_cells(boxes: Sequence[Tensor], stride: int, shape: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Rows and columns, each (images, cells), of a map. Half lie on objects, and each object gets as many."""
    weights = torch.zeros(len(boxes), *shape)
    for own, xyxy in zip(weights, boxes, strict=True):
        for left, top, right, bottom in (
            (xyxy / stride + torch.tensor([-1, -1, 2, 2])).clamp(min=0).int().tolist()
        ):
            covered = own[top:bottom, left:right]
            covered += 1 / max(covered.numel(), 1)
    weights = weights.flatten(1)
    weights = weights + weights.mean(1, keepdim=True).clamp(min=1e-6)
    count = math.ceil(shape[0] * shape[1] * stride**2 / _PIXELS_PER_SAMPLE)
    cells = torch.multinomial(weights, count, True, generator=torch.Generator().manual_seed(0))
    return cells // shape[1], cells % shape[1]


def _at(maps: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """The (images * cells, channels) values of maps at those cells."""
    return maps.permute(0, 2, 3, 1)[torch.arange(len(maps))[:, None], rows, columns].flatten(0, 1)


def _patches(conv: nn.Conv2d, inputs: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """What a convolution reads for those cells of its output, ordered by kernel row, column and channel."""
    (height, width), (down, across), (above, beside) = conv.kernel_size, conv.stride, map(int, conv.padding)
    padded = pad(inputs, (beside, beside, above, above))
    taps = [_at(padded, rows * down + i, columns * across + j) for i in range(height) for j in range(width)]
    return torch.cat(taps, 1)


def _ridge(patches: Tensor, wanted: Tensor, start: Tensor) -> tuple[Tensor, Tensor]:
    """The weights (outputs, inputs) near `start`, and the biases, that best turn patches into `wanted`."""
    patch_mean, wanted_mean = patches.mean(0), wanted.mean(0)
    patches, wanted = patches - patch_mean, wanted - wanted_mean
    gram = patches.T @ patches
    damped = gram + (_RIDGE * gram.diagonal().mean() + 1e-3) * torch.eye(len(gram))
    weights = start + torch.linalg.solve(damped, patches.T @ wanted - gram @ start.T).T
    # Least squares shrinks what it cannot predict, and over twenty layers the features would fade.
    explained = (weights @ gram * weights).sum(1) / wanted.square().sum(0).clamp(min=1e-6)
    weights *= explained.clamp(0.01, 1)[:, None] ** -0.25
    return weights, wanted_mean - weights @ patch_mean


def _fit(layer: ConvModule, inputs: Tensor, cells: tuple[Tensor, Tensor], wanted: Tensor) -> None:
    """Solve a layer's first channels. The filters keep their lengths, and so their pace of learning."""
    conv, norm, rows = layer.conv, layer.bn, min(layer.out_channels, wanted.shape[1])
    filters = conv.weight[:rows].permute(0, 2, 3, 1)
    start = filters.flatten(1)
    gain = (norm.weight / (norm.running_var + norm.eps).sqrt())[:rows, None]
    weights, biases = _ridge(_patches(conv, inputs, *cells), wanted[:, :rows], start * gain)
    gain = (weights.norm(dim=1) + 1e-6) / (start.norm(dim=1) + 1e-6)
    filters.copy_((weights / gain[:, None]).view(filters.shape))
    # With true statistics, the layer computes the same when training uses each batch's own.
    variance, mean = torch.var_mean(conv(inputs)[:, :rows], (0, 2, 3))
    norm.running_mean[:rows], norm.running_var[:rows] = mean, variance
    norm.weight[:rows], norm.bias[:rows] = gain * (variance + norm.eps).sqrt(), biases + gain * mean


def _share_predictor(model: Any, teacher: Any) -> None:
    """A new, finest level computes what the next one does on enlarged images, with half its anchors."""
    width = teacher.get_submodule(f"{_FINEST_STEP}final_conv").out_channels
    finest, next_one, *_ = model.bbox_head.head_module.convs_pred
    if min(finest.in_channels, next_one.in_channels) >= width:
        finest.weight.zero_()[:, :width] = next_one.weight[:, :width]
        finest.bias.copy_(next_one.bias)


@torch.no_grad()
def imitate(
    model: Any, teacher: Any, layers: Mapping[str, Counterpart], inputs: Tensor, boxes: Sequence[Tensor]
) -> None:
    """Fit `layers` to their counterparts, on a batch of inputs. Each image's xyxy `boxes` get more weight."""

    @cache
    def cells(shape: torch.Size) -> tuple[Tensor, Tensor]:
        return _choose_cells(boxes, inputs.shape[2] // shape[0], shape)

    wanted: dict[str, list[Tensor]] = {name: [] for name in layers}

    def record(pupils: dict[str, str], image: int, name: str, maps: Tensor) -> None:
        wanted[pupils[name]].append(_at(maps, *(each[image, None] for each in cells(maps.shape[2:]))))

    for zoom in {each.zoom for each in layers.values()}:
        pupils = {each.name: name for name, each in layers.items() if each.zoom == zoom}
        for index, image in enumerate(inputs.split(1)):
            with _watching(teacher, pupils, partial(record, pupils, index)):
                teacher.extract_feat(interpolate(image, scale_factor=zoom, mode="bilinear"))

    def fit(name: str, layer: ConvModule, arguments: tuple[Tensor]) -> None:
        shape = layer.conv(arguments[0][:1]).shape[2:]
        _fit(layer, arguments[0], cells(shape), torch.cat(wanted.pop(name)))

    with ExitStack() as hooks:
        for name in layers:
            hooks.enter_context(model.get_submodule(name).register_forward_pre_hook(partial(fit, name)))
        model.extract_feat(inputs)
    if isinstance(model.bbox_head, YOLOv5Head) and f"{_FINER_STEP}final_conv" in layers:
        _share_predictor(model, teacher)
