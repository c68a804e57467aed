"""A data set of a few true labels and many model-labelled frames, which validates on the true ones alone."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from mao_yolo.core.annotations import IGNORE_REGION, LEFT_OUT, Annotation
from mao_yolo.data import Dataset
from mao_yolo.data.convert import file_stems
from mao_yolo.data.fingerprints import find_same, fingerprint_files
from mao_yolo.data.formats.voc import Voc
from mao_yolo.data.listing import LabelExport
from mao_yolo.data.output import replaced_folder

_MOST_REPEATS = 10


@dataclass(frozen=True)
class TrueLabels:
    """The images that a person labelled, under the classes of the model to be trained."""

    train: list[Annotation]
    val: list[Annotation]
    others: list[Annotation]
    """Those of a test split, which stay unseen."""

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        """A test split that had to be made joins the validation split, since the images are few."""
        train, val = (dataset.split(name).annotations for name in (dataset.train_split, dataset.val_split))
        test = (
            [] if dataset.test_split == dataset.val_split else dataset.split(dataset.test_split).annotations
        )
        is_made = dataset.test_split in (dataset.made_split or ())
        return cls(train, val + test, []) if is_made else cls(train, val, test)

    def repeats(self, frames: Sequence[Annotation]) -> int:
        """Say how often each training image must come in an epoch to weigh as much as the frames."""
        return int(np.clip(round(len(frames) / len(self.train)), 1, _MOST_REPEATS))

    def without_copies(self, frames: Sequence[Annotation]) -> list[Annotation]:
        """Leave out the model-labelled frames that have true labels too."""
        known = fingerprint_files([each.image for each in (*self.train, *self.val, *self.others)])
        copies = find_same(fingerprint_files([each.image for each in frames]), known)
        return [each for each, copy in zip(frames, copies, strict=True) if copy < 0]


def _as_voc(record: Annotation, classes: Sequence[str], for_training: bool) -> Annotation:
    """Name each box after its class. KITTI's DontCare stays an ignore region only where `test` has it so."""
    regions = record.ignore_regions if for_training else np.array(record.names, object) == IGNORE_REGION
    kept = (record.labels != LEFT_OUT) | regions
    names = tuple(IGNORE_REGION if label == LEFT_OUT else classes[label] for label in record.labels[kept])
    boxes, labels, difficult = record.boxes[kept], record.labels[kept], record.ignored[kept]
    return Annotation(record.id, record.image, record.size_wh, boxes, labels, names, difficult)


def _link(source: Path, target: Path) -> None:
    try:
        os.link(source.resolve(), target)
    except OSError:  # another disk, or one without links
        shutil.copyfile(source, target)


def write_mixed(out: Path, true: TrueLabels, frames: Sequence[Annotation], classes: Sequence[str]) -> None:
    """Write the data set in VOC's layout, in place of an earlier one."""
    shutil.rmtree(out, ignore_errors=True)
    entries = [("val", each) for each in true.val] + [
        ("train", each) for each in (*true.train * true.repeats(frames), *frames)
    ]
    with replaced_folder(out) as folder:
        (folder / Voc.images_folder).mkdir()
        splits: dict[str, list[Annotation]] = {"train": [], "val": []}
        for (split, record), stem in zip(entries, file_stems(each.id for _, each in entries), strict=True):
            assert record.image
            _link(record.image, image := folder / Voc.images_folder / (stem + record.image.suffix))
            splits[split].append(replace(_as_voc(record, classes, split == "train"), id=stem, image=image))
        Voc.write(LabelExport(folder, list(classes), splits["train"] + splits["val"], splits))
