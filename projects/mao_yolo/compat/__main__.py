"""Runs an unedited OpenMMLab script with the bridges in place: `python -m mao_yolo.compat SCRIPT ...`.

Most of MMDetection's tools import its models before they read the config, and so before `custom_imports` run.
"""

import runpy
import sys

if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
