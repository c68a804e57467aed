"""Finding the images of the formats that label many of them in one file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar, Self

from mao_yolo.core.file_names import ByEnding, parts_of
from mao_yolo.data.folder import Folder, best, split_named
from mao_yolo.data.formats.base import LabelFormat
from mao_yolo.data.formats.pairing import find_image, own_stem
from mao_yolo.data.formats.text import head, own_files
from mao_yolo.data.listing import Labels, Listing, SampleFiles, add_unlabelled, errors_in, tell_apart, unique
from mao_yolo.data.problems import Problem


@dataclass(slots=True)
class Entry:
    """One image's part of a label file."""

    name: str
    """The image's path as the file gives it, which may be from any system."""
    read: Callable[[], Labels]
    split: str | None = None
    id: str | None = None
    """What result files call the image, if not by its stem."""
    video: str | None = None
    """The name of the video that the image is a frame of."""
    image: Path | None = None
    is_located: bool = False
    """Whether `image` is settled, so that it is not looked for by `name`."""

    @property
    def parts(self) -> list[str]:
        return parts_of(self.name) or [self.id or self.name]


class ManyImagesFormat(LabelFormat):
    """A format with files that each label many images. A subclass need only give `start` and `entries`."""

    start: ClassVar[re.Pattern[str]]
    """What is found among the first bytes of the format's files."""

    def __init__(self, folder: Folder, files: dict[Path, list[Path]]) -> None:
        super().__init__(folder, files)
        self._entries: dict[SampleFiles, Entry] = {}
        self._index = cache(_index_of)

    @classmethod
    def is_own(cls, path: Path) -> bool:
        return bool(cls.start.search(head(path, 2**14)))

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        (suffix,) = cls.file_suffixes
        files = own_files(folder, suffix, cls.is_own)
        return cls(folder, files) if files else None

    @classmethod
    def from_file(cls, path: Path) -> Self:
        labels = cls(Folder(path.parent), {path.parent: [path]})
        labels.splits_are_final = True
        return labels

    def entries(self, path: Path, images: Folder, listing: Listing) -> Iterable[Entry]:
        """The images of one file, or a `LabelError`. What concerns the whole file is added to `listing`."""
        raise NotImplementedError

    def list_samples(self, images: Folder) -> Listing:
        """An image's split is the one that its entry states, or that its file or a folder is named for."""
        listing = Listing(self.name, self.folder.root, [], {}, self.read)
        for path in (path for paths in self.files.values() for path in paths):
            split = split_named(path.stem) or self.folder.split(path.parent)
            with errors_in(path):
                for entry in self.entries(path, images, listing):
                    entry.split = entry.split or split
                    self.pair(path, entry, images, listing.problems)
        owners: dict[tuple[Path | SampleFiles, str | None], SampleFiles] = {}
        self.settle_samples(listing, images, merge=True)
        for sample, entry in self._entries.items():
            is_inside = sample.image and sample.image.is_relative_to(images.root)
            split = entry.split or (images.split(sample.image.parent) if sample.image and is_inside else None)
            if (owner := owners.setdefault((sample.identity, split), sample)) is not sample:
                where = "twice" if owner.labels == sample.labels else f"as {owner.labels} does too"
                message = f"labels {sample.image} {where}. Remove one, or name the one file to read."
                listing.problems.append(Problem(sample.labels, message, "two-labels", fatal=True))
            elif split:
                listing.splits.setdefault(split, []).append(sample)
        self.add_spare_images(listing, images)
        return listing

    def read(self, sample: SampleFiles) -> Labels:
        return self._entries[sample].read()

    def place_of(self, path: Path) -> str:
        """A name for a label file that tells it from the folder's others."""
        return "/".join((*self.folder.place(path.parent), path.stem))

    def pair(self, path: Path, entry: Entry, images: Folder, problems: list[Problem]) -> SampleFiles:
        """The sample for an entry of the file at `path`. An image that is ambiguous adds to `problems`."""
        parts, image = entry.parts, entry.image
        if not entry.is_located:
            found = _likeliest(find_image(parts, self._index(images)), parts[-1], path, entry.split, images)
            image = next(iter(found), None)
            if len(found) > 1:
                message = f'"{parts[-1]}" could be {found[0]} or {found[1]}. Give --images.'
                problems.append(Problem(path, message, "two-images", fatal=True))
        stem = own_stem(parts[-1], image)
        stated_name = "/".join(parts) if entry.name else None
        sample = SampleFiles(entry.id or stem, stem, path, image, entry.video, stated_name, bool(entry.video))
        self._entries[sample] = entry
        return sample

    def settle_samples(self, listing: Listing, images: Folder, merge: bool) -> None:
        """Give the listing all that was paired. With `merge`, an image that has two entries counts once."""
        listing.problems += _settle_claims(self._entries, images)
        tell_apart(list(self._entries), self._longer_key)
        listing.samples = unique(self._entries) if merge else list(self._entries)

    def add_spare_images(self, listing: Listing, images: Folder) -> None:
        """Add the images that no entry names. Beside a single file, those belong to other files."""
        if not self.splits_are_final:
            named = {sample.image for sample in listing.samples}
            spare = (path for path in images.files("image") if path not in named)
            for sample in add_unlabelled(listing, images, spare):
                listing.splits.get(images.split(sample.labels.parent) or "", []).append(sample)

    def _longer_key(self, sample: SampleFiles) -> str:
        entry = self._entries[sample]
        return "/".join(
            (self.place_of(sample.labels), *([entry.id] if entry.id else entry.parts[:-1]), sample.key)
        )


def _index_of(images: Folder) -> ByEnding[Path]:
    return ByEnding((path.parts, path) for path in images.files("image"))


def _likeliest(found: list[Path], name: str, file: Path, split: str | None, images: Folder) -> list[Path]:
    """Of the images that a name could mean, those of the label file's split and nearest to it."""

    def agreement(image: Path) -> tuple[bool, bool, int]:
        return images.split(image.parent) == split, image.name == name, len({*file.parts} & {*image.parts})

    return best(found, agreement)


def _settle_claims(entries: dict[SampleFiles, Entry], images: Folder) -> list[Problem]:
    """An entry whose image is missing must not get another entry's image of the same stem."""
    claims = defaultdict(list)
    for sample, entry in entries.items():
        claims[None if entry.is_located else sample.image].append(sample)

    def agreement(sample: SampleFiles) -> tuple[bool, bool]:
        assert sample.image
        parts, split = entries[sample].parts, entries[sample].split
        own_split = split in (None, "trainval") or images.split(sample.image.parent) in (None, split)
        return list(sample.image.parts[-len(parts) :]) == parts, own_split

    problems = []
    for image, rivals in claims.items():
        if image is None or len(rivals) == 1:
            continue
        owners = best(rivals, agreement)
        names = list(dict.fromkeys("/".join(entries[sample].parts) for sample in owners))
        if len(names) > 1 and not agreement(owners[0])[0]:
            message = f'"{names[0]}" and "{names[1]}" could both be {image}. Correct their names in the file.'
            problems.append(Problem(owners[0].labels, message, "two-labels", fatal=True))
        for sample in set(rivals) - set(owners):
            sample.image = None
    return problems
