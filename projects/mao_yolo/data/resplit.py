"""Splitting a data set permanently, by writing lists that every command then follows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.data.dataset import fingerprint_samples
from mao_yolo.data.discovery import list_dataset
from mao_yolo.data.formats import FORMATS
from mao_yolo.data.listing import Listing, SampleFiles
from mao_yolo.data.lists import LISTS_FOLDER, write_facts, write_lists
from mao_yolo.data.output import new_folder, replaced_folder
from mao_yolo.data.problems import Problem, raise_fatal, summarise
from mao_yolo.data.splits import leak_warning, overlap
from mao_yolo.data.splitter import SHARES, Division, Splitter, make_split
from mao_yolo.data.unlabelled import Unlabelled


@dataclass
class WrittenSplit:
    """A split that was saved."""

    root: Path
    """The folder to give as `--data`."""
    parts: dict[str, list[SampleFiles]]
    problems: list[Problem]


def write_split(
    root: Path,
    out: Path | None = None,
    *,
    images: Path | None = None,
    shares: Mapping[str, float] = SHARES,
    seed: int = 0,
    group: re.Pattern[str] | None = None,
    keep_groups: bool = True,
    unlabelled: Unlabelled | None = None,
) -> WrittenSplit:
    """Split all the images at `root`, and add the lists to it or to `out`, a new folder of links to it.

    Copies, near-duplicates and the frames of a video or KITTI drive stay together. With `group`, a video is
    the images in whose names it finds the same text; if the pattern has capture groups, the first one's text
    counts. Without `keep_groups`, each image is placed on its own. The lists appear together or not at all.
    """
    listing = list_dataset(root, images, unlabelled)
    if listing.format == "mot" and root.is_file():
        raise UserError(f"{root} is known by the files around it. Give the folder of its sequence.")
    if out is None:
        if root.is_file():
            raise UserError(f"{root} is a file, and the lists need a folder. Give --out NEW_FOLDER.")
        lists = listing.root / LISTS_FOLDER
        if listing.splits.keys() - {"train"} or any(lists.rglob("*.txt")):
            raise UserError(f"{root} is split already. To split it another way, give --out NEW_FOLDER.")
        return WrittenSplit(listing.root, *_write(listing, shares, seed, group, keep_groups))
    with new_folder(out, listing.root) as folder:
        _link(listing, folder, root.absolute() if root.is_file() else None)
        if listing.backgrounds or any(sample.group for sample in listing.samples):
            _save_facts(folder / LISTS_FOLDER, listing.samples)
        linked = list_dataset(folder, None, "skip" if listing.unlabelled_are == "skip" else unlabelled)
        parts, problems = _write(linked, shares, seed, group, keep_groups)
    moved = (replace(one, message=one.message.replace(str(folder), str(out))) for one in problems)
    return WrittenSplit(out, parts, [replace(one, file=out / one.file.relative_to(folder)) for one in moved])


def _write(
    listing: Listing, shares: Mapping[str, float], seed: int, group: re.Pattern[str] | None, keep_groups: bool
) -> tuple[dict[str, list[SampleFiles]], list[Problem]]:
    raise_fatal(listing.problems)
    samples = sorted(listing.samples, key=lambda sample: sample.key)
    if group:
        for sample in samples:
            if not (match := group.search(sample.key)):
                raise UserError(
                    f'--group finds nothing in the name "{sample.key}". It must match every name.'
                )
            sample.group = match[1 if group.groups else 0]
    if keep_groups:
        fingerprints = None if listing.knows_drives else fingerprint_samples(listing, samples)
        division = Splitter(listing.root, samples, fingerprints, shares, group is not None).split(seed)
    else:
        division = Division(make_split([[sample] for sample in samples], shares, seed))
    parts = division.parts
    if len(parts) < (wanted := sum(share > 0 for share in shares.values())):
        raise UserError(
            f"{wanted} parts need as many different pictures or groups, and there are only {len(parts)}."
        )
    with replaced_folder(listing.root / LISTS_FOLDER) as folder:
        lists = folder / Path(FORMATS[listing.format].lists_folder).relative_to(LISTS_FOLDER)
        write_lists(lists, {name: [sample.key for sample in part] for name, part in parts.items()})
        _save_facts(folder, samples)
    leaks = [problem for name in ("val", "test") for problem in overlap(listing, parts, "train", name)]
    unlabelled = [problem for problem in listing.problems if problem.kind.startswith("no-label-file")]
    return parts, summarise([*leaks, *leak_warning(listing), *division.problems, *unlabelled])


def _save_facts(folder: Path, samples: list[SampleFiles]) -> None:
    write_facts(folder, ((one.key, one.group, not one.is_labelled) for one in samples))


def _link(listing: Listing, folder: Path, named: Path | None) -> None:
    """Link to the data, but not to the old lists. If a label file was `named`, not to others of its kind."""
    top, images = listing.root, listing.images_root or listing.root
    if top.is_relative_to(images):
        top = images
    if named:
        (folder / named.name).symlink_to(named)
    for entry in top.iterdir():
        is_other_labels = named and (
            entry.suffix == named.suffix or (listing.format != "yolo" and entry in named.parents)
        )
        if entry.name.lower() != LISTS_FOLDER.lower() and not is_other_labels:
            (folder / entry.name).symlink_to(entry, entry.is_dir())
    if not images.is_relative_to(top):
        (folder / "images").symlink_to(images, target_is_directory=True)
