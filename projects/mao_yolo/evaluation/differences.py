"""Whether a difference in score is more than the luck of the seeds and of the test images.

Runs with one seed share much of their luck, so the seeds' part of the variance is that of a paired test.
The images' part is a jackknife that leaves out one drive at a time, since a drive's frames resemble each
other. Welch and Satterthwaite's rule joins them, but no interval is narrower than either part's own.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import stats

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.detections import Detections
from mao_yolo.evaluation.flat import Objects
from mao_yolo.evaluation.protocols import Matched, match, match_for_map
from mao_yolo.evaluation.protocols.coco import SIZES

_AREAS = {f"mAP_{size}": areas for size, areas in SIZES.items()}
MEASURES = ("mAP50", "mAP", *_AREAS)
LEVEL, POWER = 0.95, 0.8
_MOST_BLOCKS = 20

BySeed = Mapping[int, np.ndarray]
"""A row's `Blocks.scores` for each of its seeds."""
_Variance = tuple[float, float]
"""A part of a difference's variance, and its degrees of freedom."""


def count_objects(split: Split, measure: str) -> np.ndarray:
    """How many objects each image has that count under the measure."""
    objects, (low, high) = Objects.of(split), _AREAS.get(measure, (0, np.inf))
    wanted = np.concatenate([each.wanted for each in split.annotations])
    counted = wanted & (objects.areas >= low) & (objects.areas <= high)
    return np.bincount(objects.images[counted], minlength=len(split))


def match_for(measure: str, split: Split, detections: Sequence[Detections], protocol: str) -> Matched:
    """The matches from which `Blocks.scores` can take the measure. Only mAP50 follows the `protocol`."""
    if measure == "mAP":
        return match_for_map(split, detections)
    return match(split, detections, protocol if measure == "mAP50" else "coco")


@dataclass(frozen=True)
class Blocks:
    """The test images, divided into the blocks that the jackknife leaves out one at a time."""

    of_unit: dict[str, int]
    """The block of each drive or, without `by_drive`, of each image."""
    by_drive: bool
    sizes: np.ndarray
    """How many objects each block has that count under the measure."""

    @classmethod
    def of(cls, splits: Iterable[Split], measure: str = "mAP50") -> Self:
        """Makes blocks of whole drives where those are known, and else of neighbours by name.

        A single drive says nothing about how drives differ. Its two halves stand in for two drives, so that
        fewer drives never give more degrees of freedom.
        """
        images = {
            each.id: (each, count)
            for split in splits
            for each, count in zip(split.annotations, count_objects(split, measure).tolist(), strict=True)
        }.values()
        groups = {each.group for each, _ in images}
        by_drive = len(groups) > 1
        objects: Counter[str] = Counter()
        for each, count in images:
            objects[_unit(each, by_drive)] += count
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
        """The measure on the whole split, and then without each block."""
        own = np.array([self.of_unit[_unit(each, self.by_drive)] for each in split.annotations])
        subsets = ((own != block).astype(int) for block in range(-1, len(self.sizes)))
        scores = (matched.resampled(counts).scores() for counts in subsets)
        return np.array(
            [each.map50 if measure == "mAP50" else each.summary[measure] or 0.0 for each in scores]
        )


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
    detectable_unpaired: float | None = None
    """The same as `detectable`, had the rows' seeds been taken as independent. No verdict uses it."""
    detectable_images: float | None = None
    """What `detectable` would be with the test images' noise alone, which more seeds do not remove."""


def differences(
    scores: Mapping[str, BySeed], contrasts: Sequence[Mapping[str, float]], blocks: Blocks
) -> list[Difference]:
    """Weighted sums of rows' mean scores, whose intervals all hold together with the chance `LEVEL`.

    A sum gets an interval if more than half of its rows have several seeds. It is paired if those rows have
    two seeds or more in common. That follows from which runs there are, and never from their scores.
    """

    def replicated(weights: Mapping[str, float]) -> bool:
        return 2 * sum(len(scores[row]) > 1 for row in weights) > len(weights) and len(blocks.sizes) > 1

    alpha = (1 - LEVEL) / max(sum(map(replicated, contrasts)), 1)  # Bonferroni
    found = []
    for weights in contrasts:
        means = [weight * np.mean([*scores[row].values()], 0) for row, weight in weights.items()]
        value, *left_out = np.sum(means, 0).tolist()
        if not replicated(weights):
            found.append(Difference(value))
            continue
        images = float(np.var(left_out)) * (len(left_out) - 1), max(blocks.effective - 1, 1)
        whole = {row: {seed: float(each[0]) for seed, each in scores[row].items()} for row in weights}
        unpaired = _unpaired(whole, weights)
        margin, detectable = _joint_limits(images, _paired(whole, weights) or unpaired, alpha)
        verdict = "better" if value > margin else "worse" if value < -margin else "within noise"
        beside = _joint_limits(images, unpaired, alpha)[1], _limits([images], alpha)[1]
        found.append(Difference(value, value - margin, value + margin, detectable, verdict, *beside))
    return found


def _limits(parts: Sequence[_Variance], alpha: float) -> tuple[float, float]:
    """Half the interval's width, and the detectable difference."""
    variances, freedoms = np.array(parts).clip(1e-18).T
    error, freedom = variances.sum() ** 0.5, variances.sum() ** 2 / (variances**2 / freedoms).sum()
    margin, more = (error * stats.t.ppf([1 - alpha / 2, POWER], freedom)).tolist()
    return margin, margin + more


def _joint_limits(images: _Variance, seeds: Sequence[_Variance], alpha: float) -> tuple[float, float]:
    """The widest of the limits for both sources of noise and for each alone.

    Where a few seeds agree by chance, Satterthwaite's rule takes the images' many degrees of freedom. On its
    own, it would then give up to four times as many false verdicts as `alpha` allows.
    """
    margins, detectables = zip(*(_limits(x, alpha) for x in ([images, *seeds], seeds, [images])), strict=True)
    return max(margins), max(detectables)


def _spreads(scores: Mapping[str, Mapping[int, float]]) -> dict[str, float]:
    """The variance of each row that has several seeds."""
    return {row: float(np.var([*own.values()], ddof=1)) for row, own in scores.items() if len(own) > 1}


def _unpaired(scores: Mapping[str, Mapping[int, float]], weights: Mapping[str, float]) -> list[_Variance]:
    """Each row's own part, as in Welch's test. A row with one seed takes the others' largest variance."""
    spreads = _spreads(scores)
    factors = {row: weights[row] ** 2 / len(scores[row]) for row in spreads}
    noisiest = max(spreads, key=spreads.__getitem__)
    factors[noisiest] += sum(weights[row] ** 2 for row in weights.keys() - spreads)
    return [(factors[row] * spread, len(scores[row]) - 1) for row, spread in spreads.items()]


def _paired(scores: Mapping[str, Mapping[int, float]], weights: Mapping[str, float]) -> list[_Variance]:
    """The seeds' part, however the rows are correlated. It is empty if they share fewer than two seeds.

    Each seed adds an independent term to the sum, from the rows that have it. That term's variance is
    measured on all the seeds that those rows share. With equal seeds, this is the paired t-test.
    """
    spreads = _spreads(scores)

    def shared(rows: Iterable[str]) -> set[int]:
        return set.intersection(*(set(scores[row]) for row in rows))

    if len(common := shared(spreads)) < 2:
        return []
    variance = 0.0
    for seed in {seed for row in spreads for seed in scores[row]}:
        parts = {row: weights[row] / len(scores[row]) for row in spreads if seed in scores[row]}
        terms = [sum(part * scores[row][each] for row, part in parts.items()) for each in shared(parts)]
        variance += float(np.var(terms, ddof=1))
    # Rows with one seed take the largest variance, as independent or as moving together if that is worse.
    single = [weights[row] for row in weights.keys() - spreads]
    variance += max(sum(weight**2 for weight in single), sum(single) ** 2) * max(spreads.values())
    return [(variance, len(common) - 1)]
