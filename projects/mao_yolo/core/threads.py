"""Overlapping the stages of a job. Decoders and runtimes release Python's lock, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from typing import TypeVar

from mao_yolo.core.cores import usable_cores

T = TypeVar("T")
R = TypeVar("R")


def default_threads() -> int:
    """Count the cores that this process may use, or fewer if `OMP_NUM_THREADS` says so, as for torch."""
    cores = usable_cores()
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(asked) or cores, cores) if asked.isdecimal() else cores


def ordered_map(
    function: Callable[[T], R], items: Iterable[T], workers: int, pool: ThreadPoolExecutor | None = None
) -> Iterator[R]:
    """Map a function over the items in threads and in order, holding at most two items for each worker.

    The threads are those of `pool`, which stays open, or else new ones.
    """
    pending: deque[Future[R]] = deque()
    with nullcontext(pool) if pool else ThreadPoolExecutor(workers) as threads:
        try:
            for item in items:
                pending.append(threads.submit(function, item))
                while pending and (len(pending) >= 2 * workers or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()
