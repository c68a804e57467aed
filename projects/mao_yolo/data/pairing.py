"""Finding the image of each label file, in the formats that have one file for each image."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from mao_yolo.data.folder import Folder, stem_of
from mao_yolo.data.problems import Problem
from mao_yolo.data.source import Labels, Sample, Source, tell_apart


def pair_files(
    format: str,
    labels: Folder,
    images: Folder,
    files: dict[Path, list[Path]],
    read: Callable[[Sample], Labels],
) -> Source:
    """Pair label `files` with images by stem, and sort them into splits by their folders' names.

    A label's image is looked for in its own place (see `Folder.place`), or, if that has no images, in the
    places that have no labels. The file name inside an XML file is often stale, and is not used.
    """
    label_places = {labels.place(folder) for folder in files}
    image_folders = images.by_folder("image")
    places = {folder: images.place(folder) for folder in image_folders}
    image_splits = {folder: images.split(folder) for folder in image_folders}
    image_places = set(places.values())
    index: dict[tuple[tuple[str, ...] | None, str], list[tuple[Path, str | None]]] = defaultdict(list)
    for folder, paths in image_folders.items():
        place = places[folder] if places[folder] in label_places else None
        for path in paths:
            index[place, stem_of(path.name).casefold()].append((path, image_splits[folder]))

    source = Source(format, labels.root, [], {}, read)

    def add(sample: Sample, split: str | None) -> None:
        source.samples.append(sample)
        if split:
            source.splits.setdefault(split, []).append(sample)

    owners: dict[Path, Path] = {}
    for folder, paths in files.items():
        place, split = labels.place(folder), labels.split(folder)
        for path in paths:
            stem = stem_of(path.name)
            key = stem.casefold()
            found = index.get((place, key)) or index.get((None, key), [])
            found = [(image, its) for image, its in found if its == split or not (its and split)]
            if place in image_places and split:
                found = [(image, its) for image, its in found if its]
            if len(found) > 1:
                found = _likeliest(path, found)
            image, image_split = found[0] if found else (None, None)
            if len(found) > 1:
                message = f"could belong to {image} or to {found[1][0]}. Remove one, or give --images."
                source.problems.append(Problem(path, message, "two-images", fatal=True))
            if image and owners.setdefault(image, path) != path:
                message = (
                    f"labels the same image as {owners[image]}. Remove one, or name a folder further in."
                )
                source.problems.append(Problem(path, message, "two-labels", fatal=True))
            add(Sample(stem, stem, path, image), split or image_split)

    for folder, paths in image_folders.items():
        spare = [path for path in paths if path not in owners]
        if len(spare) == len(paths):
            continue  # not a folder of labelled images
        for path in spare:
            outcome = "is taken to hold no objects" if format == "yolo" else "is left out"
            source.problems.append(Problem(path, f"has no label file, and {outcome}.", "no-label-file"))
            if format == "yolo":
                add(Sample(stem_of(path.name), stem_of(path.name), path, path), image_splits[folder])

    def with_place(sample: Sample) -> str:
        tree = images if sample.labels == sample.image else labels
        return "/".join((*tree.place(sample.labels.parent), sample.id))

    tell_apart(source.samples, with_place)
    return source


def _likeliest(label: Path, found: list[tuple[Path, str | None]]) -> list[tuple[Path, str | None]]:
    """The images whose letter case and folders agree best with the label's."""

    def agreement(image: Path) -> tuple[bool, bool, int]:
        shared = len(set(image.parts) & set(label.parts))
        return image.name == label.stem, image.stem == label.stem, shared

    best = max(agreement(image) for image, _ in found)
    return [entry for entry in found if agreement(entry[0]) == best]
