"""How a long job reacts to Ctrl-C and to SIGTERM. Only the main thread receives signals."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager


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


def stopping_on_signal(stop: threading.Event) -> AbstractContextManager[None]:
    """Let the first Ctrl-C or SIGTERM only set an event, which is how a live source's run ends."""
    return _handling_once([signal.SIGINT, signal.SIGTERM], stop.set)
