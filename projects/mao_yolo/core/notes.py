"""What a workflow has to tell its caller, without printing it."""

from collections.abc import Callable, Iterable

Notify = Callable[[str], None]
"""Gets each note as it arises, for a caller who cannot wait for the result of a long job."""


class Caveat(str):
    """A note that limits what a score means, so that it belongs beside the score."""


class Notes(list[str]):
    """The notes for a result. `add` also hands each to `notify`, if there is one."""

    def __init__(self, notify: Notify | None = None) -> None:
        super().__init__()
        self._notify = notify

    def add(self, notes: str | Iterable[object]) -> None:
        """Takes one sentence, or several things that print as one each."""
        for note in [notes] if isinstance(notes, str) else map(str, notes):
            self.append(note)
            if self._notify:
                self._notify(note)
