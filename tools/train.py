"""The same as `mao-yolo train`."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["train", *sys.argv[1:]]))
