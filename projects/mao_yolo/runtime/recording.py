"""Saves one job's predictions, and decides at its end which names the files have earned."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.notes import Notify
from mao_yolo.runtime.destinations import Destinations
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.outputs import (
    RESULT_FORMATS,
    FrameResult,
    Outcome,
    stored_problem_files,
    write_drawn_copies,
)
from mao_yolo.runtime.publishing import claim_partial, discard, publish
from mao_yolo.runtime.sources import FrameReader, MediaSource, is_video


class Recording:
    """A context in which results and videos are written under names with `partial` in them.

    A file gets its own name if the job was complete. Otherwise it never replaces a better one, and after an
    interruption it gets a free name only if its content shows that it is cut short.
    """

    def __init__(
        self,
        destinations: Destinations,
        classes: Sequence[str],
        reader: FrameReader,
        overwrite: bool,
        notify: Notify,
    ) -> None:
        self._destinations, self._classes, self._reader = destinations, classes, reader
        self._overwrite, self._notify = overwrite, notify
        self._outcome, self._stack = Outcome(reader.failures), ExitStack()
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
        writers = []
        for kind, target in self._destinations.formats.items():
            form = RESULT_FORMATS[kind]
            partial = self._partials[target] = claim_partial(target, folder=form.is_folder)
            writers.append(self._stack.enter_context(form.writer(partial, self._classes, self._outcome)))
        if drawn := self._destinations.drawn:
            pairs = self._stack.enter_context(closing(write_drawn_copies(pairs, self._drawn, self._reader)))
        for frame, found in pairs:
            assert frame.source is not None
            result = FrameResult(frame.source, frame.number, frame.size_wh, found, names[frame.source])
            self._last = frame.source
            for write in writers:
                write(result)
            if drawn and frame.number is None:
                self._pictures.append(drawn[frame.source])
            yield result
        self._outcome.finished = True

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
                for partial in self._partials.values():
                    discard(partial)
            else:
                self._name_files(intact)

    def _name_files(self, intact: bool) -> None:
        outcome, formats = self._outcome, self._destinations.formats
        failed = {failure.source for failure in outcome.problems}
        earlier = (stored_problem_files(target) for target in formats.values())
        is_whole = outcome.finished and (
            not failed or any(set(map(str, failed)) <= problems for problems in earlier)  # or no worse
        )
        cut_short = failed if outcome.finished else failed | {self._last}
        whole = dict.fromkeys(formats.values(), is_whole)
        whole |= {target: source not in cut_short for source, target in self._destinations.drawn.items()}
        unmarked = {target for kind, target in formats.items() if not RESULT_FORMATS[kind].holds_outcome}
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
