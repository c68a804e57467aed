"""How many cores there are to work with."""

import os
import sys


def usable_cores() -> int:
    """Those that this process is allowed on, which in a cluster job are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
