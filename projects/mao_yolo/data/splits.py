"""Making splits, and choosing which ones to train, to validate and to test on."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mao_yolo.data.listing import Listing, SampleFiles
from mao_yolo.data.problems import Problem, counted

SHARES = {"train": 7.0, "val": 1.0, "test": 2.0}

_ATTEMPTS, _SEED_STEP = 20, 1_000_003
"""A draw that leaves a part without objects is repeated with other seeds."""

SplitKeys = dict[str, list[str]]
"""The keys of each split's samples, as a checkpoint stores a split that was made for its run."""


@dataclass
class SplitPlan:
    """A data set's own splits and any that had to be made, and which to train, validate and test on."""

    splits: dict[str, list[SampleFiles]]
    train: str
    val: str
    test: str
    made: SplitKeys | None = None
    problems: list[Problem] = field(default_factory=list)
    """These concern the training split and those that were made."""


def make_split(
    samples: Sequence[SampleFiles], shares: Mapping[str, float], seed: int, keep_groups: bool = True
) -> dict[str, list[SampleFiles]]:
    """Split samples at random in about those proportions, keeping each group on one side.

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
    parts: dict[str, list[SampleFiles]] = {name: [] for name in names}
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
    listing: Listing,
    has_objects: Callable[[SampleFiles], bool],
    *,
    is_voc: bool,
    seed: int,
    saved: SplitKeys | None,
    extend: bool,
    for_scoring: bool,
) -> SplitPlan:
    """Use the folder's own splits where it has them, and make what is missing, or take it from `saved`."""
    splits = dict(listing.splits)
    pool = next((name for name in ("train", "trainval") if name in splits), "")
    problems = [*listing.split_problems.get(pool, ()), *(_unlisted(listing) if pool else ())]
    if {"trainval", "test"} <= splits.keys() and (is_voc or "val" not in splits):
        return SplitPlan(splits, "trainval", "test", "test", problems=problems)
    if pool == "trainval":
        validation = {sample.identity for sample in splits.get("val", ())}
        splits["train"] = [sample for sample in splits["trainval"] if sample.identity not in validation]
    if pool and "val" in splits:
        return SplitPlan(splits, "train", "val", "test" if "test" in splits else "val", problems=problems)

    held_out = next((name for name in ("test", "val") if name in splits), None)
    val = "holdout" if "val" in splits else "val"
    shares = {"train": SHARES["train"], val: SHARES["val"]} if held_out else SHARES
    samples = splits.get("train", listing.samples)
    restored, changes = _restore(samples, saved or {}, listing.root)
    if restored and extend:
        restored, changes = _extended(restored, samples, shares, seed), []
    draws = (make_split(samples, shares, seed + attempt * _SEED_STEP) for attempt in range(_ATTEMPTS))
    usable = (draw for draw in draws if all(any(map(has_objects, part)) for part in draw.values()))
    made = restored or next(usable, {}) or make_split(samples, shares, seed)
    problems += [*changes, *leak_warning(listing)]
    if not held_out:
        splits["all"] = samples
        test = "all" if for_scoring and not restored else "test" if "test" in made else val
    elif pool:
        test = held_out
    else:
        message = f'has no training split, so "train" and "{val}" are made from all of its images.'
        problems.append(Problem(listing.root, f'{message} Score a model trained so on "{val}".', "no-train"))
        test = val if restored else held_out
    keys = {name: [sample.key for sample in part] for name, part in made.items()}
    return SplitPlan(splits | made, "train", val, test, keys, problems)


def _unlisted(listing: Listing) -> list[Problem]:
    listed = {sample.identity for split in listing.splits.values() for sample in split}
    if not (rest := [sample for sample in listing.samples if sample.identity not in listed]):
        return []
    message = f"is in no split, and so is not used ({counted(len(rest), 'labelled image')} in all)."
    return [Problem(rest[0].labels, message, "unlisted")]


def leak_warning(listing: Listing) -> list[Problem]:
    """A warning if KITTI frames are split without knowing their drives."""
    if listing.format != "kitti" or any(sample.group for sample in listing.samples):
        return []
    message = (
        "a random split of frames from the same drives leaks, and its scores are too high. "
        "Put the `mapping` folder of KITTI's devkit here, or use `mao-yolo split --group`."
    )
    return [Problem(listing.root, message, "leak")]


def overlap(
    root: Path, splits: Mapping[str, Sequence[SampleFiles]], first: str, second: str
) -> list[Problem]:
    """A warning if two splits share images or, failing that, groups."""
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
    parts: dict[str, list[SampleFiles]],
    samples: Sequence[SampleFiles],
    shares: Mapping[str, float],
    seed: int,
) -> dict[str, list[SampleFiles]]:
    """Split the samples that `parts` lack too, and add them. No sample moves to another part."""
    side = {sample.group or sample: name for name, part in parts.items() for sample in part}
    new = [sample for sample in samples if (sample.group or sample) not in side]
    side |= {s.group or s: name for name, part in make_split(new, shares, seed).items() for s in part}
    return {name: [s for s in samples if side[s.group or s] == name] for name in dict.fromkeys(side.values())}


def _restore(
    pool: Sequence[SampleFiles], saved: SplitKeys, root: Path
) -> tuple[dict[str, list[SampleFiles]], list[Problem]]:
    """The split that a run saved, or nothing if half of its images or more are not in `pool`."""
    samples = {sample.key: sample for sample in pool}
    parts = {name: [samples[key] for key in keys if key in samples] for name, keys in saved.items()}
    listed, found = sum(map(len, saved.values())), sum(map(len, parts.values()))
    if 2 * found <= listed:
        return {}, []
    if found == listed == len(samples):
        return parts, []
    changes = f"{counted(listed - found, 'image')} gone, {len(samples) - found:,} new and left out"
    return parts, [Problem(root, f"has changed since the run's split was made: {changes}.", "changed")]
