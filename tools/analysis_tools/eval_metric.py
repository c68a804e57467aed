"""Score result files, as `mao-yolo score` does."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["score", *sys.argv[1:]]))
