"""The same as `mao-yolo browse`."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["browse", *sys.argv[1:]]))
