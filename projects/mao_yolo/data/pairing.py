"""Finding the image of each label file, in the formats that have one file for each image."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from mao_yolo.data.folder import ByEnding, Folder, best, stem_of
from mao_yolo.data.problems import Problem, counted
from mao_yolo.data.source import Labels, Sample, Source, tell_apart


def pair_files(
    format: str,
    labels: Folder,
    images: Folder,
    files: dict[Path, list[Path]],
    read: Callable[[Sample], Labels],
) -> Source:
    """Pair label `files` with images by stem, and sort them into splits by their folders' names.

    A folder's images are looked for in its own place (see `Folder.place`), or, if none is there, in the
    places that have no labels. The file name inside an XML file is often stale, and is not used.
    """
    source = Source(format, labels.root, [], {}, read)
    label_places = {labels.place(folder) for folder in files}
    placed: dict[tuple[str, ...] | None, list[Path]] = defaultdict(list)
    splits: dict[Path, str | None] = {}
    for folder, paths in images.by_folder("image").items():
        placed[place if (place := images.place(folder)) in label_places else None] += paths
        splits |= dict.fromkeys(paths, images.split(folder))
    indices = {
        place: ByEnding((path.parts, path) for path in placed[place]) for place in (*label_places, None)
    }

    def add(path: Path, image: Path | None, split: str | None) -> None:
        source.samples.append(sample := Sample(stem := stem_of(path.name), stem, path, image))
        if split := split or (splits[image] if image else None):
            source.splits.setdefault(split, []).append(sample)

    owners: dict[Path, Path] = {}
    for folder, paths in files.items():
        index, split = indices[labels.place(folder)], labels.split(folder)
        if not any(index.find(path.parts) for path in paths):
            index = indices[None]
        for path in paths:
            found = [image for image in index.find(path.parts) if not split or splits[image] in (split, None)]
            found = _likeliest(found, path)
            image = found[0] if found else None
            if len(found) > 1:
                message = f"could belong to {image} or to {found[1]}. Remove one, or give --images."
                source.problems.append(Problem(path, message, "two-images", fatal=True))
            if image and owners.setdefault(image, path) != path:
                message = (
                    f"labels the same image as {owners[image]}. Remove one, or name a folder further in."
                )
                source.problems.append(Problem(path, message, "two-labels", fatal=True))
            add(path, image, split)

    for folder, paths in images.by_folder("image").items():
        spare = [path for path in paths if path not in owners]
        if len(spare) < len(paths):
            outcome = "is taken to hold no objects" if format == "yolo" else "is left out"
            for path in spare:
                source.problems.append(Problem(path, f"has no label file, and {outcome}.", "no-label-file"))
                if format == "yolo":
                    add(path, path, None)
        elif splits[paths[0]] in ("train", "val") and format != "kitti":
            message = f"has {counted(len(paths), 'image')} and no labels for any, and is left out."
            source.problems.append(Problem(folder, message, "no-label-file"))

    def with_place(sample: Sample) -> str:
        tree = images if sample.labels == sample.image else labels
        return "/".join((*tree.place(sample.labels.parent), sample.id))

    tell_apart(source.samples, with_place)
    return source


def _likeliest(found: list[Path], label: Path) -> list[Path]:
    """Of the images that a label file could mean, those that agree best in name and in folders."""

    def agreement(image: Path) -> tuple[bool, bool, int]:
        return image.name == label.stem, image.stem == label.stem, len({*image.parts} & {*label.parts})

    return best(found, agreement)
