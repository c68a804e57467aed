import itertools

import pytest
import torch
from torch import nn

from mao_yolo.models import attention

PARAMETERS = {  # at 32, 64 and 512 channels
    "SEBlock": (162, 580, 33_312),
    "CBAMBlock": (261, 679, 33_411),
    "ECABlock": (3, 3, 5),
    "ShuffleAttentionBlock": (12, 24, 192),
    "MSCAMBlock": (1_184, 4_416, 264_704),
    "CrissCrossBlock": (1_321, 5_201, 328_321),
}


@pytest.fixture
def x():
    torch.manual_seed(0)
    return torch.randn(2, 32, 3, 5).contiguous(memory_format=torch.channels_last)


def randomised(block):
    for parameter in block.parameters():
        nn.init.normal_(parameter, std=0.3)
    return block


def copy_parameters(source, target):
    for old, new in zip(source.parameters(), target.parameters(), strict=True):
        new.data = old.data.reshape(new.shape)


@pytest.mark.parametrize("name", PARAMETERS)
def test_parameter_counts(name):
    blocks = [getattr(attention, name)(channels) for channels in (32, 64, 512)]
    assert tuple(sum(p.numel() for p in block.parameters()) for block in blocks) == PARAMETERS[name]


@pytest.mark.parametrize("name", PARAMETERS)
def test_every_parameter_learns_from_one_narrow_image(name):
    torch.manual_seed(0)
    block = getattr(attention, name)(16)
    block(torch.randn(1, 16, 4, 6) + 0.5).square().sum().backward()
    assert all(parameter.grad.any() for parameter in block.parameters())


def test_se_equals_mmdets(x):
    from mmdet.models.layers import SELayer

    ours, theirs = randomised(attention.SEBlock(32)), SELayer(32)
    copy_parameters(ours, theirs)
    torch.testing.assert_close(ours(x), theirs(x))


def test_cbam_equals_mmyolos(x):
    from mmyolo.models import CBAM

    ours, theirs = randomised(attention.CBAMBlock(32)), CBAM(32)
    copy_parameters(ours, theirs)
    torch.testing.assert_close(ours(x), theirs(x))


def test_eca_mixes_neighbouring_channels(x):
    block = attention.ECABlock(32)
    block.conv.weight.data = torch.tensor([[[2.0, 0, 0]]])
    before = torch.cat([torch.zeros(2, 1), x.mean((2, 3))[:, :-1]], 1)
    torch.testing.assert_close(block(x), x * (2 * before).sigmoid()[..., None, None])


def test_shuffle_attention_channel_by_channel(x):
    block = randomised(attention.ShuffleAttentionBlock(32))
    out = block(x)
    for channel, values in enumerate(x[1]):
        i = channel % 2  # groups of four channels, in halves of two
        if channel % 4 < 2:
            logit = block.channel_scale[i] * values.mean() + block.channel_shift[i]
        else:
            normal = (values - values.mean()) / (values.var(correction=0) + 1e-5).sqrt()
            logit = block.spatial_scale[i] * (normal * block.norm.weight[i] + block.norm.bias[i])
            logit = logit + block.spatial_shift[i]
        torch.testing.assert_close(out[1, channel % 16 * 2 + channel // 16], values * logit.sigmoid())


def test_ms_cam_adds_a_local_and_a_pooled_context(x):
    block = randomised(attention.MSCAMBlock(32)).eval()

    def context(layers, vector):
        squeeze, first, _, excite, last = layers
        hidden = squeeze.weight[..., 0, 0] @ vector * first.weight / (1 + 1e-5) ** 0.5 + first.bias
        return excite.weight[..., 0, 0] @ hidden.relu() * last.weight / (1 + 1e-5) ** 0.5 + last.bias

    pixel = x[1, :, 2, 3]
    gate = (context(block.local, pixel) + context(block.pooled, x[1].mean((1, 2)))).sigmoid()
    torch.testing.assert_close(block(x)[1, :, 2, 3], pixel * gate)


def test_criss_cross_position_by_position(x):
    block = randomised(attention.CrissCrossBlock(32))
    out, positions = block(x), list(itertools.product(range(3), range(5)))
    for row, column in positions:
        pixel = x[1, :, row, column]
        cross = torch.stack([x[1, :, r, c] for r, c in positions if r == row or c == column])
        context = (block.key(cross) @ block.query(pixel)).softmax(0) @ block.value(cross)
        torch.testing.assert_close(out[1, :, row, column], pixel + block.gamma * context)
