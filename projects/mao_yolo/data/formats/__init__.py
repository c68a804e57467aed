"""The label formats. A new one is a subclass of `LabelFormat` in a file of its own, and an entry here."""

from mao_yolo.data.formats.base import LabelFormat
from mao_yolo.data.formats.coco import Coco
from mao_yolo.data.formats.kitti import Kitti
from mao_yolo.data.formats.voc import Voc
from mao_yolo.data.formats.yolo import Yolo

FORMATS: dict[str, type[LabelFormat]] = {each.name: each for each in (Voc, Coco, Kitti, Yolo)}
"""Of several formats in one folder the earliest is read, so those that keep more of a label come first."""

__all__ = ["FORMATS", "LabelFormat"]
