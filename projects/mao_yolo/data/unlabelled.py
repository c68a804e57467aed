"""Deciding what an image without labels is: a background, or an image that nobody has labelled yet.

A detector that is trained on unlabelled objects learns to miss them, so in doubt the image is left out.
"""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Literal, get_args

from mao_yolo.core.errors import unknown
from mao_yolo.data.folder import split_named
from mao_yolo.data.listing import Listing, SampleFiles
from mao_yolo.data.problems import Problem, counted

Unlabelled = Literal["skip", "background"]

BACKGROUND_FOLDER = re.compile(
    r"(backgrounds?|bg|negatives?|empty)[-_ ]?(images?|imgs?|frames?|samples?|\d*)", re.IGNORECASE
)
_SMALL_SHARE = 0.2


def as_unlabelled(value: object) -> Unlabelled | None:
    """Check a caller's choice."""
    for choice in (None, *get_args(Unlabelled)):
        if value == choice:
            return choice
    raise unknown("choice for unlabelled images", value, get_args(Unlabelled))


def settle_unlabelled(listing: Listing, choice: Unlabelled | None, omits_empty: bool) -> Unlabelled | None:
    """Take the images that are not backgrounds out of the listing, and report on all of them.

    `omits_empty` says that the format's tools write no file for an image without objects, so that a few
    missing files mean backgrounds. Returns the choice that gives this outcome; None if neither does, or if
    there was nothing to decide.
    """
    if not listing.unlabelled:
        return None
    labelled = [sample for sample in listing.samples if sample.is_labelled]
    used = {sample.image.parent for sample in labelled if sample.image}
    by_folder = defaultdict(list)
    for sample in listing.unlabelled:
        by_folder[sample.labels.parent].append(sample)

    # Never backgrounds: a split with no labels at all, and folders of masks or of a second camera's images.
    in_use = {name: part for name, part in listing.splits.items() if any(one.is_labelled for one in part)}
    in_splits = {sample for part in in_use.values() for sample in part}
    stems = {sample.id for sample in labelled}
    expected: set[Path] = set()
    for folder, samples in by_folder.items():
        names = folder.relative_to(listing.images_root or listing.root).parts
        if any(map(BACKGROUND_FOLDER.fullmatch, names)) and folder not in used:
            listing.backgrounds.update(samples)
        elif folder not in used and listing.backgrounds.isdisjoint(samples):
            is_test = "test" in map(split_named, names)
            if is_test or all(sample.id in stems for sample in samples):
                expected.add(folder)
    possible = {
        sample
        for folder in by_folder.keys() - expected
        for sample in by_folder[folder]
        if sample in in_splits or not in_use.keys() & {"train", "trainval"}
    }

    if choice:
        kept = possible if choice == "background" else set()
    else:
        kept = possible & listing.backgrounds
        rest = {sample for sample in possible - kept if sample in in_splits or sample.labels.parent in used}
        if omits_empty and _are_few(rest, [listing.samples, *in_use.values()], len(labelled)):
            kept |= rest

    for folder, samples in by_folder.items():
        if not (folder in expected and listing.format == "kitti"):  # as published, it has both kinds
            listing.problems += _report(folder, samples, kept, possible, choice, folder in used)
    listing.samples = [sample for sample in listing.samples if sample.is_labelled or sample in kept]
    for name, part in list(listing.splits.items()):
        listing.splits[name] = [sample for sample in part if sample.is_labelled or sample in kept]
        if part and not listing.splits[name]:
            del listing.splits[name]
    return choice or (
        None if not possible else "background" if kept == possible else None if kept else "skip"
    )


def _are_few(rest: set[SampleFiles], parts: list[list[SampleFiles]], labelled: int) -> bool:
    """Whether they are a small share of all the images, and outnumber the labelled ones in no split."""
    counts = (Counter("rest" if one in rest else one.is_labelled for one in part) for part in parts)
    is_small = len(rest) <= max(_SMALL_SHARE * (labelled + len(rest)), 1)
    return is_small and all(count["rest"] <= count[True] for count in counts)


def _report(
    folder: Path,
    samples: list[SampleFiles],
    kept: set[SampleFiles],
    possible: set[SampleFiles],
    choice: Unlabelled | None,
    one_by_one: bool,
) -> list[Problem]:
    outcomes = defaultdict(list)
    for sample in samples:
        if sample in kept:
            advice = "" if choice else " If that is wrong, add --unlabelled skip."
            outcomes[f"is taken to hold no objects.{advice}"].append(sample)
        elif sample in possible and not choice:
            outcomes["is left out. If it holds no objects, add --unlabelled background."].append(sample)
        else:
            outcomes["is left out."].append(sample)
    problems = []
    for outcome, alike in outcomes.items():
        kind = "no-label-file kept" if alike[0] in kept and kept != possible else "no-label-file"
        if one_by_one:
            problems += [Problem(sample.labels, f"has no labels, and {outcome}", kind) for sample in alike]
        else:
            message = f"has {counted(len(alike), 'image')} without labels. Each {outcome}"
            problems.append(Problem(folder, message, kind))
    return problems
