"""Keeps a forked process from waiting for threads that only its parent has."""

import os
import sys

_torch_is_inherited = False


def _note_fork() -> None:
    global _torch_is_inherited
    _torch_is_inherited = "torch" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


def limit_forked_torch() -> None:
    """Give torch one thread if a parent process had loaded it, since OpenMP's do not survive a fork."""
    if _torch_is_inherited:
        sys.modules["torch"].set_num_threads(1)
