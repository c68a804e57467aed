"""How a long job reacts to Ctrl-C and to SIGTERM. Only the main thread receives signals."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def _handling_once(numbers: Iterable[signal.Signals], react: Callable[[], object]) -> Iterator[None]:
    """Call `react` for the first of these signals. Later ones are handled as they were before."""

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def handle(*_: object) -> None:
        restore()
        react()

    in_main = threading.current_thread() is threading.main_thread()
    usual = {number: signal.signal(number, handle) for number in numbers if in_main}
    try:
        yield
    finally:
        restore()


@contextmanager
def exiting_on_sigterm() -> Iterator[None]:
    """Let SIGTERM unwind the stack as Ctrl-C does, so that files are closed. A caller's own handler stays."""
    kills = signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    with _handling_once([signal.SIGTERM] if kills else [], lambda: sys.exit(128 + signal.SIGTERM)):
        yield


def until_interrupted(items: Iterable[T]) -> Iterator[T]:
    """Yield items until Ctrl-C or SIGTERM, which is how a camera's run ends."""
    stop = threading.Event()
    with _handling_once([signal.SIGINT, signal.SIGTERM], stop.set):
        yield from takewhile(lambda _: not stop.is_set(), items)
