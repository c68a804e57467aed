"""Draw the results of several detectors side by side, as `mao-yolo compare` does."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["compare", *sys.argv[1:]]))
