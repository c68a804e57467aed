"""Splitting a data set for good, by writing lists that every command then follows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.data.formats import find_source, kitti, voc
from mao_yolo.data.lists import write_lists
from mao_yolo.data.output import new_folder
from mao_yolo.data.problems import Problem, raise_fatal
from mao_yolo.data.source import Sample, Source
from mao_yolo.data.splits import SHARES, leak_warning, make_split, overlap


@dataclass
class Written:
    """A split that was saved."""

    root: Path
    """The folder to give as `--data`."""
    parts: dict[str, list[Sample]]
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
) -> Written:
    """Split all the images at `root`, and add the lists to it or to `out`, a new folder of links to it.

    Images stay together if they are of one KITTI drive, or if `group` finds the same text in their names:
    its first bracket's, if it has one. Without `keep_groups`, each image goes its own way.
    """
    source = find_source(root, images)
    if out is None:
        if root.is_file():
            raise UserError(f"{root} is a file, and the lists need a folder. Give --out NEW_FOLDER.")
        if source.splits.keys() - {"train"} or (source.root / kitti.LISTS).exists():
            raise UserError(f"{root} is split already. To split it another way, give --out NEW_FOLDER.")
        return Written(source.root, *_write(source, shares, seed, group, keep_groups))
    with new_folder(out, source.root) as folder:
        _link(source, folder, root.absolute() if root.is_file() else None)
        parts, problems = _write(find_source(folder), shares, seed, group, keep_groups)
    return Written(out, parts, [Problem(out, problem.message, problem.kind) for problem in problems])


def _write(
    source: Source, shares: Mapping[str, float], seed: int, group: re.Pattern[str] | None, keep_groups: bool
) -> tuple[dict[str, list[Sample]], list[Problem]]:
    raise_fatal(source.problems)
    if group:
        for sample in source.samples:
            if not (match := group.search(sample.key)):
                raise UserError(
                    f'--group finds nothing in the name "{sample.key}". It must match every name.'
                )
            sample.group = match[1 if group.groups else 0]
    parts = make_split(source.samples, shares, seed, keep_groups)
    if len(parts) < (wanted := sum(share > 0 for share in shares.values())):
        raise UserError(f"{wanted} parts need as many images or groups, and there are only {len(parts)}.")
    lists = source.root / (voc.LISTS if source.format == "voc" else kitti.LISTS)
    write_lists(lists, {name: [sample.key for sample in part] for name, part in parts.items()})
    leaks = [problem for name in ("val", "test") for problem in overlap(source.root, parts, "train", name)]
    return parts, leaks + leak_warning(source)


def _link(source: Source, folder: Path, named: Path | None) -> None:
    """Link to the data, but not to the old lists, nor to the rivals of a file that was `named`."""
    top, images = source.root, source.images_root or source.root
    if top.is_relative_to(images):
        top = images
    if named:
        (folder / named.name).symlink_to(named)
    for entry in top.iterdir():
        is_rival = named and (
            entry.suffix == named.suffix or (source.format == "coco" and entry == named.parent)
        )
        if entry.name.lower() != kitti.LISTS.lower() and not is_rival:
            (folder / entry.name).symlink_to(entry, entry.is_dir())
    if not images.is_relative_to(top):
        (folder / "images").symlink_to(images, target_is_directory=True)
