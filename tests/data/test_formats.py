"""The interface of the label formats."""

import numpy as np

from data.folders import BOX, make, pairs, read_all, xml
from mao_yolo.data.convert import convert_dataset
from mao_yolo.data.formats import FORMATS
from mao_yolo.data.formats.pairing import FilePerImageFormat
from mao_yolo.data.formats.text import rows
from mao_yolo.data.listing import Labels


class Boxes(FilePerImageFormat):
    """One `.box` file for each image, with rows of a name and four edges."""

    name = "boxes"

    @classmethod
    def recognise(cls, folder):
        files = folder.by_folder(".box")
        return cls(folder, files) if files else None

    def read(self, sample):
        fields = [each for _, each in rows(sample.labels)]
        return Labels([each[0] for each in fields], np.array([each[1:] for each in fields], float))

    @classmethod
    def write(cls, export):
        for record in export.records:
            objects = zip(record.names, record.boxes.tolist(), strict=True)
            lines = (f"{name} {' '.join(map(str, box))}\n" for name, box in objects)
            export.write(f"labels/{record.id}.box", "".join(lines))


def test_a_new_format_is_one_class_and_one_entry(tmp_path, monkeypatch):
    monkeypatch.setitem(FORMATS, Boxes.name, Boxes)
    convert_dataset(make(tmp_path / "voc", pairs("ab", ".", ".", xml("car"))), tmp_path / "new", "boxes")
    assert (tmp_path / "new/labels/a.box").read_text() == "car 10.0 8.0 30.0 24.0\n"
    dataset, records = read_all(tmp_path / "new")
    assert (dataset.format, dataset.classes) == ("boxes", ("car",))
    assert [(each.id, each.image.name, each.boxes.tolist()) for each in records] == [
        (stem, f"{stem}.png", [list(BOX)]) for stem in "ab"
    ]


def test_a_later_format_in_the_same_folder_is_reported(tmp_path, monkeypatch):
    monkeypatch.setitem(FORMATS, Boxes.name, Boxes)
    dataset, _ = read_all(make(tmp_path, pairs("a", ".", ".", xml("car")) | {"more/a.box": "bus 1 1 9 9"}))
    assert dataset.classes == ("car",)
    assert [(each.file.name, each.kind) for each in dataset.problems] == [("more", "two-formats")]
