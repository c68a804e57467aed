"""Recognising the format of a data set, and listing its images and splits."""

import os
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.data.folder import SPLIT_NAME, Folder, is_label_folder, split_named
from mao_yolo.data.formats import FORMATS, LabelFormat
from mao_yolo.data.formats.coco import Coco
from mao_yolo.data.formats.foreign import FORMATS_READ, LABEL_SUFFIXES, no_labels_message, refuse_foreign
from mao_yolo.data.listing import Listing
from mao_yolo.data.lists import apply_facts, apply_lists, image_sets, loose_lists
from mao_yolo.data.problems import Problem
from mao_yolo.data.series import group_by_names
from mao_yolo.data.unlabelled import Unlabelled, as_unlabelled, settle_unlabelled

MODEL_LABELLED = "model_labelled.json"
"""The file by which a data set says that `label` made it."""


def list_dataset(path: Path, images: Path | None = None, unlabelled: Unlabelled | None = None) -> Listing:
    """List the data set at `path`, which is a folder, a file that labels many images, or a data.yaml.

    `images` is the folder of the images, if they lie apart from the labels. `unlabelled` says what an image
    without labels is; by default that is decided from the data.
    """
    unlabelled = as_unlabelled(unlabelled)
    if not path.exists():
        raise UserError(f"{path}: there is no such folder or file.")
    if images and not images.is_dir():
        raise UserError(f"{images}: there is no such folder of images.")
    path = _absolute(path)
    labels, *others = _recognise(path)
    folder = labels.folder
    pictures = Folder(_absolute(images)) if images else _images_for(folder)
    listing = labels.list_samples(pictures)
    told = {(problem.file, problem.kind, problem.fatal) for problem in listing.problems}
    unread = (problem for other in others for problem in other.passed_over(listing))
    listing.problems += [each for each in unread if (each.file, each.kind, each.fatal) not in told]

    listing.problems += dict.fromkeys((*folder.problems(), *pictures.problems()))
    if (folder.root / MODEL_LABELLED).is_file():
        message = "is model-labelled, so a score on it is agreement with that model, and not accuracy."
        listing.problems.append(Problem(folder.root, message, "model-labelled"))
    listing.images_root = pictures.root
    if not listing.knows_drives:
        group_by_names(listing.samples, pictures.root)
    apply_facts(listing, folder)

    has_splits = any(sample.is_labelled for part in listing.splits.values() for sample in part)
    if not (labels.splits_are_final and has_splits):
        lists = image_sets(folder) or ({} if has_splits else {folder.root: loose_lists(folder)})
        apply_lists(listing, lists, unlabelled is None, labels.omits_empty)
    listing.unlabelled_are = settle_unlabelled(listing, unlabelled, labels.omits_empty)
    if not listing.splits and SPLIT_NAME.fullmatch(folder.root.name):
        listing.splits[split_named(folder.root.name) or "train"] = listing.samples
    if not listing.samples:
        raise UserError(f"{path}: the labels name no images.")
    return listing


def _absolute(path: Path) -> Path:
    """Links stay as they are, because the images may lie beside the link and not beside its target."""
    return Path(os.path.normpath(path.absolute()))


def _recognise(path: Path) -> list[LabelFormat]:
    """The labels to read, followed by those of the later formats that the folder holds too."""
    if path.is_file():
        fitting = [each for each in FORMATS.values() if path.suffix.lower() in each.file_suffixes]
        if own := next((each for each in fitting if each.is_own(path)), None):
            return [own.from_file(path)]
        refuse_foreign([path])
        if fitting and fitting[0] is Coco:  # whose reader says what the file lacks
            return [Coco.from_file(path)]
        raise UserError(
            f"{path}: give a folder (unpack an archive first), a data.yaml, or a file that labels many "
            f"images. {FORMATS_READ}"
        )
    folder = Folder(path)
    found = [labels for each in FORMATS.values() if (labels := each.recognise(folder))]
    for index, labels in enumerate(found):
        if labels.holds_labels():
            return found[index:]
    refuse_foreign(folder.files(*LABEL_SUFFIXES))
    if not found:
        raise UserError("\n".join(map(str, (no_labels_message(folder), *folder.problems()))))
    return found


def _images_for(labels: Folder) -> Folder:
    """The images lie among the labels or, for a folder such as `annotations`, beside it."""
    root = labels.root
    if not labels.by_folder("image"):
        if is_label_folder(root.name) or root.name == "gt":
            return Folder(root.parent)
        if root.name == "det_20" and is_label_folder(root.parent.name):  # BDD100K
            return Folder(root.parents[1])
    return labels
