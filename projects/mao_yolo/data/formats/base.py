"""The interface of a label format."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar, Self

from mao_yolo.data.folder import Folder
from mao_yolo.data.listing import LabelExport, Labels, Listing, SampleFiles
from mao_yolo.data.lists import LISTS_FOLDER
from mao_yolo.data.problems import Problem


class LabelFormat(ABC):
    """A label format. An instance stands for the label files of that format in one folder.

    Reading has three steps, so that no command pays for more than it needs: `recognise` looks at the names
    and the first bytes of files, `list_samples` finds each image with its split, and `read` parses one
    image's labels. `write` makes a new folder's labels.
    """

    name: ClassVar[str]
    read_only: ClassVar[bool] = False
    """Whether the format has no `write`."""
    images_folder: ClassVar[str] = "images"
    """Where `write` expects the images, below the new folder."""
    image_suffix: ClassVar[str] = ""
    """The suffix that the format's tools take every image to have, if they do."""
    lists_folder: ClassVar[str] = LISTS_FOLDER
    """Where the lists of a split belong, below the data set's folder."""
    kept_flags: ClassVar[frozenset[str]] = frozenset()
    """Which of "difficult", "crowd", "occlusion", "truncated", "truncation" and "area" `write` keeps."""
    file_suffixes: ClassVar[tuple[str, ...]] = ()
    """The suffixes of a single file that can stand for the data set, and that `from_file` takes."""
    file_per_image: ClassVar[bool] = False
    """Whether each image has its own label file, so that the file's name is enough for a message."""
    relative_boxes: ClassVar[bool] = False
    """Whether `read` gives boxes as fractions of the image's size instead of pixels."""
    one_based_boxes: ClassVar[bool] = False
    """Whether `read` gives the first and the last pixel of a box, counted from 1."""
    omits_empty: ClassVar[bool] = False
    """Whether the format's tools write no label file for an image without objects."""
    needs_splits: ClassVar[bool] = False
    """Whether the format's tools refuse a data set without `train` and `val`, so that `write` needs both."""

    splits_are_final = False
    """Whether splits that `list_samples` finds hold even where the folder has lists of others."""

    def __init__(self, folder: Folder, files: dict[Path, list[Path]]) -> None:
        """`files` has the label files of each sub-folder of `folder`."""
        self.folder, self.files = folder, files

    @classmethod
    @abstractmethod
    def recognise(cls, folder: Folder) -> Self | None:
        """The folder's label files of this format, or None if it seems to have none."""

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """The labels that one file holds or describes. Only a format with `file_suffixes` needs this."""
        raise NotImplementedError

    @classmethod
    def is_own(cls, path: Path) -> bool:
        """Whether a file with one of `file_suffixes` starts like this format's."""
        return True

    def holds_labels(self) -> bool:
        """False if nothing shows the files to be this format's labels. Other formats then go first."""
        return True

    @abstractmethod
    def list_samples(self, images: Folder) -> Listing:
        """Find each labelled image in `images`, and the splits and class names that the format states."""

    @abstractmethod
    def read(self, sample: SampleFiles) -> Labels:
        """The labels of one of the listed samples. Raises `LabelError` if they cannot be read."""

    @classmethod
    def write(cls, export: LabelExport) -> None:
        """Write the label files and the splits. The images are in `images_folder` already."""
        raise NotImplementedError

    @classmethod
    def written_name(cls, name: str) -> str:
        """A class name as `write` spells it."""
        return name

    def passed_over(self, listing: Listing) -> list[Problem]:
        """What to tell the user when these files are not read, because `listing`'s format goes first."""
        return [unread_warning(next(iter(self.files.values()))[0], listing)]


def unread_warning(place: Path, listing: Listing) -> Problem:
    message = f"seems to hold labels too, but the {listing.format} ones are read. To use it, name it instead."
    return Problem(place, message, "two-formats")
