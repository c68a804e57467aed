"""From frames to detections, on a backend that is open."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from threading import Lock
from typing import NamedTuple, Self

import numpy as np

from mao_yolo.core.batches import batched
from mao_yolo.core.boxes import Size
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import ImageLike
from mao_yolo.core.mapping import EVEN, Focus, FollowingLetterbox, Letterbox, Placement
from mao_yolo.core.mapping.window import Window, magnified, trimmed
from mao_yolo.core.notes import Notify
from mao_yolo.core.suppression import Candidates, Suppression
from mao_yolo.core.threads import ordered_map
from mao_yolo.runtime import aiming
from mao_yolo.runtime.backends.base import Backend
from mao_yolo.runtime.frames import Frame, as_frame
from mao_yolo.runtime.tiling import Tiling

_NOTING = Lock()


class _Job(NamedTuple):
    image: ImageLike | Frame
    placement: Placement | None = None
    """The one that its camera's earlier frames have led to."""
    camera: aiming.Aiming | None = None
    """Is told of the detections, if they show where to aim."""


class _Prepared(NamedTuple):
    frame: Frame
    canvas: np.ndarray
    placement: Placement
    camera: aiming.Aiming | None


_Done = tuple[Frame, Detections, aiming.Aiming | None]


class Pipeline:
    """Puts frames on a canvas, runs them, and takes the boxes back.

    Args:
        tile: the size of the tiles to detect in, True for those that fill the canvas, or False for none.
        follow: whether an image of quite another shape may get another canvas.
        window: the xyxy pixels of each frame that are of interest. Objects outside it may be reported too.
    """

    def __init__(
        self,
        backend: Backend,
        notify: Notify,
        tile: Size | bool = False,
        overlap: float = Tiling.overlap,
        follow: bool = True,
        window: Window | None = None,
    ) -> None:
        self.backend, self.card, self._notify, self.window = backend, backend.card, notify, window
        self.mapping = self.card.mapping.for_tiles() if tile else self.card.mapping
        self.tiling = Tiling(self.mapping.tile_wh if tile is True else tile, overlap) if tile else None
        self._pools: dict[int, ThreadPoolExecutor] = {}
        self._noted: set[str] = set()
        self._instead: FollowingLetterbox | None = None
        """What a checkpoint would do in place of a fixed canvas."""
        if type(self.mapping) is Letterbox and self.tiling is None and follow:
            following = FollowingLetterbox.of(self.mapping.canvas_wh, self.card.data.aspect)
            if self.backend.any_canvas:
                self.mapping = following
            else:
                self._instead = following

    def for_images(self, sizes_wh: Sequence[Size]) -> Self:
        """Return a detector that keeps to the trained canvas, as validation does, if most sizes suit it."""
        mapping = self._instead or self.mapping
        if not isinstance(mapping, FollowingLetterbox):
            return self
        if 2 * sum(mapping.canvas_for(size_wh) != mapping.canvas_wh for size_wh in sizes_wh) > len(sizes_wh):
            return self
        fixed = copy(self)
        fixed.mapping, fixed._instead = self.card.mapping, None
        return fixed

    def check_size(self, size_wh: Size) -> None:
        """Raise a `UserError` if an image of that size would make too many tiles."""
        if self.tiling:
            self.tiling.views(size_wh)

    def detect(self, image: ImageLike | Frame, suppression: Suppression) -> Detections:
        """Return one image's objects, with the lowest latency."""
        if self.tiling is None:
            return self._run_alone(_Job(image), suppression)[1]
        return self.tiling(as_frame(image).full(), self._detect_tiles, suppression)

    def detect_all(
        self, images: Iterable[ImageLike | Frame], suppression: Suppression, read_ahead: bool = True
    ) -> Iterator[tuple[Frame, Detections]]:
        """Yield each frame with its objects, in order. Reading ahead gives each core a frame of its own.

        A focus follows each video and camera. Arrays count as one camera's frames.
        """
        if self.tiling:
            yield from ((frame, self.detect(frame, suppression)) for frame in map(as_frame, images))
            return
        jobs = self._jobs(images)
        alone = (self._run_alone(job, suppression) for job in jobs)
        for frame, found, camera in self._run_ahead(jobs, suppression) if read_ahead else alone:
            if camera:
                camera.observe(found, frame.size_wh)
                found = found[found.scores > suppression.score_thr]
            yield frame, found

    def preprocess(self, frame: Frame, placement: Placement | None = None) -> tuple[np.ndarray, Placement]:
        """Return the frame's canvas, and the placement that `postprocess` needs."""
        placement = placement or self.mapping.place_pixels(frame.pixels, frame.size_wh)
        if self._instead and "shrinking" not in self._noted:
            self._note_once("shrinking", shrinking_note(self._instead, frame.size_wh))
        if placement.view == EVEN and not self.mapping.any_canvas:
            self._note_once("even", _FIXED_FOCUS.format(*placement.canvas_wh))
        if self.window and self.tiling is None:
            placement = (trimmed if self.backend.any_canvas else magnified)(placement, self.window)
        return placement.draw(frame.pixels), placement

    def postprocess(
        self, candidates: Candidates, placement: Placement, suppression: Suppression
    ) -> Detections:
        """Turn the backend's candidates on a canvas into detections in its image."""
        if np.isnan(candidates[1]).any():
            raise UserError(f"{self.card.name} gives scores that are NaN in {self.backend.name}.")
        return placement.restore(Detections(*suppression(*candidates), self.card.classes))

    def _note_once(self, topic: str, note: str | None) -> None:
        if note:
            with _NOTING:
                is_first = topic not in self._noted
                self._noted.add(topic)
            if is_first:
                self._notify(note)

    def _jobs(self, images: Iterable[ImageLike | Frame]) -> Iterator[_Job]:
        """Place each camera's frames here, in order. Other images are placed, and decoded, by the workers."""
        previous, camera = None, None
        for image in images:
            if not (isinstance(self.mapping, Focus) and _is_filmed(image)):
                yield _Job(image)
                continue
            frame = as_frame(image)
            if camera is None or not frame.follows(previous):
                camera = aiming.Aiming(self.mapping)
            previous, placement = frame, camera.place(frame.pixels, frame.size_wh)
            yield _Job(frame, placement, camera if placement.view == EVEN else None)

    def _prepare(self, job: _Job) -> _Prepared:
        frame = as_frame(job.image)
        return _Prepared(frame, *self.preprocess(frame, job.placement), job.camera)

    def _run_alone(self, job: _Job, suppression: Suppression) -> _Done:
        frame, canvas, placement, camera = self._prepare(job)
        suppression = _for_camera(suppression, camera)
        candidates = self.backend.run(canvas, suppression.for_backend())
        return frame, self.postprocess(candidates, placement, suppression), camera

    def _run_batch(self, batch: Sequence[_Prepared], suppression: Suppression) -> list[_Done]:
        alike, done = defaultdict(list), {}
        for index, each in enumerate(batch):
            alike[each.placement.canvas_wh, each.camera].append(index)
        for (_, camera), indices in alike.items():
            own = _for_camera(suppression, camera)
            found = self.backend.run_many([batch[index].canvas for index in indices], own.for_backend())
            for index, candidates in zip(indices, found, strict=True):
                done[index] = self.postprocess(candidates, batch[index].placement, own)
        return [(each.frame, done[index], each.camera) for index, each in enumerate(batch)]

    def _run_ahead(self, jobs: Iterator[_Job], suppression: Suppression) -> Iterator[_Done]:
        first = list(islice(jobs, 2))
        if len(first) == 1:  # a single image is faster on all cores
            yield self._run_alone(first[0], suppression)
            return
        jobs, workers, pool = chain(first, jobs), self.backend.workers, self._pool()
        run = partial(self._run_batch, suppression=suppression)
        if self.backend.batch_size == 1:
            done = ordered_map(lambda job: run([self._prepare(job)]), jobs, workers, pool)
        else:  # the workers prepare single frames, so that only two whole batches are held
            prepared = ordered_map(self._prepare, jobs, workers, pool)
            done = ordered_map(run, batched(prepared, self.backend.batch_size), 1, pool)
        for results in done:
            yield from results

    def _detect_tiles(self, tiles: Iterable[np.ndarray], suppression: Suppression) -> Iterator[Detections]:
        return (found for _, found, _ in self._run_ahead(map(_Job, tiles), suppression))

    def _pool(self) -> ThreadPoolExecutor:
        """Return this process's worker threads. They last, because runtimes keep plans for each thread."""
        return self._pools.setdefault(os.getpid(), ThreadPoolExecutor(self.backend.workers))


_FIXED_FOCUS = (
    "A frame is not the view that this model's focus was fitted to. With the canvas fixed at {}x{}, such "
    "frames are shrunk, and small objects are missed. The checkpoint, or a new export of it, takes any "
    "canvas unless it is given a --size."
)


def shrinking_note(following: FollowingLetterbox, image_wh: Size) -> str | None:
    """Say what a fixed canvas costs an image of that size, unless it suits it."""
    own, better = following.canvas_wh, following.canvas_for(image_wh)
    if better == own:
        return None
    return (
        "The canvas is fixed at {}x{}, where a {}x{} image has {:.0%} of the scale of training, so small "
        "objects are missed. For such images, export with --size {}x{}."
    ).format(*own, *image_wh, following.scale_on(own, image_wh), *better)


def _for_camera(suppression: Suppression, camera: aiming.Aiming | None) -> Suppression:
    return replace(suppression, score_thr=min(suppression.score_thr, aiming.SCORE)) if camera else suppression


def _is_filmed(image: ImageLike | Frame) -> bool:
    if isinstance(image, Frame):
        return image.number is not None or image.source is None
    return isinstance(image, np.ndarray)
