"""Show what a detector gets wrong, as `mao-yolo analyze` does."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["analyze", *sys.argv[1:]]))
