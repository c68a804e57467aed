"""Count parameters and operations, as `mao-yolo info` does."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["info", *sys.argv[1:]]))
