"""The label formats. A new one is a subclass of `LabelFormat` in a file of its own, and an entry here."""

from mao_yolo.data.formats.base import LabelFormat
from mao_yolo.data.formats.bdd100k import Bdd100k
from mao_yolo.data.formats.coco import Coco
from mao_yolo.data.formats.csv_table import CsvTable
from mao_yolo.data.formats.cvat import Cvat
from mao_yolo.data.formats.kitti import Kitti
from mao_yolo.data.formats.label_studio import LabelStudio
from mao_yolo.data.formats.labelme import LabelMe
from mao_yolo.data.formats.mot import Mot
from mao_yolo.data.formats.visdrone import VisDrone
from mao_yolo.data.formats.voc import Voc
from mao_yolo.data.formats.yolo import Yolo

FORMATS: dict[str, type[LabelFormat]] = {
    each.name: each
    for each in (Voc, Coco, Kitti, Yolo, Cvat, LabelStudio, LabelMe, Bdd100k, VisDrone, Mot, CsvTable)
}
"""Of several formats in one folder the earliest is read, so those that people convert to come first."""

__all__ = ["FORMATS", "LabelFormat"]
