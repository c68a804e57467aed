"""KITTI: one text file for each image, with a row of 15 fields for each object, in 0-based pixels."""

from typing import Self

import numpy as np

from mao_yolo.core.errors import UserError
from mao_yolo.data.folder import Folder
from mao_yolo.data.formats.pairing import FilePerImageFormat
from mao_yolo.data.formats.text import class_name, is_number, label_files, number, rows, unread_text
from mao_yolo.data.listing import LabelExport, Labels, Listing, SampleFiles, flag
from mao_yolo.data.lists import read_lines, write_lists
from mao_yolo.data.problems import LabelError

_FIELDS = ("truncation", "occlusion", "alpha", "left", "top", "right", "bottom")


class Kitti(FilePerImageFormat):
    name = "kitti"
    images_folder = "training/image_2"
    kept_flags = frozenset({"truncated", "truncation", "occlusion"})

    @classmethod
    def recognise(cls, folder: Folder) -> Self | None:
        format, files = label_files(folder)
        return cls(folder, files) if format == cls.name else None

    def list_samples(self, images: Folder) -> Listing:
        """Each frame's group is its drive, if the devkit's mapping is there."""
        listing, drives = super().list_samples(images), _drives(self.folder)
        for sample in listing.samples:
            if sample.id.isdecimal() and int(sample.id) < len(drives):
                sample.group = drives[int(sample.id)]
        listing.knows_drives = all(sample.group for sample in listing.samples if sample.is_labelled)
        listing.problems += unread_text(self.folder)
        return listing

    def read(self, sample: SampleFiles) -> Labels:
        """Rows may end after the box, or go on to a score. A class name may hold spaces."""
        names, values = [], []
        for line, fields in rows(sample.labels):
            start = next((index for index in range(1, len(fields)) if is_number(fields[index])), 1)
            if len(fields) - start not in (7, 14, 15):
                raise LabelError(
                    f"{line} is not KITTI's row of a class name and 14 numbers, with spaces between."
                )
            if len(fields) - start == 15 and fields[start].lstrip("0").isdecimal():
                raise LabelError(
                    f'{line}: "{fields[start]}" could be a truncation or end the class name. Join it with _.'
                )
            names.append(class_name(" ".join(fields[:start])))
            numbers = zip(fields[start:], _FIELDS, strict=False)
            values.append([number(text, f"{line}'s {what}") for text, what in numbers])
        table = np.array(values, float).reshape(-1, len(_FIELDS))
        return Labels(
            names, table[:, 3:], flags={"truncation": table[:, 0], "occlusion": table[:, 1].astype(int)}
        )

    @classmethod
    def write(cls, export: LabelExport) -> None:
        """The 3D fields get the values that KITTI uses for "unknown"."""
        for record in export.records:
            flags = flag(record, "truncation"), flag(record, "occlusion")
            lines = [
                f"{cls.written_name(name)} {truncation:.2f} {occlusion} -10 "
                f"{' '.join(f'{edge:.2f}' for edge in box)} -1 -1 -1 -1000 -1000 -1000 -10\n"
                for name, box, truncation, occlusion in zip(
                    record.names, record.boxes.tolist(), *flags, strict=True
                )
            ]
            export.write(f"training/label_2/{record.id}.txt", "".join(lines))
        if export.splits:
            write_lists(export.root / cls.lists_folder, export.ids)

    @classmethod
    def written_name(cls, name: str) -> str:
        """A class name as one field, which is what other readers of the format expect."""
        return "_".join(name.split())


def _drives(folder: Folder) -> list[str]:
    """The drive of each frame number, from the devkit's two mapping files; empty without them."""
    for place, files in folder.by_folder(".txt").items():
        order, mapping = place / "train_rand.txt", place / "train_mapping.txt"
        if {order.name, mapping.name} <= {file.name for file in files}:
            lines = read_lines(mapping)
            positions = " ".join(read_lines(order)).replace(",", " ").split()
            try:
                return [lines[int(position) - 1].split()[1] for position in positions]
            except (ValueError, IndexError) as error:
                message = f"{order} does not fit {mapping.name}. Take both from KITTI's devkit again."
                raise UserError(message) from error
    return []
