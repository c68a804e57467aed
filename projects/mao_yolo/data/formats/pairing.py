"""Finding the image of each label file, in the formats that have one file for each image."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from mao_yolo.core.file_names import ByEnding, stem_of
from mao_yolo.data.folder import Folder, best
from mao_yolo.data.formats.base import LabelFormat, unread_warning
from mao_yolo.data.listing import Listing, SampleFiles, add_unlabelled, tell_apart
from mao_yolo.data.problems import LabelError, Problem, counted

_UPLOAD_PREFIX = re.compile(r"[0-9a-f]{8}(-|__)")
"""What Label Studio puts before the name of each file that is uploaded to it."""


class FilePerImageFormat(LabelFormat):
    """A format that has one label file for each image, named like it. A subclass need not list samples."""

    file_per_image = True

    def list_samples(self, images: Folder) -> Listing:
        """Pair the label files with images by stem, and sort them into splits by their folders' names.

        A folder's images are looked for in its own place (see `Folder.place`), or, if none is there, in the
        places that have no labels. The file name inside an XML file is often stale, and is not used.
        """
        labels, files = self.folder, self.files
        listing = Listing(self.name, labels.root, [], {}, self.read)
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
            stem = own_stem(path.stem, image)
            listing.samples.append(sample := SampleFiles(stem, stem, path, image))
            if split := split or (splits[image] if image else None):
                listing.splits.setdefault(split, []).append(sample)

        owners: dict[Path, Path] = {}
        for folder, paths in files.items():
            index, split = indices[labels.place(folder)], labels.split(folder)
            if not any(_images_of(path, index) for path in paths):
                index = indices[None]
            for path in paths:
                found = [
                    image for image in _images_of(path, index) if not split or splits[image] in (split, None)
                ]
                found = _likeliest(found, path)
                image = found[0] if found else None
                if len(found) > 1:
                    message = f"could belong to {image} or to {found[1]}. Remove one, or give --images."
                    listing.problems.append(Problem(path, message, "two-images", fatal=True))
                if image and owners.setdefault(image, path) != path:
                    message = (
                        f"labels the same image as {owners[image]}. Remove one, or name a folder further in."
                    )
                    listing.problems.append(Problem(path, message, "two-labels", fatal=True))
                add(path, image, split)

        tell_apart(listing.samples, lambda one: "/".join((*labels.place(one.labels.parent), one.id)))
        for sample in add_unlabelled(listing, images, (path for path in splits if path not in owners)):
            if split := splits[sample.labels]:
                listing.splits.setdefault(split, []).append(sample)
        return listing

    def passed_over(self, listing: Listing) -> list[Problem]:
        """A warning for labels of images that `listing` has, and an error for those of images it lacks."""
        keys = {sample.key for sample in listing.samples if sample.is_labelled}
        places = [place for place, paths in self.files.items() if any(path.stem in keys for path in paths)]
        problems = [unread_warning(place, listing) for place in places[:1]]
        unpaired = {sample.id for sample in listing.unlabelled} - keys
        unread = [path for paths in self.files.values() for path in paths if path.stem in unpaired]
        if any(map(self._may_have_boxes, unread)):
            message = (
                f"is one of {counted(len(unread), 'file')} of {self.name} labels for images without "
                f"{listing.format} ones. Their boxes would be lost: convert them, or move those images away."
            )
            problems.append(Problem(unread[0], message, "two-formats", fatal=True))
        return problems

    def _may_have_boxes(self, path: Path) -> bool:
        try:
            return bool(self.read(SampleFiles(path.stem, path.stem, path, None)).names)
        except LabelError:
            return True


def find_image(parts: Sequence[str], index: ByEnding[Path]) -> list[Path]:
    """The images that have this path's name, or that of the original if it is an upload's."""
    *folders, name = parts
    if (found := index.find(parts)) or not (prefix := _UPLOAD_PREFIX.match(name)):
        return found
    original = name[prefix.end() :]
    spellings = original, unquote(original), original.replace("_", " ")
    return next(filter(None, (index.find((*folders, each)) for each in spellings)), [])


def own_stem(name: str, image: Path | None) -> str:
    """The stem of a name in the labels, without an upload prefix that its image lacks."""
    is_original = image and _UPLOAD_PREFIX.match(name) and not _UPLOAD_PREFIX.match(image.name)
    return stem_of(image.name if image and is_original else name)


def _images_of(label: Path, index: ByEnding[Path]) -> list[Path]:
    *folders, name = label.parts
    return find_image((*folders, name.rpartition(".")[0]), index)  # the index knows only some suffixes


def _likeliest(found: list[Path], label: Path) -> list[Path]:
    """Of the images that a label file could mean, those that agree best in name and in folders."""

    def agreement(image: Path) -> tuple[bool, bool, int]:
        return image.name == label.stem, image.stem == label.stem, len({*image.parts} & {*label.parts})

    return best(found, agreement)
