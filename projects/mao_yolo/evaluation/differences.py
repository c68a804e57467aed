"""Whether a difference in score is more than the luck of the seeds and of the test images.

The seeds' part of the variance is the usual one of a mean. The images' part is a jackknife that leaves out
one drive at a time, since a drive's frames resemble each other. Welch and Satterthwaite's rule joins them.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import stats

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.evaluation.protocols import Matched

MEASURES = ("mAP50", "mAP")
LEVEL, POWER = 0.95, 0.8
_MOST_BLOCKS = 20


@dataclass(frozen=True)
class Blocks:
    """The test images, divided into the blocks that the jackknife leaves out one at a time."""

    of_unit: dict[str, int]
    """The block of each drive or, without `by_drive`, of each image."""
    by_drive: bool
    sizes: np.ndarray
    """How many objects each block has."""

    @classmethod
    def of(cls, splits: Iterable[Split]) -> Self:
        """Makes blocks of whole drives where those are known, and else of neighbours by name.

        A single drive says nothing about how drives differ. Its two halves stand in for two drives, so that
        fewer drives never give more degrees of freedom.
        """
        images = {each.id: each for split in splits for each in split.annotations}.values()
        groups = {each.group for each in images}
        by_drive = len(groups) > 1
        objects: Counter[str] = Counter()
        for each in images:
            objects[_unit(each, by_drive)] += int(each.wanted.sum())
        units = sorted(objects)
        if is_one_drive := not by_drive and None not in groups:
            units.sort(key=len)  # frame 10 comes after frame 9
        count = min(len(units), 2 if is_one_drive else _MOST_BLOCKS)
        numbers = np.arange(len(units)) * count // len(units)
        sizes = np.bincount(numbers, [objects[unit] for unit in units])
        return cls(dict(zip(units, numbers.tolist(), strict=True)), by_drive, sizes)

    @property
    def effective(self) -> float:
        """Kish's effective sample size: how many equal blocks would tell as much as these unequal ones."""
        return float(self.sizes.sum() ** 2 / np.square(self.sizes).sum())

    def scores(self, split: Split, matched: Matched, measure: str = "mAP50") -> np.ndarray:
        """The measure on the whole split, and then without each block. `mAP` needs COCO's matches."""
        own = np.array([self.of_unit[_unit(each, self.by_drive)] for each in split.annotations])
        subsets = ((own != block).astype(int) for block in range(-1, len(self.sizes)))
        scores = (matched.resampled(counts).scores() for counts in subsets)
        return np.array([each.map50 if measure == "mAP50" else each.map or 0.0 for each in scores])


def _unit(annotation: Annotation, by_drive: bool) -> str:
    return (by_drive and annotation.group) or annotation.id


@dataclass(frozen=True)
class Difference:
    """A difference in score and its interval. With one seed there is only the `value`."""

    value: float
    low: float | None = None
    high: float | None = None
    detectable: float | None = None
    """A true difference of this size would get a verdict four times in five."""
    verdict: str | None = None
    """`better`, `worse` or `within noise`."""


def differences(
    scores: Mapping[str, np.ndarray], contrasts: Sequence[Mapping[str, float]], blocks: Blocks
) -> list[Difference]:
    """Weighted sums of rows' mean scores, whose intervals all hold together with the chance `LEVEL`.

    `scores` has for each row one `Blocks.scores` for each seed. A row with one seed takes the largest
    variance of the others in the sum, provided that those are more than half of them.
    """

    def replicated(weights: Mapping[str, float]) -> bool:
        return 2 * sum(len(scores[row]) > 1 for row in weights) > len(weights) and len(blocks.sizes) > 1

    alpha = (1 - LEVEL) / max(sum(map(replicated, contrasts)), 1)  # Bonferroni
    found = []
    for weights in contrasts:
        value, *left_out = np.sum([w * scores[row].mean(0) for row, w in weights.items()], 0).tolist()
        if not replicated(weights):
            found.append(Difference(value))
            continue
        parts = [(float(np.var(left_out)) * (len(left_out) - 1), max(blocks.effective - 1, 1))]
        parts += _seed_parts({row: scores[row][:, 0] for row in weights}, weights)
        variances, freedoms = np.array(parts).clip(1e-18).T
        error, freedom = variances.sum() ** 0.5, variances.sum() ** 2 / (variances**2 / freedoms).sum()
        margin, more = (error * stats.t.ppf([1 - alpha / 2, POWER], freedom)).tolist()
        verdict = "better" if value > margin else "worse" if value < -margin else "within noise"
        found.append(Difference(value, value - margin, value + margin, margin + more, verdict))
    return found


def _seed_parts(scores: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> list[tuple[float, float]]:
    """Variances that the rows add to their weighted sum, each with its degrees of freedom."""
    spreads = {row: float(seeds.var(ddof=1)) for row, seeds in scores.items() if len(seeds) > 1}
    noisiest = max(spreads, key=spreads.__getitem__)
    factors = {row: weights[row] ** 2 / len(scores[row]) for row in spreads}
    factors[noisiest] += sum(weights[row] ** 2 for row in weights.keys() - spreads)
    return [(factors[row] * spread, len(scores[row]) - 1) for row, spread in spreads.items()]
