"""How well anchors suit a set of boxes, and better ones where they do not."""

from dataclasses import dataclass

import numpy as np

RATIO_LIMIT = 4.0
"""A box trains an anchor only if its width and its height are both within this factor of the anchor's."""
ENOUGH = 0.98
"""Above this coverage anchors are left alone: pretrained predictors know them."""
SMALLEST = 2.0
"""Boxes with a side below this many canvas pixels are too small to learn."""

_MOST_BOXES = 5000
_GENERATIONS = 500


@dataclass(frozen=True)
class Coverage:
    """The share of boxes, from 0 to 1, that have an anchor within the ratio limit."""

    overall: float
    per_level: tuple[float, ...]


def coverage(wh: np.ndarray, anchors: np.ndarray) -> Coverage:
    """Coverage of (N, 2) box sizes by (levels, per_level, 2) anchors, in canvas pixels; 1 without boxes."""
    if not len(wh):
        return Coverage(1.0, (1.0,) * len(anchors))
    covered = np.array([_likeness(wh, level) > 1 / RATIO_LIMIT for level in np.asarray(anchors, float)])
    return Coverage(float(covered.any(axis=0).mean()), tuple(covered.mean(axis=1).tolist()))


def choose_anchors(wh: np.ndarray, anchors: np.ndarray, seed: int) -> np.ndarray:
    """`anchors`, unless they cover 98 % of the boxes or less and a refit of the same shape covers more."""
    anchors = np.asarray(anchors)
    before = coverage(wh, anchors).overall
    if before > ENOUGH:
        return anchors
    learnable = wh[wh.min(axis=1) >= SMALLEST]
    if len(learnable) < anchors.size // 2:
        return anchors
    refit = _fit(learnable, anchors.size // 2, np.random.default_rng(seed)).reshape(anchors.shape)
    return refit if coverage(wh, refit).overall > before else anchors


def _likeness(wh: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """(N,) from 0 to 1: the worse of the two side ratios to the best of the (A, 2) anchors."""
    ratios = [
        np.minimum(sides, anchor) / np.maximum(sides, anchor)
        for sides, anchor in zip(wh.T, anchors.T[..., None], strict=True)
    ]
    return np.minimum(*ratios).max(axis=0)


def _fit(wh: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """(count, 2) anchors by rising area: k-means on log sizes, then mutations that are kept if they help.

    Logarithms, because the rule is about ratios: in pixels, k-means spends its anchors on the large boxes.
    """
    wh = rng.permutation(wh)[:_MOST_BOXES]
    logs = np.log(wh)
    by_area = logs[logs.sum(axis=1).argsort()]
    centres = np.array([part.mean(axis=0) for part in np.array_split(by_area, count)])
    for _ in range(30):
        nearest = ((logs[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
        for index in np.unique(nearest):
            centres[index] = logs[nearest == index].mean(axis=0)

    def fitness(anchors: np.ndarray) -> float:
        likeness = _likeness(wh, anchors)
        return float(np.where(likeness > 1 / RATIO_LIMIT, 1 + likeness, 0).mean())

    best = np.exp(centres)
    best_fitness = fitness(best)
    for _ in range(_GENERATIONS):
        steps = rng.normal(0, 0.3 * rng.random(), best.shape) * (rng.random(best.shape) < 0.3)
        mutant = np.maximum(best * np.exp(steps), SMALLEST)
        if (mutant_fitness := fitness(mutant)) > best_fitness:
            best, best_fitness = mutant, mutant_fitness
    return best[best.prod(axis=1).argsort()].round(1)
