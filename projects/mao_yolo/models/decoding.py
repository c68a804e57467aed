"""One form of output for every head, so that all share one post-processing."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from torch import Tensor


@singledispatch
def decode(head: Any, feats: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """Every candidate's xyxy box (B, N, 4) on the canvas and its scores (B, N, classes), in float32.

    Our heads have this as a method; the libraries' heads are registered here.
    """
    return head.decode(feats)
