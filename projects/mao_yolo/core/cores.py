"""How many cores there are to work with."""

import os
import sys


def usable_cores() -> int:
    """Count the cores that this process may run on. In a cluster job they are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
