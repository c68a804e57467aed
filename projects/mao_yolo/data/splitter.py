"""Dividing samples into parts that share no picture, and reading back a division that was saved."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import numpy as np

from mao_yolo.data.fingerprints import find_same, thumbnails
from mao_yolo.data.listing import SampleFiles
from mao_yolo.data.problems import Problem, counted
from mao_yolo.data.related import Relations, find_relations, inseparable, parted
from mao_yolo.data.series import frame_number, series_of

SHARES = {"train": 7.0, "val": 1.0, "test": 2.0}

Parts = dict[str, list[SampleFiles]]

_ATTEMPTS, _SEED_STEP = 20, 1_000_003
"""A draw that leaves a part without objects is repeated with other seeds."""
_GAP_SHARE, _LONGEST_GAP = 0.04, 300
"""The frames that are left out where a video passes from one part to the next."""
_LEAST_FILL = 0.2
"""Whole videos will not do if they leave a part with less than this much of its share."""


@dataclass
class Division:
    """The parts of a split that was made, and what there is to say about it."""

    parts: Parts
    problems: list[Problem] = field(default_factory=list)
    relations: Relations | None = None


def make_split(
    units: Sequence[Sequence[SampleFiles]], shares: Mapping[str, float], seed: int
) -> dict[str, list[SampleFiles]]:
    """Split at random in about those proportions, keeping each of the `units` on one side.

    No part is empty. With fewer units than parts, the last parts are missing.
    """
    rng = random.Random(seed)
    units = list(units)
    rng.shuffle(units)
    units.sort(key=len, reverse=True)  # the small ones come last, and even out the parts
    names = [name for name, share in shares.items() if share][: len(units)]
    count, total = sum(map(len, units)), sum(shares[name] for name in names)
    room = {name: count * shares[name] / total for name in names}
    parts: Parts = {name: [] for name in names}
    for index, unit in enumerate(units):
        empty = [name for name in names if not parts[name]]
        allowed = empty if len(units) - index == len(empty) else names
        fitting = [name for name in allowed if room[name] >= len(unit)]
        if fitting:
            name = rng.choices(fitting, [room[name] for name in fitting])[0]
        else:
            name = max(allowed, key=room.__getitem__)
        parts[name] += unit
        room[name] -= len(unit)
    return {name: sorted(part, key=lambda sample: sample.key) for name, part in parts.items()}


class Splitter:
    """Splits samples so that related pictures stay on one side, and sets the groups of the videos it finds.

    `fingerprints` has a row for each sample. Without them, only names and stated groups count.
    """

    def __init__(
        self,
        root: Path,
        samples: Sequence[SampleFiles],
        fingerprints: np.ndarray | None,
        shares: Mapping[str, float],
        groups_are_videos: bool = False,
    ) -> None:
        if fingerprints is not None and len(np.unique(thumbnails(fingerprints)[:, ::3, ::3])) == 1:
            fingerprints = None  # blank stand-ins have no content to share
        self.root, self.samples, self.fingerprints = root, samples, fingerprints
        self.shares = {name: share for name, share in shares.items() if share}
        self.relations = find_relations(samples, fingerprints, groups_are_videos)
        self.units = inseparable(samples, self.relations)
        for name, frames in self.relations.videos.items():
            if not frames[0].group or any(sample.group != frames[0].group for sample in frames):
                for sample in frames:
                    sample.group = name

    def split(self, seed: int, has_objects: Callable[[SampleFiles], bool] = bool) -> Division:
        """Keep videos whole where that fills every part, and otherwise cut them by time."""
        units, in_time = self.units, []
        whole = make_split(units, self.shares, seed)
        if not self._is_filled(whole):
            least = len(self.samples) / (4 if len(whole) == len(self.shares) else np.inf)
            long = (video for video in self.relations.videos.values() if len(video) > least)
            in_time = [(video, cut) for video in long if (cut := _cut_by_time(video, self.shares))]
            frames = {sample for video, _ in in_time for sample in video}
            rest = [sample for sample in self.samples if sample not in frames]
            videos = {name: video for name, video in self.relations.videos.items() if video[0] not in frames}
            units = inseparable(rest, Relations(videos, self.relations.same, self.relations.near))

        def draw(attempt: int) -> Parts:
            drawn = [make_split(units, self.shares, seed + attempt * _SEED_STEP), *(c for _, c in in_time)]
            return {name: [one for parts in drawn for one in parts.get(name, ())] for name in self.shares}

        draws = map(draw, range(_ATTEMPTS))
        usable = (each for each in draws if all(any(map(has_objects, p)) for p in each.values() if p))
        division = self._without_copies(next(usable, {}) or draw(0))
        for video, cut in in_time:
            gap = counted(len(video) - sum(map(len, cut.values())), "frame")
            message = f'the video "{video[0].group}" is split by time, with {gap} left out between the parts.'
            division.problems.append(Problem(self.root, message, "gap"))
        return division

    def extend(self, parts: Parts, new: Sequence[SampleFiles], seed: int) -> Division:
        """Add the `new` samples to the parts, each beside those it is related to. No other sample moves."""
        side = {sample: name for name, part in parts.items() for sample in part}
        wanted, fresh = set(new), []
        extended = {name: list(parts.get(name, ())) for name in (*parts, *self.shares)}
        for unit in self.units:
            added = [sample for sample in unit if sample in wanted]
            if placed := [sample for sample in unit if sample in side]:
                # In a video that was cut by time, new frames go on from the start or from the end.
                start, end = min(placed, key=frame_number), max(placed, key=frame_number)
                for sample in added:
                    extended[side[start if frame_number(sample) < frame_number(start) else end]].append(
                        sample
                    )
            elif added:
                fresh.append(added)
        for name, part in make_split(fresh, self.shares, seed).items():
            extended[name] += part
        return self._without_copies(extended)

    def _is_filled(self, parts: Parts) -> bool:
        each = _LEAST_FILL * len(self.samples) / sum(self.shares.values())
        return all(len(parts.get(name, ())) >= each * share for name, share in self.shares.items())

    def _without_copies(self, parts: Parts) -> Division:
        """Leave out each picture that an earlier part has too, as a video's empty scene may be."""
        division = Division({}, [], self.relations)
        row = {sample: index for index, sample in enumerate(self.samples)}
        earlier: list[int] = []
        for name, part in parts.items():
            rows = [row[sample] for sample in part]
            if self.fingerprints is not None and self.relations.same and earlier:
                found = find_same(self.fingerprints[rows], self.fingerprints[earlier]).tolist()
                for sample, copy in zip(part, found, strict=True):
                    if copy >= 0:
                        other = self.samples[earlier[copy]].image
                        message = f'is the same picture as {other}, and is left out of "{name}".'
                        division.problems.append(Problem(sample.image or self.root, message, "duplicate"))
                part = [sample for sample, copy in zip(part, found, strict=True) if copy < 0]
            earlier += [row[sample] for sample in part]
            if part:
                division.parts[name] = sorted(part, key=lambda sample: sample.key)
        division.problems += neighbour_warnings(self.root, self.relations, division.parts, by_frames=False)
        return division


def neighbour_warnings(
    root: Path, relations: Relations, parts: Mapping[str, Sequence[SampleFiles]], by_frames: bool = True
) -> list[Problem]:
    """A warning for each part with near-duplicates of the first part's pictures, or frames next to them."""
    side = {sample: name for name, part in parts.items() for sample in part}
    relations = relations if by_frames else Relations({}, relations.same, relations.near)
    problems = []
    for first, name in ((next(iter(parts)), name) for name in list(parts)[1:]):
        if pairs := parted(relations, side, first, name):
            message = (
                f'"{name}" has {len(pairs):,} of its {counted(len(parts[name]), "image")} nearly the same as '
                f'one in "{first}", such as {pairs[0][0].key} and {pairs[0][1].key}. This leaks, and its '
                "scores are too high. `mao-yolo split` keeps a video together if its frames are numbered."
            )
            problems.append(Problem(root, message, "leak"))
    return problems


def _cut_by_time(frames: list[SampleFiles], shares: Mapping[str, float]) -> Parts:
    """One stretch for each part, with gaps between. Empty if the video is too short for that."""
    moments = [list(copies) for _, copies in groupby(frames, frame_number)]
    gap = min(max(round(_GAP_SHARE * len(moments)), 1), _LONGEST_GAP)
    spare = len(moments) - gap * (len(shares) - 1) - len(shares)  # each part has one moment for certain
    if spare < 0:
        return {}
    ends = [round(spare * share / sum(shares.values())) for share in accumulate(shares.values(), initial=0)]
    parts = {}
    for index, (name, (start, end)) in enumerate(zip(shares, pairwise(ends), strict=True)):
        offset = index * (gap + 1)
        parts[name] = [sample for moment in moments[start + offset : end + offset + 1] for sample in moment]
    return parts


def recover_videos(samples: Sequence[SampleFiles], parts: Parts) -> set[SampleFiles]:
    """Set the groups of a saved split's videos without opening an image, and return the frames in its gaps.

    The split itself records them. A series of unrelated pictures passes from part to part all the time, and
    a video does so only at a gap, or never.
    """
    side = {sample: name for name, part in parts.items() for sample in part}
    chance = 1 - sum((count / len(side)) ** 2 for count in Counter(side.values()).values())

    def is_rare(changes: int, steps: int) -> bool:
        expected = steps * chance
        return changes < min(expected / 2, expected - 3 * (expected * (1 - chance)) ** 0.5)

    series = {name: frames for name, frames in series_of(samples).items() if len(frames) > 1}
    runs = {
        name: [list(run) for _, run in groupby((one for one in frames if one in side), side.get)]
        for name, frames in series.items()
    }
    counts = {name: (len(each) - 1, sum(map(len, each)) - 1) for name, each in runs.items() if each}
    all_whole = is_rare(sum(n for n, _ in counts.values()), sum(n for _, n in counts.values()))
    gaps: set[SampleFiles] = set()
    for name, (changes, steps) in counts.items():
        frames = series[name]
        at = {sample: index for index, sample in enumerate(frames)}
        breaks = (at[after[0]] - at[before[-1]] > 1 for before, after in pairwise(runs[name]))
        is_cut = 0 < changes < len(parts) and all(breaks)
        if is_cut:
            gaps.update(
                one for one in frames[at[runs[name][0][0]] : at[runs[name][-1][-1]]] if one not in side
            )
        if is_cut or is_rare(changes, steps) or (all_whole and not changes):
            for index, run in enumerate(runs[name]):
                group = name if is_cut or not index else f"{name} from {frame_number(run[0])}"
                for sample in run:
                    sample.group = sample.group or group
    return gaps
