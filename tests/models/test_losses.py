import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torchvision import ops

from mao_yolo.core.errors import UserError
from mao_yolo.models.losses import BoxLoss

MODES = ("iou", "giou", "diou", "ciou", "mpdiou")
TABLE = [
    ((0, 0, 2, 2), (1, 1, 3, 3), (10, 10), (1 / 7, -5 / 63, 2 / 63, 2 / 63, 43 / 350)),
    ((0, 0, 2, 2), (4, 0, 6, 2), (10, 10), (0, -1 / 3, -2 / 5, -2 / 5, -0.16)),
    ((3, 3, 7, 7), (4, 4, 6, 6), (10, 10), (0.25, 0.25, 0.25, 0.25, 0.23)),
    ((0, 0, 4, 4), (1, 1, 3, 3), (20, 10), (0.25, 0.25, 0.25, 0.25, 0.242)),
    ((0, 0, 4, 2), (0, 0, 2, 4), (8, 6), (1 / 3, 1 / 12, 13 / 48, 0.237082, 19 / 75)),
    ((0, 0, 1, 1), (9, 9, 10, 10), (10, 10), (0, -0.98, -0.81, -0.81, -1.62)),
    ((100, 100, 116, 132), (104, 100, 120, 132), (640, 640), (0.6, 0.6, 262 / 445, 262 / 445, 0.599961)),
    ((1, 2, 5, 9), (1, 2, 5, 9), (10, 10), (1, 1, 1, 1, 1)),
]


def random_pairs(seed):
    corners = torch.rand(2, 20, 2, 2, generator=torch.Generator().manual_seed(seed)) * 100
    return torch.cat([corners[:, :, 0], corners[:, :, 0] + corners[:, :, 1] + 1], -1)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
@pytest.mark.parametrize(("pred", "target", "canvas_wh", "expected"), TABLE)
def test_values_by_hand(pred, target, canvas_wh, expected, dtype):
    pair = torch.tensor([pred], dtype=dtype), torch.tensor([target], dtype=dtype)
    assert [1 - BoxLoss(mode)(*pair, canvas_wh).item() for mode in MODES] == pytest.approx(expected, abs=1e-5)


@given(st.integers(0, 999))
def test_values_and_gradients_equal_torchvisions(seed):
    pred, target = random_pairs(seed)
    pred.requires_grad_()
    references = ops.generalized_box_iou_loss, ops.distance_box_iou_loss, ops.complete_box_iou_loss
    for mode, reference in zip(("giou", "diou", "ciou"), references, strict=True):
        losses = BoxLoss(mode)(pred, target, (1, 1)), reference(pred, target)
        torch.testing.assert_close(*losses)
        torch.testing.assert_close(*(torch.autograd.grad(loss.sum(), pred)[0] for loss in losses))


@given(st.integers(0, 999), st.sampled_from([4, 8, 16, 32]))
def test_mpdiou_is_the_same_in_pixels_and_in_grid_units(seed, stride):
    pairs, loss = random_pairs(seed), BoxLoss("mpdiou")
    torch.testing.assert_close(loss(*pairs, (640, 192)), loss(*pairs / stride, (640 / stride, 192 / stride)))


@pytest.mark.parametrize("mode", MODES)
def test_a_box_without_area_gives_a_finite_gradient(mode):
    pred = torch.tensor([[3.0, 3, 3, 3]], requires_grad=True)
    BoxLoss(mode)(pred, torch.tensor([[1.0, 1, 5, 5]]), (10, 10)).backward()
    assert pred.grad.isfinite().all()


def test_a_misspelt_mode_is_named():
    with pytest.raises(UserError, match="Did you mean mpdiou"):
        BoxLoss("mdpiou")
