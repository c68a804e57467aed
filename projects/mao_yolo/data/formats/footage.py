"""Finds the frames that the labels of a video count: a folder of images, or the video itself."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from mao_yolo.core.video.names import VIDEO_SUFFIXES
from mao_yolo.data.extracted_frames import ExtractedFrames
from mao_yolo.data.folder import Folder, best
from mao_yolo.data.formats.many_images import Entry
from mao_yolo.data.limits import MAX_FRAMES
from mao_yolo.data.listing import Labels, Listing
from mao_yolo.data.problems import LabelError

_NUMBERED = re.compile(r"(frame|img)?[-_ ]?(\d{1,8})", re.IGNORECASE | re.ASCII)


class Footage:
    """The frames of the video whose labels lie in the folder `base`.

    Args:
        first: the number that the labels give the video's first frame.
        hint: the name of the video or of the folder of frames, where there are several.
        stated: the numbers of all the frames, if the labels state them.
    """

    def __init__(
        self, base: Path, images: Folder, first: int, hint: str, stated: range | None = None
    ) -> None:
        self._first, self._frames = first, dict[int, Path]()
        inside = str(base).rstrip(os.sep) + os.sep if base.is_relative_to(images.root) else ""

        def is_near(path: Path) -> bool:
            """Whether it is in `base`, unless the images were said to lie elsewhere."""
            return f"{path}{os.sep}".startswith(inside)

        def choose(paths: list[Path], what: str) -> Path | None:
            found = best(
                paths, lambda one: (base.name in (*one.parts, one.stem), hint in (one.name, one.stem))
            )
            if len(found) > 1:
                raise LabelError(
                    f"could label the {what} {found[0]} or {found[1]}. Give --images, or move one."
                )
            return next(iter(found), None)

        folders, videos = (
            images.by_folder("image"),
            list(filter(is_near, images.files(*sorted(VIDEO_SUFFIXES)))),
        )
        # Beside a video, a snapshot or two is not its frames.
        places = [place for place in filter(is_near, folders) if not videos or _are_numbered(folders[place])]
        place = choose(places, "frames in")
        self._video = None if place else choose(videos, "video")
        named = Path(hint.replace("\\", "/"))
        if self._video and named.suffix.lower() in VIDEO_SUFFIXES and named.stem != self._video.stem:
            raise LabelError(
                f"labels the video {named.name}, but {self._video.name} lies beside it. "
                "If that is the same video, rename it."
            )
        self.has_images = place is not None
        if place:
            self._frames = _numbered(folders[place], first, stated)

    def entries(
        self, video: str, frames: Sequence[int], read: Callable[[int], Labels], listing: Listing
    ) -> Iterator[Entry]:
        """An entry for each of the labelled `frames`, under the name of the `video`.

        A frame without an image is left out, unless it has objects, which are then reported as lost.
        """
        if len(frames) > MAX_FRAMES:
            raise LabelError(f"labels {len(frames):,} frames; the limit is {MAX_FRAMES:,}.")
        paths = self._frames
        if self._video:
            extracted = ExtractedFrames(self._video, [frame - self._first for frame in frames])
            listing.videos.append(extracted)
            paths = {frame: extracted.path(frame - self._first) for frame in frames}
        for frame in frames:
            if (image := paths.get(frame)) or not self.has_images or read(frame).names:
                name = image.name if image else f"{frame:06}" if self._first else f"frame_{frame:06}"
                yield Entry(name, partial(read, frame), video=video, image=image, is_located=True)


def _are_numbered(paths: list[Path]) -> bool:
    return all(_NUMBERED.fullmatch(path.stem) for path in paths)


def _numbered(paths: list[Path], first: int, stated: range | None) -> dict[int, Path]:
    """The image of each frame: by the numbers that the images are named for, or else by their order."""
    if _are_numbered(paths):
        found = {int(re.sub(r"\D", "", path.stem)): path for path in paths}
        if len(found) < len(paths):
            raise LabelError(f"cannot be matched to {paths[0].parent}, where two images have one number.")
        if stated and len(stated) == len(found):
            return dict(zip(stated, (found[number] for number in sorted(found)), strict=True))
        lowest = min(found)  # tools that split a video count from 0 or from 1
        shift = first - lowest if lowest == 0 or (lowest == 1 and paths[0].stem.isdecimal()) else 0
        return {number + shift: path for number, path in found.items()}
    padded = [re.sub(r"\d+", lambda digits: digits[0].zfill(30), path.name) for path in paths]
    if padded != sorted(padded):
        raise LabelError(
            f"counts the images in {paths[0].parent}, whose order by name is not that by number. "
            "Pad their numbers with zeros."
        )
    if stated and len(stated) != len(paths):
        raise LabelError(f"counts {len(stated):,} frames, but {paths[0].parent} has {len(paths):,} images.")
    return dict(zip(stated or range(first, first + len(paths)), paths, strict=True))
