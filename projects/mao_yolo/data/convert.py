"""Writing a data set again in another format."""

import re
import shutil
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np

from mao_yolo.core.annotations import IGNORE_REGION, Annotation
from mao_yolo.core.boxes import area
from mao_yolo.core.errors import unknown
from mao_yolo.data.classes import ClassMap, as_class_map
from mao_yolo.data.dataset import Dataset, open_dataset
from mao_yolo.data.discovery import MODEL_LABELLED
from mao_yolo.data.formats import FORMATS
from mao_yolo.data.listing import LabelExport, SampleFiles, flag
from mao_yolo.data.lists import LISTS_FOLDER, write_facts
from mao_yolo.data.output import new_folder
from mao_yolo.data.problems import Problem, counted, raise_fatal, summarise
from mao_yolo.data.unlabelled import Unlabelled


@dataclass(frozen=True)
class Converted:
    """A data set that was written in another format."""

    format: str
    out: Path
    images: int
    boxes: int
    classes: list[str]
    lost: dict[str, int]
    """For each thing that the new format cannot hold, how many boxes had it."""
    problems: list[Problem]
    """The warnings about the original. Of many alike, a few stand for the rest."""


def convert_dataset(
    root: Path,
    out: Path,
    format: str,
    *,
    images: Path | None = None,
    class_map: ClassMap | None = None,
    link: bool = False,
    unlabelled: Unlabelled | None = None,
) -> Converted:
    """Write the data set at `root`, with its own splits, to the new folder `out`.

    Classes keep the names that the files give them unless `class_map` changes them; no preset merges them.
    The images are copied unchanged, or linked to if `link` is set.
    """
    if format not in (written := [name for name, each in FORMATS.items() if not each.read_only]):
        raise unknown("label format to write", format, written)
    class_map = as_class_map(class_map)
    dataset = open_dataset(root, images=images, class_map=class_map, unlabelled=unlabelled)
    listing, writer = dataset.source, FORMATS[format]
    reading = dataset.read(listing.samples)
    listed = (problem for problems in listing.split_problems.values() for problem in problems)
    problems = [*dataset.findings, *listed, *reading.problems]
    raise_fatal(problems)
    parts = dict(listing.splits)
    if writer.needs_splits and not parts.keys() >= {"train", "val"}:
        parts, told = _with_train_and_val(dataset, format)
        problems += told

    found = {name for record in reading.records.values() for name in record.names}
    names = [*(listing.names or sorted(found - {IGNORE_REGION})), *(found & {IGNORE_REGION})]
    classes = list(dict.fromkeys(filter(None, (class_map.get(name, name) for name in names))))
    if IGNORE_REGION in classes:
        message = (
            f'has ignore regions, which other tools take for a class "{IGNORE_REGION}". '
            f"To leave them out, add --class-map {IGNORE_REGION}=."
        )
        problems.append(Problem(out, message, "ignore-regions"))
    indices = {name: index for index, name in enumerate(classes)}
    stems = file_stems(sample.key for sample in reading.records)
    with new_folder(out, listing.root) as folder:
        (folder / writer.images_folder).mkdir(parents=True)
        records = {}
        for (sample, record), stem in zip(reading.records.items(), stems, strict=True):
            assert record.image
            image = folder / writer.images_folder / (stem + (writer.image_suffix or record.image.suffix))
            if link:
                image.symlink_to(record.image)
            else:
                shutil.copyfile(record.image, image)
            records[sample.identity] = replace(_renamed(record, class_map, indices), id=stem, image=image)
        splits = {
            stem: [records[sample.identity] for sample in samples if sample.identity in records]
            for stem, samples in zip(file_stems(parts), parts.values(), strict=True)
        }
        writer.write(LabelExport(folder, classes, list(records.values()), splits))
        write_facts(folder / LISTS_FOLDER, ((record.id, record.group, False) for record in records.values()))
        if (marker := listing.root / MODEL_LABELLED).is_file():
            shutil.copyfile(marker, folder / MODEL_LABELLED)

    suffixes = (sample.image.suffix.lower() for sample in reading.records if sample.image)
    if writer.image_suffix and (renamed := sum(not suffix.startswith(".j") for suffix in suffixes)):
        message = (
            f"tools open only .jpg, so that is now the suffix of {counted(renamed, 'image')} of other types"
        )
        problems.append(Problem(out, f"{format} {message}. The bytes are unchanged.", "renamed"))
    held: Counter[str] = Counter()
    for record in records.values():
        held.update(_flags(record))
        held["spaces in the class name"] += sum(writer.written_name(name) != name for name in record.names)
    lost = {name: count for name, count in held.items() if count and name not in writer.kept_flags}
    boxes = sum(len(record.names) for record in records.values())
    return Converted(format, out, len(records), boxes, classes, lost, summarise(problems))


def _with_train_and_val(dataset: Dataset, format: str) -> tuple[dict[str, list[SampleFiles]], list[Problem]]:
    """The splits that training would use, under the names `train` and `val`, and a note that says so."""
    plan, root = dataset.plan, dataset.source.root
    if plan.val not in plan.splits:
        message = f"has too few different pictures to be split, and {format} tools need `train` and `val`."
        return dict(dataset.source.splits), [Problem(root, message, "no-split")]
    parts = {name: part for name, part in plan.splits.items() if name != "all"}
    if plan.made and not dataset.source.splits.keys() & {"train", "trainval"}:
        parts = {
            name: parts[name] for name in plan.made if name != "holdout"
        }  # what they were made from goes
    parts |= {"train": plan.splits[plan.train], "val": plan.splits[plan.val]}
    sizes = ", ".join(f"{name} {len(part):,}" for name, part in parts.items())
    message = (
        f"{format} tools need `train` and `val`, so the copy has the splits that training uses: {sizes}."
    )
    return parts, [Problem(root, message, "made-split"), *plan.problems]


def _renamed(record: Annotation, class_map: ClassMap, indices: dict[str, int]) -> Annotation:
    """The record under the new names, without the boxes that are dropped."""
    targets = [class_map.get(name, name) for name in record.names]
    keep = np.array([target is not None for target in targets], bool)
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    values |= {name: value[keep] for name, value in values.items() if isinstance(value, np.ndarray)}
    names = tuple(filter(None, targets))
    values |= {"names": names, "labels": np.array([indices[name] for name in names], np.int64)}
    return Annotation(**values)


def _flags(record: Annotation) -> dict[str, int]:
    """How many boxes have each flag set. VOC's "truncated" is yes or no, KITTI's "truncation" a share."""
    counts = {
        name: sum(value > 0 for value in flag(record, name)) for name in ("difficult", "crowd", "occlusion")
    }
    counts["truncated"] = sum(value > 0 for value in flag(record, "truncation"))
    counts["truncation"] = sum(0 < value < 1 for value in flag(record, "truncation"))
    if record.area is not None:
        counts["area"] = int((~np.isclose(record.area, area(record.boxes), rtol=0.01)).sum())
    return counts


def file_stems(names: Iterable[str]) -> list[str]:
    """Names that are safe and distinct on every file system."""
    taken: Counter[str] = Counter()
    stems = []
    for name in names:
        stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]|^\.', "_", name)
        while taken[stem.casefold()]:
            taken[stem.casefold()] += 1
            stem = f"{stem}_{taken[stem.casefold()]}"
        taken[stem.casefold()] = 1
        stems.append(stem)
    return stems
