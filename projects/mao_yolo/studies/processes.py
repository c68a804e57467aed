"""Starting a process for a run, which must know nothing of the runs before it."""

import multiprocessing
import sys
from functools import cache
from multiprocessing.context import BaseContext

import torch

from mao_yolo.core.source_digest import package_sources, source_digest

_PRELOADED = ["mao_yolo.compat", "mmyolo.models", "torchvision"]


def _preloaded_code() -> str:
    return source_digest(package_sources("compat", "core"))


_code_at_first = cache(_preloaded_code)


def process_context() -> BaseContext:
    """Forks from a server that has imported the libraries, which saves each run ten seconds.

    CUDA does not survive a fork, and the server would miss a later edit of our own code that it holds. In
    those cases, and on other systems than Linux, each process starts from nothing.
    """
    if sys.platform != "linux" or torch.cuda.is_available() or _preloaded_code() != _code_at_first():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    return context
