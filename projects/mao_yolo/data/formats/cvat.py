"""CVAT's XML: shapes in 0-based pixels, under each `<image>` or, for a video, under each `<track>`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mao_yolo.core.boxes import Size
from mao_yolo.data.folder import Folder, split_named
from mao_yolo.data.formats.documents import read_xml
from mao_yolo.data.formats.footage import Footage
from mao_yolo.data.formats.many_images import Entry, ManyImagesFormat
from mao_yolo.data.formats.shapes import Shapes, around, around_ellipse, flags_of, is_on, points_of
from mao_yolo.data.formats.text import enclosing, number, stated_size
from mao_yolo.data.limits import MAX_FRAMES, MAX_INDEX_BYTES, MAX_TRACK_BOXES
from mao_yolo.data.listing import Labels, Listing
from mao_yolo.data.problems import LabelError

_NUMBERS = {
    "box": ("xtl", "ytl", "xbr", "ybr"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "mask": ("left", "top", "width", "height"),
    "polygon": (),
}
_FRAME_NAME = re.compile(r"frame_(\d{6})")


class _Drawn(NamedTuple):
    """A shape on one frame. Between two of a track's shapes, it is a `share` of the way to the `next`."""

    label: str | None
    shape: Element
    next: Element | None = None
    share: float = 0


class Cvat(ManyImagesFormat):
    name = "cvat"
    read_only = True
    file_suffixes = (".xml",)
    start = re.compile(r"<annotations[\s>].*?<(version|meta|image|track)[\s>]", re.DOTALL)

    def entries(self, path: Path, images: Folder, listing: Listing) -> Iterator[Entry]:
        root = read_xml(path, MAX_INDEX_BYTES, "annotations", "CVAT")
        pictures = root.findall("image")
        numbers = [_FRAME_NAME.fullmatch(each.get("name", "")) for each in pictures]
        is_one_task = len(root.findall("meta//task")) < 2
        if pictures and root.find("track") is not None:
            raise LabelError('has both <image> and <track>. Export it again, as "CVAT for images".')
        if pictures and not (is_one_task and all(numbers)):
            yield from map(_image_entry, pictures)
            return
        if not is_one_task:
            raise LabelError('has the tracks of several tasks. Export each task, or "CVAT for images".')

        stated, source = _stated_frames(root), (root.findtext("meta//source") or "").strip()
        if pictures:  # a video's task, exported for images
            drawn = {
                int(number[1]): _drawn_on(each)
                for number, each in zip(numbers, pictures, strict=True)
                if number
            }
            frames: list[int] | range = sorted(drawn)
            size_wh = stated_size(pictures[0].get("width"), pictures[0].get("height"))
        else:
            drawn = _track_shapes(root, stated)
            frames = range(min(drawn, default=0), max(drawn, default=-1) + 1, stated.step if stated else 1)
            size_wh = stated_size(
                *(root.findtext(f"meta//original_size/{side}") for side in ("width", "height"))
            )
            frames = sorted({*frames[: MAX_FRAMES + 1], *drawn})
        footage = Footage(path.parent, images, 0, source or path.stem, stated)
        video = "/".join((*self.folder.parts(path.parent), Path(source or path.name).stem))
        yield from footage.entries(video, frames, lambda frame: _read(drawn.get(frame, []), size_wh), listing)


def _image_entry(image: Element) -> Entry:
    if not (name := image.get("name", "").strip()):
        raise LabelError(f"<image> {image.get('id', '')} has no name.")
    read = partial(_read, _drawn_on(image), stated_size(image.get("width"), image.get("height")))
    video = f"task {image.get('task_id', '')}" if _FRAME_NAME.match(name) and "." not in name else None
    return Entry(name, read, split_named(image.get("subset", "")), video=video)


def _drawn_on(image: Element) -> list[_Drawn]:
    return [_Drawn(shape.get("label"), shape) for shape in image if shape.tag != "tag"]


def _frame(text: str | None, what: str) -> int:
    if (frame := number(text, what)) < 0 or not frame.is_integer():
        raise LabelError(f"{what} is {text}, which is no frame's number.")
    return int(frame)


def _stated_frames(root: Element) -> range | None:
    """The frames of the task or the job, by their numbers in the video."""
    start, stop = (root.findtext(f"meta/*/{end}_frame") for end in ("start", "stop"))
    if not (start and stop):
        return None
    step = re.search(r"step\s*=\s*([1-9]\d{0,8})", root.findtext("meta/*/frame_filter") or "")
    return range(
        _frame(start, "<start_frame>"), _frame(stop, "<stop_frame>") + 1, int(step[1]) if step else 1
    )


def _track_shapes(root: Element, stated: range | None) -> dict[int, list[_Drawn]]:
    """What is visible on each frame. A shape lasts until the track's next one, or else to the end."""
    spans = []
    for track in root.findall("track"):
        what = f"a frame of track {track.get('id', '')}"
        shapes = sorted(
            ((_frame(shape.get("frame"), what), shape) for shape in track), key=lambda one: one[0]
        )
        for (start, shape), following in zip_longest(shapes, shapes[1:]):
            stop, target = following or (max(stated.stop if stated else 0, start + 1), None)
            if not is_on(shape.get("outside")):
                spans.append(
                    (track.get("label"), shape, target, range(start, stop, stated.step if stated else 1))
                )
    if (count := sum(len(span[-1]) for span in spans)) > MAX_TRACK_BOXES:
        raise LabelError(f"has tracks of {count:,} boxes; the limit is {MAX_TRACK_BOXES:,}.")
    if (count := max((len(span[-1]) for span in spans), default=0)) > MAX_FRAMES:
        raise LabelError(f"has a track of {count:,} frames; the limit is {MAX_FRAMES:,}.")
    drawn = defaultdict(list)
    for label, shape, target, frames in spans:
        for frame in frames:
            drawn[frame].append(
                _Drawn(label, shape, target, (frame - frames.start) / (frames.stop - frames.start))
            )
    return drawn


def _read(drawn: list[_Drawn], size_wh: Size | None) -> Labels:
    """The polygons and masks of one class that share a `group_id` are parts of one object."""
    shapes = Shapes()
    for label, shape, target, share in drawn:
        if shape.tag not in _NUMBERS:
            shapes.pass_over(shape.tag)
            continue
        xyxy = _box(shape)
        if share and target is not None and target.tag in _NUMBERS:
            xyxy = [start + share * (end - start) for start, end in zip(xyxy, _box(target), strict=True)]
        attributes = {each.get("name", ""): each.text for each in shape.findall("attribute")}
        flags = flags_of({"occluded": shape.get("occluded")} | attributes)
        group = shape.get("group_id") if shape.tag in ("polygon", "mask") else None
        shapes.add(label, xyxy, flags, None if group == "0" else group)
    return shapes.labels(size_wh)


def _box(shape: Element) -> list[float]:
    what = f"a <{shape.tag}>"
    if shape.tag == "polygon":
        return around(points_of([point.split(",") for point in shape.get("points", "").split(";")], what))
    a, b, c, d = (number(shape.get(name), f"the {name} of {what}") for name in _NUMBERS[shape.tag])
    degrees = number(shape.get("rotation") or 0, f"the rotation of {what}")
    if shape.tag == "ellipse":
        return around_ellipse(a, b, c, d, degrees)
    return [a, b, a + c, b + d] if shape.tag == "mask" else enclosing([a, b, c, d], degrees)
