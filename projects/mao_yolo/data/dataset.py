"""A labelled data set, whatever its format."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.images import ImageError, image_size
from mao_yolo.data.classes import ClassMap, ClassTable, as_class_map
from mao_yolo.data.discovery import list_dataset
from mao_yolo.data.fingerprints import fingerprint_files, with_objects
from mao_yolo.data.formats import FORMATS
from mao_yolo.data.limits import MAX_CLASSES
from mao_yolo.data.listing import Labels, Listing, SampleFiles
from mao_yolo.data.presets import PRESETS, Preset
from mao_yolo.data.problems import Problem, counted, raise_fatal, summarise
from mao_yolo.data.records import build_record
from mao_yolo.data.splits import Fingerprinter, SplitKeys, SplitPlan, overlap, plan_splits
from mao_yolo.data.unlabelled import Unlabelled

_YEAR_FOLDER = re.compile(r"VOC20\d\d")
_SAMPLED_FILES = 500
"""How many label files of a VOCdevkit are read to tell whether it is the real one."""


@dataclass
class Reading:
    """The records that could be built for some samples, and every problem met on the way."""

    records: dict[SampleFiles, Annotation]
    problems: list[Problem]


def open_dataset(
    root: str | os.PathLike[str],
    *,
    images: str | os.PathLike[str] | None = None,
    class_map: ClassMap | None = None,
    classes: Sequence[str] | None = None,
    preset: str | None = None,
    labels_only: bool = False,
    seed: int = 0,
    saved_split: SplitKeys | None = None,
    extend_split: bool = False,
    unlabelled: Unlabelled | None = None,
) -> "Dataset":
    """Open a folder, a file of labels or a data.yaml, recognising the format.

    Args:
        images: where the images are, if apart from the labels.
        class_map: renames or merges classes, on top of any preset; None drops one.
        classes: a model's classes, which labels then index. Any other name in a split is an error.
        preset: one of `PRESETS`. If it does not fit the data, the one that does is used, if any.
        labels_only: opens no image and keeps boxes exactly as stated. Formats whose boxes are fractions
            still need the images' headers, and reading a split that has to be made compares the images.
        seed: the seed of a split that has to be made.
        saved_split: an earlier `Dataset.made_split`, to use in place of a new one.
        extend_split: splits the images that `saved_split` lacks too, instead of leaving them out.
        unlabelled: what an image without labels is: "background" or "skip". By default it is a background
            only where that is plain, and is otherwise left out.
    """
    if preset is not None and preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    if isinstance(classes, str):
        raise UserError(f'The classes are the text "{classes}", not a list. Write ("{classes}",).')
    class_map = as_class_map(class_map)
    source = list_dataset(Path(root), Path(images) if images else None, unlabelled)
    return Dataset(source, class_map, classes, preset, labels_only, seed, saved_split, extend_split)


class Dataset:
    """The classes and splits of a data set. Make one with `open_dataset`."""

    def __init__(
        self,
        source: Listing,
        class_map: ClassMap,
        classes: Sequence[str] | None,
        preset: str | None,
        labels_only: bool,
        seed: int,
        saved_split: SplitKeys | None,
        extend_split: bool,
    ) -> None:
        if not labels_only:
            source.extract_frames()
        self.source = source
        self.format = source.format
        self.labels_only = labels_only
        self.unlabelled = source.unlabelled_are
        """What images without labels were taken for. None if there are none, or if they differ."""
        self._splits: dict[str, Split] = {}

        self.preset, names = self._identify(preset, class_map, classes)
        known = PRESETS[self.preset] if self.preset else None
        self.protocol = known.protocol if known else "voc12"
        self._table = ClassTable(names, known, class_map, classes)
        self.classes = self._table.classes
        if len(self.classes) > MAX_CLASSES:
            raise UserError(
                f"{source.root}: has {len(self.classes):,} classes; the limit is {MAX_CLASSES:,}."
            )

        self._seed, self._saved_split, self._extend_split = seed, saved_split, extend_split
        self._plan: SplitPlan | None = None
        self._compares_images = False
        self.findings = [*source.problems, *_name_warnings(source.root, names, known, class_map)]
        """The problems of the data set as a whole, and of the splits read so far, one by one."""

    def make_plan(self, fingerprints_of: Fingerprinter | None) -> SplitPlan:
        """Settle the splits. `plan` does so by itself; this is for a caller who has fingerprints at hand."""
        self._compares_images = fingerprints_of is not None
        self._plan = plan_splits(
            self.source,
            self._has_objects,
            fingerprints_of or (lambda samples: None),
            is_voc=self.preset == "voc",
            seed=self._seed,
            saved=self._saved_split,
            extend=self._extend_split,
            for_scoring=self.labels_only,
        )
        return self._plan

    @property
    def plan(self) -> SplitPlan:
        """The splits, settled at first use. Making a new one compares the images, unless `labels_only`."""
        return self._plan or self.make_plan(
            None if self.labels_only else partial(fingerprint_samples, self.source)
        )

    @property
    def split_names(self) -> tuple[str, ...]:
        return tuple(self.plan.splits)

    @property
    def train_split(self) -> str:
        return self.plan.train

    @property
    def val_split(self) -> str:
        return self.plan.val

    @property
    def test_split(self) -> str:
        return self.plan.test

    @property
    def made_split(self) -> SplitKeys | None:
        """The keys in each split that had to be made, to give back as `saved_split`."""
        return self.plan.made

    @property
    def leaks(self) -> list[Problem]:
        """Warnings that the folder's own held-out splits share images or groups with the training split."""
        plan, own = self.plan, self.source.splits
        held_out = [name for name in dict.fromkeys((plan.val, plan.test)) if name in own]
        if not own.keys() & {"train", "trainval"}:
            return []  # the training split was made from the only one there is
        return [each for name in held_out for each in overlap(self.source, plan.splits, plan.train, name)]

    @property
    def problems(self) -> list[Problem]:
        """What a user should know about the splits read so far, with many findings of a kind counted."""
        return summarise(problem for problem in (*self.findings, *self.leaks) if not problem.fatal)

    def split(self, name: str) -> Split:
        """Read one split. Raises one error for all that stands in the way."""
        if name not in self._splits:
            if self.labels_only and not self._compares_images and name in (self.made_split or ()):
                self.make_plan(partial(fingerprint_samples, self.source))  # the split that training makes
            if name not in self.plan.splits:
                if name == self.val_split:
                    raise UserError(
                        f"{self.source.root}: too few different pictures to keep some for validation."
                    )
                raise unknown("split", name, self.split_names)
            reading = self.read(self.plan.splits[name])
            problems = [*self.source.split_problems.get(name, ()), *reading.problems]
            if name == self.train_split or name in (self.made_split or ()):
                problems += self.plan.problems
            raise_fatal([*self.source.problems, *problems])
            if not reading.records:
                raise UserError(f'{self.source.root}: the split "{name}" has no labelled images.')
            self.findings += problems
            uses = Counter(record.id for record in reading.records.values())
            annotations = [
                record if uses[record.id] == 1 else replace(record, id=sample.key)
                for sample, record in reading.records.items()
            ]
            labelled = next((sample for sample in reading.records if sample.is_labelled), None)
            category_ids = self._category_ids(labelled.labels) if labelled else None
            self._splits[name] = Split(name, self.classes, annotations, category_ids)
        return self._splits[name]

    def read(self, samples: Sequence[SampleFiles], size_of: Callable[[Path], Size] = image_size) -> Reading:
        """Build the samples' records, and collect problems instead of raising them.

        A record that has a fatal problem can be counted, but must not be trained on.
        """
        format = FORMATS[self.format]
        opens_images = not self.labels_only or format.relative_boxes
        none_found = opens_images and bool(samples) and not any(sample.image for sample in samples)
        reading = Reading({}, [])
        if none_found:
            why = " The boxes are fractions of their sizes." if self.labels_only else ""
            message = f"found labels, but not their images.{why} Say where they are with --images DIR."
            reading.problems.append(Problem(self.source.root, message, "no-image", fatal=True))
            causes = (
                each for each in self.findings if each.kind.startswith(("image-type", "unreadable-folder"))
            )
            reading.problems += [replace(cause, fatal=True) for cause in causes]
        for sample in samples:
            labels = self.source.labels(sample)
            if isinstance(labels, str):
                reading.problems.append(Problem(sample.labels, labels, "unreadable-labels", fatal=True))
                continue
            size_wh = None
            if opens_images and sample.image:
                try:
                    size_wh = size_of(sample.image)
                except ImageError as error:
                    reading.problems.append(Problem(sample.image, error.reason, "unreadable-image", True))
            elif opens_images and not none_found:
                boxes = len(labels.names)
                message = f'there is no image "{sample.key}", so it is left out with {counted(boxes, "box")}.'
                reading.problems.append(Problem(sample.labels, message, "no-image", boxes=boxes))
                continue
            record, problems = build_record(sample, labels, format, size_wh, self._table, self.labels_only)
            reading.records[sample] = record
            reading.problems += problems
        names = ((sample.labels, record.names) for sample, record in reading.records.items())
        reading.problems += self._table.problems(names)
        return reading

    def _has_objects(self, sample: SampleFiles) -> bool:
        labels = self.source.labels(sample)
        return isinstance(labels, Labels) and any(map(self._table.target, labels.names))

    def _names_in(self, samples: Iterable[SampleFiles]) -> list[str]:
        read = map(self.source.labels, samples)
        names = {name for labels in read if isinstance(labels, Labels) for name in labels.names}
        return sorted(names, key=lambda name: (len(name) if name.isdecimal() else 0, name))

    def _identify(
        self, wanted: str | None, class_map: ClassMap, classes: Sequence[str] | None
    ) -> tuple[str | None, list[str]]:
        """The preset that fits the data, and the class names in its files."""
        samples = self.source.samples

        def fits(names: list[str], preset: str) -> bool:
            known = PRESETS[preset].class_map.keys()
            return bool(known & names) and set(names) - class_map.keys() <= known

        if self.format == "voc" and any(map(_YEAR_FOLDER.fullmatch, samples[0].labels.parts)):
            names = self._names_in(samples[:: len(samples) // _SAMPLED_FILES + 1])
            # People put their own data, often just cars or persons, into a folder called VOC2007.
            if fits(names, "voc") and (wanted == "voc" or 2 * len(names) > len(PRESETS["voc"].classes)):
                return "voc", list(dict.fromkeys([*names, *class_map]))
        names = self.source.names or self._names_in(samples)
        # Someone's own Car, Van and Truck are not to be merged just for being saved in KITTI's format.
        people = {*names, *(classes or ())} & {"Person", "Pedestrian", "Cyclist", "Person_sitting"}
        like_kitti = self.format == "kitti" and (people or self.source.knows_drives or wanted == "kitti3")
        if fits(names, "kitti") and (like_kitti or "DontCare" in names):
            is_three = set(classes) == set(PRESETS["kitti3"].classes) if classes else False
            return "kitti3" if wanted == "kitti3" or is_three else "kitti", names
        return None, names

    def _category_ids(self, file: Path) -> tuple[int, ...] | None:
        """The file's id for each class. A class that the file lacks gets an unused one."""
        if (stated := self.source.category_ids.get(file)) is None:
            return None
        ids = {self._table.target(name): number for name, number in reversed(stated.items())}
        unused = max(stated.values(), default=0) + 1
        return tuple(ids.get(name, unused + index) for index, name in enumerate(self.classes))


def fingerprint_samples(
    listing: Listing, samples: Sequence[SampleFiles], pictures: np.ndarray | None = None
) -> np.ndarray:
    """The fingerprints of some samples with their small objects. `pictures` has their images', if known."""
    if pictures is None:
        listing.extract_frames()
        pictures = fingerprint_files([sample.image for sample in samples])
    boxes = (None if isinstance(each, str) else each.corners for each in map(listing.labels, samples))
    return with_objects(pictures, boxes, FORMATS[listing.format].relative_boxes)


def _name_warnings(
    root: Path, names: list[str], preset: Preset | None, class_map: ClassMap
) -> Iterator[Problem]:
    known = {*names, *preset.class_map, *preset.classes} if preset else set(names)
    for name in sorted(class_map.keys() - known):
        yield Problem(root, f"--class-map changes nothing here. {unknown('class', name, known)}", "class-map")
    if not preset and "DontCare" in known - class_map.keys():
        foreign = ", ".join(sorted(known - PRESETS["kitti"].class_map.keys())[:5])
        message = f"has names that KITTI lacks ({foreign}), so no types are merged and DontCare is a class."
        yield Problem(
            root, f"{message} Use --class-map for those names, or DontCare= to drop it.", "class-map"
        )
