"""Saves one job's predictions, and decides at its end which names the files have earned."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Self

from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.notes import Notify
from mao_yolo.runtime.destinations import Destinations
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.drawn_copies import Drawn, DrawnCopies
from mao_yolo.runtime.frames import Frame, MediaSource
from mao_yolo.runtime.outputs import RESULT_FORMATS, FrameResult, Outcome, Write, stored_problem_files
from mao_yolo.runtime.publishing import claim_partial, discard, publish
from mao_yolo.runtime.sources import FrameReader, is_video
from mao_yolo.runtime.tracking.counting import LineCounter


class Recording:
    """A context in which results and videos are written under names with `partial` in them.

    A file gets its own name if the job was complete. Otherwise it never replaces a better one, and after an
    interruption it gets a free name only if its content shows that it is cut short. A live source has no
    end, so the files that can be followed have their own names from the start, if those are free.
    """

    def __init__(
        self,
        destinations: Destinations,
        detector: Detector,
        reader: FrameReader,
        counter: LineCounter | None,
        overwrite: bool,
        notify: Notify,
    ) -> None:
        self._destinations, self._classes, self._reader = destinations, detector.classes, reader
        self._overwrite, self._notify = overwrite, notify
        self._outcome, self._stack = Outcome(reader.failures, counter=counter), ExitStack()
        self._copies = DrawnCopies(self._drawn, detector.region, counter, reader.threads)
        self._partials: dict[Path, Path] = {}
        self._last: MediaSource | None = None
        self._pictures: list[Path] = []
        self.files: list[Path] = []
        """What was written, under its final names, once the context is left."""

    def __enter__(self) -> Self:
        return self

    def record(
        self, pairs: Iterable[tuple[Frame, Detections]], names: dict[MediaSource, Path]
    ) -> Iterator[FrameResult]:
        """Yield each frame's result as soon as it is written. `names` are from `relative_names`."""
        pairs = chain(first := list(islice(pairs := iter(pairs), 1)), pairs)  # now the source is open
        self._outcome.live = self._reader.live
        if not first:
            return
        writers = [self._open(kind, target) for kind, target in self._destinations.formats.items()]
        frames: Iterable[Drawn] = ((frame, found, None) for frame, found in pairs)
        if drawn := self._destinations.drawn:
            workers = 0 if self._reader.live else self._reader.workers
            self._stack.enter_context(self._copies)
            frames = self._stack.enter_context(closing(self._copies.draw(pairs, workers)))
        for frame, found, layer in frames:
            assert frame.source is not None
            crossings = self._outcome.counter.update(frame, found) if self._outcome.counter else ()
            name = names[frame.source]
            result = FrameResult(
                frame.source, frame.number, frame.size_wh, found, name, frame.time, crossings
            )
            if drawn:
                self._copies.write(frame, found, layer)
            self._last = frame.source
            for write in writers:
                write(result)
            if drawn and frame.number is None:
                self._pictures.append(drawn[frame.source])
            yield result
        self._outcome.finished = True

    def _open(self, kind: str, target: Path) -> Write:
        form = RESULT_FORMATS[kind]
        if form.can_follow and self._reader.live:
            with suppress(FileExistsError):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(exist_ok=False)
                self.files.append(target)
        if target not in self.files:
            self._partials[target] = claim_partial(target, folder=form.is_folder)
        path = self._partials.get(target, target)
        return self._stack.enter_context(form.writer(path, self._classes, self._outcome))

    def _drawn(self, source: MediaSource) -> Path:
        """Return the file to draw a source into. A picture is whole at once, and needs no other name."""
        target = self._destinations.drawn[source]
        if is_video(source) and target not in self._partials:
            self._partials[target] = claim_partial(target, folder=False)
        return self._partials.get(target, target)

    def __exit__(self, _: object, error: BaseException | None, traceback: object) -> None:
        intact = False
        try:
            self._stack.close()
            intact = isinstance(error, BrokenPipeError) or not isinstance(error, OSError)
        finally:
            if self._last is None:
                for file in (*self._partials.values(), *self.files):
                    discard(file)
            else:
                self._name_files(intact)

    def _name_files(self, intact: bool) -> None:
        outcome, formats = self._outcome, self._destinations.formats
        failed = {failure.source for failure in outcome.problems}
        earlier = (stored_problem_files(target) for target in formats.values())
        is_whole = outcome.finished and (
            not failed or any(set(map(str, failed)) <= problems for problems in earlier)  # or no worse
        )
        drawn = self._destinations.drawn
        whole = dict.fromkeys(formats.values(), is_whole)
        whole |= {target: source not in failed for source, target in drawn.items()}
        unmarked = {target for kind, target in formats.items() if not RESULT_FORMATS[kind].holds_outcome}
        if not outcome.finished:
            unmarked |= {target for source, target in drawn.items() if source not in self._copies.finished}
        taken = []
        for target, partial in self._partials.items():
            earned = intact and ((outcome.finished and not failed) or target not in unmarked)
            if earned and publish(partial, target, self._overwrite and whole[target]):
                self.files.append(target)
                continue
            self.files.append(partial)
            if earned and not self._overwrite:
                taken.append(f"Another job wrote {target} meanwhile, so this job's is {partial}.")
            else:
                kept = f", and {target} stays as it was" if target.exists() else ""
                self._notify(f"The incomplete results are in {partial}{kept}.")
        self.files += self._pictures
        if taken and outcome.finished:
            raise UserError("\n".join(taken))
