"""The classes of the public data sets."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    """The classes to detect in a known data set, and how to score them."""

    classes: tuple[str, ...]
    class_map: Mapping[str, str | None]
    """Every name that the data set's files use, and its class; None leaves it out."""
    protocol: str


_VOC = (
    *("aeroplane", "bicycle", "bird", "boat", "bottle", "bus", "car", "cat", "chair", "cow", "diningtable"),
    *("dog", "horse", "motorbike", "person", "pottedplant", "sheep", "sofa", "train", "tvmonitor"),
)
_PEOPLE = ("Pedestrian", "Person_sitting", "Cyclist")
_CARS = ("Car", "Van", "Truck")
_KITTI: dict[str, str | None] = dict.fromkeys((*_PEOPLE, *_CARS, "Tram", "Misc", "DontCare"))
_BENCHMARKED = ("Car", "Pedestrian", "Cyclist")

PRESETS: dict[str, Preset] = {
    "voc": Preset(_VOC, {name: name for name in _VOC}, "voc07"),
    "kitti": Preset(
        ("Person", "Car"), _KITTI | dict.fromkeys(_PEOPLE, "Person") | dict.fromkeys(_CARS, "Car"), "voc12"
    ),
    "kitti3": Preset(_BENCHMARKED, _KITTI | {name: name for name in _BENCHMARKED}, "kitti"),
}
