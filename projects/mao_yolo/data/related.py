"""Finding the pictures that a split must not part: copies, near-duplicates and the frames of a video.

Numbered names alone prove nothing, since VOC's pictures have them too. A series is a video if its labels or
its name say so, or if each picture is much more like the next than the set's pictures are like each other.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from mao_yolo.data.fingerprints import same_pairs, thumbnails
from mao_yolo.data.listing import SampleFiles
from mao_yolo.data.series import frame_number, in_order, is_one_series, names_a_video, series_of

Pair = tuple[SampleFiles, SampleFiles]

# A distance is 1 less the correlation of two thumbnails' edges: 0 for copies, about 1 for unrelated pictures.
# Each limit is a pair: the largest distance, and its largest share of the usual distance in the data set.
_NEAR_DUPLICATE = 0.15, 0.25
_BURST = 0.25, 0.25
"""Two pictures with neighbouring numbers, in a series that is no video."""
_VIDEO = 0.6, 0.75
"""The median step from one frame to the next."""
_CUT = 0.5
"""A step this large, and three times those beside it, joins two videos that were numbered as one."""
_FEWEST_SERIES = 3
"""With this many series, the names already tell the videos apart, and no cuts are looked for."""

_BLOCK, _ROUNDS, _NEAREST = 512, 6, 4


@dataclass
class Relations:
    """How some samples' pictures are related, apart from the groups that the samples state."""

    videos: dict[str, list[SampleFiles]] = field(default_factory=dict)
    """The frames of each video, in order."""
    same: list[Pair] = field(default_factory=list)
    near: list[Pair] = field(default_factory=list)
    """Near-duplicates, the closest first. No pair is of two frames of videos."""


def find_relations(
    samples: Sequence[SampleFiles], fingerprints: np.ndarray | None, groups_are_videos: bool = False
) -> Relations:
    """Relate the samples by their names and, if there are any, by their fingerprints.

    With `groups_are_videos`, the user has said what the videos are, and no others are looked for.
    """
    if groups_are_videos:
        groups = by_group(samples)
        found = Relations({name: in_order(each) for name, each in groups.items() if is_one_series(each)})
        series = {}
    else:
        others = [sample for sample in samples if not sample.is_frame]
        series = {name: frames for name, frames in series_of(others).items() if len(frames) > 1}
        found = Relations({name: frames for name, frames in series.items() if names_a_video(name)})
        stated = by_group(sample for sample in samples if sample.is_frame)
        found.videos |= {name: in_order(frames) for name, frames in stated.items()}
    if fingerprints is None or len(samples) < 2:
        return found
    found.same = [(samples[first], samples[second]) for first, second in same_pairs(fingerprints)]
    if groups_are_videos:
        return found

    edges = _edges(fingerprints)
    drawn = np.reshape(random.Random(0).choices(range(len(samples)), k=1000), (2, -1))
    usual = float(np.percentile(_distances(edges, *drawn), 75))
    usual_change = np.median(_changes(fingerprints, *drawn))

    def limit(bounds: tuple[float, float]) -> float:
        return min(bounds[0], bounds[1] * usual)

    index, near = {sample: row for row, sample in enumerate(samples)}, []
    for name in [name for name in series if name not in found.videos]:
        rows = np.array([index[sample] for sample in series[name]])
        steps = _distances(edges, rows[:-1], rows[1:])
        step = np.sort(steps)[len(steps) // 2] if len(steps) > 1 else np.inf
        if (
            step < limit(_VIDEO)
            or (
                step
                < _VIDEO[0]  # a fixed camera's frames, seconds apart, show their order only in brightness
                and np.median(_changes(fingerprints, rows[:-1], rows[1:])) < _VIDEO[1] * usual_change
            )
        ):
            is_named_apart = len(series) >= _FEWEST_SERIES
            found.videos |= {name: series[name]} if is_named_apart else _shots(name, series[name], steps)
        else:
            near += [(steps[at], rows[at], rows[at + 1]) for at in np.flatnonzero(steps < limit(_BURST))]
    frames = {index[sample] for video in found.videos.values() for sample in video}
    if len(frames) < len(samples):
        near += [each for each in _nearest(edges, limit(_NEAR_DUPLICATE)) if not frames.issuperset(each[1:])]
    found.near = [(samples[first], samples[second]) for _, first, second in sorted(near)]
    return found


def by_group(samples: Iterable[SampleFiles]) -> dict[str, list[SampleFiles]]:
    groups = defaultdict(list)
    for sample in samples:
        if sample.group:
            groups[sample.group].append(sample)
    return groups


class Clusters:
    """Sets of samples that can be joined; a union-find structure."""

    def __init__(self, samples: Iterable[SampleFiles]) -> None:
        self.of = {sample: [sample] for sample in samples}

    def join(self, pairs: Iterable[Pair], most: float = np.inf) -> None:
        """Join each pair's clusters, unless that would hold more than `most` samples or one is not here."""
        for first, second in pairs:
            one, other = self.of.get(first), self.of.get(second)
            if one and other and one is not other and len(one) + len(other) <= most:
                smaller, larger = sorted((one, other), key=len)
                larger += smaller
                self.of.update(dict.fromkeys(smaller, larger))

    def all(self) -> list[list[SampleFiles]]:
        """The clusters, in the order of their first samples."""
        return list({id(cluster): cluster for cluster in self.of.values()}.values())


def inseparable(samples: Sequence[SampleFiles], relations: Relations) -> list[list[SampleFiles]]:
    """Sort the samples into the sets that belong on one side of a split.

    Groups, videos and copies always do. Weaker ties are followed, the closest first, only while a set stays
    small: all of a fixed camera's pictures resemble each other, and they must still be split.
    """
    clusters = Clusters(sorted(samples, key=lambda sample: sample.key))
    frames = {sample for video in relations.videos.values() for sample in video}
    for members in (*by_group(samples).values(), *relations.videos.values()):
        clusters.join(pairwise(members))
    clusters.join(pair for pair in relations.same if not frames.issuperset(pair))
    clusters.join(relations.same, len(samples) / 2)  # two videos may both show the empty scene
    clusters.join(relations.near, max(len(samples) / 10, min(len(samples) / 3, 12), 2))
    return clusters.all()


def parted(relations: Relations, side: Mapping[SampleFiles, str], first: str, second: str) -> list[Pair]:
    """Pictures of `second`, each with a near-duplicate or the next frame in `first`.

    A video that is merely cut in two or three does not count, and nor do copies.
    """
    pairs = list(relations.near)
    for frames in relations.videos.values():
        changes = [pair for pair in pairwise(frames) if side.get(pair[0]) != side.get(pair[1])]
        pairs += changes if len(changes) > 2 else []
    copies = {sample for pair in relations.same if side.get(pair[0]) != side.get(pair[1]) for sample in pair}
    both_ways = (each for pair in pairs for each in (pair, pair[::-1]) if each[0] not in copies)
    return list({a: b for a, b in both_ways if (side.get(a), side.get(b)) == (second, first)}.items())


def _shots(name: str, frames: list[SampleFiles], steps: np.ndarray) -> dict[str, list[SampleFiles]]:
    padded = np.pad(steps, 1, constant_values=1)
    is_cut = steps > np.maximum(_CUT, 3 * np.maximum(padded[:-2], padded[2:]))
    starts = [0, *(np.flatnonzero(is_cut) + 1).tolist(), len(frames)]
    return {
        f"{name} from {frame_number(frames[start])}" if start else name: frames[start:end]
        for start, end in pairwise(starts)
    }


def _edges(fingerprints: np.ndarray) -> np.ndarray:
    """Unit vectors of the changes from left to right. Those from top to bottom are alike in all streets."""
    edges = np.diff(thumbnails(fingerprints).astype(np.float32), axis=2).reshape(len(fingerprints), -1)
    edges -= edges.mean(axis=1, keepdims=True)
    return edges / np.maximum(np.linalg.norm(edges, axis=1, keepdims=True), 1e-6)


def _distances(edges: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return 1 - np.einsum("ij,ij->i", edges[first], edges[second])


def _changes(fingerprints: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The mean difference in grey level, for up to 500 of the pairs."""
    one, other = (thumbnails(fingerprints[rows[:: len(rows) // 500 + 1]]) for rows in (first, second))
    return np.abs(one.astype(np.float32) - other).mean(axis=(1, 2))


def _nearest(edges: np.ndarray, limit: float) -> set[tuple[float, int, int]]:
    """The distance and the rows of close pairs, a few for each row.

    A large set is sorted several times by which side of random planes each vector lies on, and only the
    vectors in one block of that order are compared. So the time grows linearly.
    """
    found: set[tuple[float, int, int]] = set()
    is_small = len(edges) <= 4 * _BLOCK
    size = len(edges) if is_small else _BLOCK
    for order in [np.arange(size)] if is_small else (_hashed(edges, seed) for seed in range(_ROUNDS)):
        for start in range(0, len(order), size):
            rows = order[start : start + size]
            likeness = edges[rows] @ edges[rows].T
            np.fill_diagonal(likeness, -1)
            for _ in range(_NEAREST):
                best = likeness.argmax(axis=1)
                distances = 1 - likeness[np.arange(len(rows)), best]
                if not len(close := np.flatnonzero(distances < limit)):
                    break
                pairs = np.sort([rows[close], rows[best[close]]], axis=0)
                found.update(zip(distances[close].round(3).tolist(), *pairs.tolist(), strict=True))
                likeness[close, best[close]] = -1
    return found


def _hashed(edges: np.ndarray, seed: int) -> np.ndarray:
    heights = edges @ np.random.default_rng(seed).standard_normal((edges.shape[1], 16), np.float32)
    return np.lexsort((heights > np.median(heights, axis=0)).T)
