"""Choosing the splits to train, to validate and to test on, and making those that a data set lacks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from mao_yolo.data.listing import Listing, SampleFiles
from mao_yolo.data.problems import Problem, counted
from mao_yolo.data.related import Relations, by_group
from mao_yolo.data.series import frame_number, is_one_series
from mao_yolo.data.splitter import SHARES, Division, Splitter, recover_videos

Fingerprinter = Callable[[Sequence[SampleFiles]], np.ndarray | None]
"""Gives the fingerprints of some samples' images, or None if images are not to be opened."""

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
    relations: Relations | None = None
    """What was found among the images, if a split was made anew."""


def plan_splits(
    listing: Listing,
    has_objects: Callable[[SampleFiles], bool],
    fingerprints_of: Fingerprinter,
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
    held = {sample.identity for sample in splits.get("val", ())}
    if pool == "trainval":
        splits["train"] = [sample for sample in splits["trainval"] if sample.identity not in held]
    if pool and held and held <= {sample.identity for sample in splits["train"]}:
        message = 'has only training images in "val", so a part of them is held out to validate on.'
        problems.append(Problem(listing.root, message, "leak"))
    elif pool and "val" in splits:
        return SplitPlan(splits, "train", "val", "test" if "test" in splits else "val", problems=problems)

    held_out = next((name for name in ("test", "val") if name in splits), None)
    val = "holdout" if "val" in splits else "val"
    shares = {"train": SHARES["train"], val: SHARES["val"]} if held_out else SHARES
    samples = splits.get("train", listing.samples)

    def splitter() -> Splitter:
        fingerprints = None if listing.knows_drives else fingerprints_of(samples)
        return Splitter(listing.root, samples, fingerprints, shares)

    by_key = {sample.key: sample for sample in samples}
    parts = {name: [by_key[key] for key in keys if key in by_key] for name, keys in (saved or {}).items()}
    listed, found = sum(map(len, (saved or {}).values())), sum(map(len, parts.values()))
    if restored := 2 * found > listed:  # otherwise the split is another data set's
        known = set() if listing.knows_drives else recover_videos(samples, parts)
        known.update(*parts.values())
        new = [sample for sample in samples if sample not in known]
        division = splitter().extend(parts, new, seed) if new and extend else Division(parts)
        if not extend and (new or found < listed):
            changes = f"{counted(listed - found, 'image')} gone, {len(new):,} new and left out"
            message = f"has changed since the run's split was made: {changes}."
            division.problems.append(Problem(listing.root, message, "changed"))
    else:
        division = splitter().split(seed, has_objects)
    made = division.parts
    problems += [*division.problems, *leak_warning(listing)]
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
    return SplitPlan(splits | made, "train", val, test, keys, problems, division.relations)


def _unlisted(listing: Listing) -> list[Problem]:
    listed = {sample.identity for split in listing.splits.values() for sample in split}
    if not (rest := [sample for sample in listing.samples if sample.identity not in listed]):
        return []
    message = f"is in no split, and so is not used ({counted(len(rest), 'labelled image')} in all)."
    return [Problem(rest[0].labels, message, "unlisted")]


def leak_warning(listing: Listing) -> list[Problem]:
    """A warning if KITTI frames are split without knowing their drives."""
    if listing.format != "kitti" or 2 * sum(bool(each.group) for each in listing.samples) > len(
        listing.samples
    ):
        return []
    message = (
        "a random split of frames from the same drives leaks, and its scores are too high. "
        "Put the `mapping` folder of KITTI's devkit here, or use `mao-yolo split --group`."
    )
    return [Problem(listing.root, message, "leak")]


def overlap(
    listing: Listing, splits: Mapping[str, Sequence[SampleFiles]], first: str, second: str
) -> list[Problem]:
    """A warning if two splits share images or, failing that, groups. A video may be cut by time."""
    one, other = splits.get(first, ()), splits.get(second, ())
    images, theirs = {sample.identity for sample in one}, by_group(one)
    groups = {
        name
        for name, frames in by_group(other).items()
        if name in theirs and (listing.knows_drives or not _are_apart_in_time(theirs[name], frames))
    }
    if shared := [sample for sample in other if sample.identity in images]:
        fault = f'also in "{first}", such as {shared[0].key}'
    elif shared := [sample for sample in other if sample.group in groups]:
        fault = f'from a drive or video that "{first}" has too, such as {shared[0].group}'
    else:
        return []
    message = f'"{second}" has {len(shared):,} of its {counted(len(other), "image")} {fault}.'
    return [Problem(listing.root, f"{message} This leaks, and its scores are too high.", "leak")]


def _are_apart_in_time(one: list[SampleFiles], other: list[SampleFiles]) -> bool:
    """Whether some frames of a video all come before the others, or all after."""
    earlier, later = sorted(sorted(map(frame_number, frames)) for frames in (one, other))
    return earlier[-1] < later[0] and is_one_series([*one, *other])
