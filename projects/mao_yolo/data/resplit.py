"""Splitting a data set permanently, by writing lists that every command then follows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.data.discovery import list_dataset
from mao_yolo.data.formats import FORMATS
from mao_yolo.data.listing import Listing, SampleFiles
from mao_yolo.data.lists import LISTS_FOLDER, write_lists
from mao_yolo.data.output import new_folder
from mao_yolo.data.problems import Problem, raise_fatal
from mao_yolo.data.splits import SHARES, leak_warning, make_split, overlap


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
) -> WrittenSplit:
    """Split all the images at `root`, and add the lists to it or to `out`, a new folder of links to it.

    Images stay together if they are of one KITTI drive, or if `group` finds the same text in their names. If
    the pattern has capture groups, the first one's text counts. Without `keep_groups`, each image is placed
    on its own.
    """
    listing = list_dataset(root, images)
    if out is None:
        if root.is_file():
            raise UserError(f"{root} is a file, and the lists need a folder. Give --out NEW_FOLDER.")
        if listing.splits.keys() - {"train"} or (listing.root / LISTS_FOLDER).exists():
            raise UserError(f"{root} is split already. To split it another way, give --out NEW_FOLDER.")
        return WrittenSplit(listing.root, *_write(listing, shares, seed, group, keep_groups))
    with new_folder(out, listing.root) as folder:
        _link(listing, folder, root.absolute() if root.is_file() else None)
        parts, problems = _write(list_dataset(folder), shares, seed, group, keep_groups)
    return WrittenSplit(out, parts, [Problem(out, problem.message, problem.kind) for problem in problems])


def _write(
    listing: Listing, shares: Mapping[str, float], seed: int, group: re.Pattern[str] | None, keep_groups: bool
) -> tuple[dict[str, list[SampleFiles]], list[Problem]]:
    raise_fatal(listing.problems)
    if group:
        for sample in listing.samples:
            if not (match := group.search(sample.key)):
                raise UserError(
                    f'--group finds nothing in the name "{sample.key}". It must match every name.'
                )
            sample.group = match[1 if group.groups else 0]
    parts = make_split(listing.samples, shares, seed, keep_groups)
    if len(parts) < (wanted := sum(share > 0 for share in shares.values())):
        raise UserError(f"{wanted} parts need as many images or groups, and there are only {len(parts)}.")
    lists = listing.root / FORMATS[listing.format].lists_folder
    write_lists(lists, {name: [sample.key for sample in part] for name, part in parts.items()})
    leaks = [problem for name in ("val", "test") for problem in overlap(listing.root, parts, "train", name)]
    return parts, leaks + leak_warning(listing)


def _link(listing: Listing, folder: Path, named: Path | None) -> None:
    """Link to the data, but not to the old lists. If a label file was `named`, not to others of its kind."""
    top, images = listing.root, listing.images_root or listing.root
    if top.is_relative_to(images):
        top = images
    if named:
        (folder / named.name).symlink_to(named)
    for entry in top.iterdir():
        is_other_labels = named and (
            entry.suffix == named.suffix or (listing.format == "coco" and entry == named.parent)
        )
        if entry.name.lower() != LISTS_FOLDER.lower() and not is_other_labels:
            (folder / entry.name).symlink_to(entry, entry.is_dir())
    if not images.is_relative_to(top):
        (folder / "images").symlink_to(images, target_is_directory=True)
