"""Making splits, and choosing which ones to train on, to watch and to score."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mao_yolo.data.problems import Problem, counted
from mao_yolo.data.source import Sample, Source

SHARES = {"train": 7.0, "val": 1.0, "test": 2.0}

_ATTEMPTS, _SEED_STEP = 20, 1_000_003
"""A draw that leaves a part without objects is repeated with other seeds."""

Keys = dict[str, list[str]]


@dataclass
class Plan:
    """A data set's splits, its own and any that had to be made, and the three defaults among them."""

    splits: dict[str, list[Sample]]
    train: str
    val: str
    test: str
    made: Keys | None = None
    problems: list[Problem] = field(default_factory=list)
    """These concern the training split and those that were made."""


def make_split(
    samples: Sequence[Sample], shares: Mapping[str, float], seed: int, keep_groups: bool = True
) -> dict[str, list[Sample]]:
    """Deal samples out at random in about those proportions, keeping each group on one side.

    No part is empty. With fewer groups than parts, the last parts are missing.
    """
    members = defaultdict(list)
    for sample in sorted(samples, key=lambda sample: sample.key):
        members[sample.group if keep_groups and sample.group else sample].append(sample)
    rng = random.Random(seed)
    groups = list(members.values())
    rng.shuffle(groups)
    groups.sort(key=len, reverse=True)  # the small ones come last, and even out the parts
    names = [name for name, share in shares.items() if share][: len(groups)]
    total = sum(shares[name] for name in names)
    room = {name: len(samples) * shares[name] / total for name in names}
    parts: dict[str, list[Sample]] = {name: [] for name in names}
    for index, group in enumerate(groups):
        empty = [name for name in names if not parts[name]]
        allowed = empty if len(groups) - index == len(empty) else names
        fitting = [name for name in allowed if room[name] >= len(group)]
        if fitting:
            name = rng.choices(fitting, [room[name] for name in fitting])[0]
        else:
            name = max(allowed, key=room.__getitem__)
        parts[name] += group
        room[name] -= len(group)
    return {name: sorted(part, key=lambda sample: sample.key) for name, part in parts.items()}


def plan_splits(
    source: Source,
    has_objects: Callable[[Sample], bool],
    *,
    is_voc: bool,
    seed: int,
    saved: Keys | None,
    extend: bool,
    for_scoring: bool,
) -> Plan:
    """Use the folder's own splits where it has them, and make what is missing, or take it from `saved`."""
    splits = dict(source.splits)
    pool = next((name for name in ("train", "trainval") if name in splits), "")
    problems = [*source.split_problems.get(pool, ()), *(_unlisted(source) if pool else ())]
    if {"trainval", "test"} <= splits.keys() and (is_voc or "val" not in splits):
        return Plan(splits, "trainval", "test", "test", problems=problems)
    if pool == "trainval":
        watched = {sample.identity for sample in splits.get("val", ())}
        splits["train"] = [sample for sample in splits["trainval"] if sample.identity not in watched]
    if pool and "val" in splits:
        return Plan(splits, "train", "val", "test" if "test" in splits else "val", problems=problems)

    held_out = next((name for name in ("test", "val") if name in splits), None)
    val = "holdout" if "val" in splits else "val"
    shares = {"train": SHARES["train"], val: SHARES["val"]} if held_out else SHARES
    samples = splits.get("train", source.samples)
    restored, changes = _restore(samples, saved or {}, source.root)
    if restored and extend:
        restored, changes = _extended(restored, samples, shares, seed), []
    draws = (make_split(samples, shares, seed + attempt * _SEED_STEP) for attempt in range(_ATTEMPTS))
    usable = (draw for draw in draws if all(any(map(has_objects, part)) for part in draw.values()))
    made = restored or next(usable, {}) or make_split(samples, shares, seed)
    problems += [*changes, *leak_warning(source)]
    if not held_out:
        splits["all"] = samples
        test = "all" if for_scoring and not restored else "test" if "test" in made else val
    elif pool:
        test = held_out
    else:
        message = f'has no training split, so "train" and "{val}" are made from all of its images.'
        problems.append(Problem(source.root, f'{message} Score a model trained so on "{val}".', "no-train"))
        test = val if restored else held_out
    keys = {name: [sample.key for sample in part] for name, part in made.items()}
    return Plan(splits | made, "train", val, test, keys, problems)


def _unlisted(source: Source) -> list[Problem]:
    listed = {sample.identity for split in source.splits.values() for sample in split}
    if not (rest := [sample for sample in source.samples if sample.identity not in listed]):
        return []
    message = f"is in no split, and so is not used ({counted(len(rest), 'labelled image')} in all)."
    return [Problem(rest[0].labels, message, "unlisted")]


def leak_warning(source: Source) -> list[Problem]:
    """What to say before splitting KITTI at random."""
    if source.format != "kitti" or any(sample.group for sample in source.samples):
        return []
    message = (
        "a random split of frames from the same drives leaks, and its scores are too high. "
        "Put the `mapping` folder of KITTI's devkit here, or use `mao-yolo split --group`."
    )
    return [Problem(source.root, message, "leak")]


def overlap(root: Path, splits: Mapping[str, Sequence[Sample]], first: str, second: str) -> list[Problem]:
    """Images, or else groups, that two splits share."""
    one, other = splits.get(first, ()), splits.get(second, ())
    images = {sample.identity for sample in one}
    groups = {sample.group for sample in one} - {None}
    if shared := [sample for sample in other if sample.identity in images]:
        fault = f'also in "{first}", such as {shared[0].key}'
    elif shared := [sample for sample in other if sample.group in groups]:
        fault = f'from a drive or source that "{first}" has too, such as {shared[0].group}'
    else:
        return []
    message = f'"{second}" has {len(shared):,} of its {counted(len(other), "image")} {fault}.'
    return [Problem(root, f"{message} This leaks, and its scores are too high.", "leak")]


def _extended(
    parts: dict[str, list[Sample]], samples: Sequence[Sample], shares: Mapping[str, float], seed: int
) -> dict[str, list[Sample]]:
    """The parts with the samples that they lack dealt out too. No sample changes sides."""
    side = {sample.group or sample: name for name, part in parts.items() for sample in part}
    new = [sample for sample in samples if (sample.group or sample) not in side]
    side |= {s.group or s: name for name, part in make_split(new, shares, seed).items() for s in part}
    return {name: [s for s in samples if side[s.group or s] == name] for name in dict.fromkeys(side.values())}


def _restore(
    pool: Sequence[Sample], saved: Keys, root: Path
) -> tuple[dict[str, list[Sample]], list[Problem]]:
    """A run's split, unless it was made for other data."""
    samples = {sample.key: sample for sample in pool}
    parts = {name: [samples[key] for key in keys if key in samples] for name, keys in saved.items()}
    listed, found = sum(map(len, saved.values())), sum(map(len, parts.values()))
    if 2 * found <= listed:
        return {}, []
    if found == listed == len(samples):
        return parts, []
    changes = f"{counted(listed - found, 'image')} gone, {len(samples) - found:,} new and left out"
    return parts, [Problem(root, f"has changed since the run's split was made: {changes}.", "changed")]
