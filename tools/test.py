"""The same as `mao-yolo test`."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["test", *sys.argv[1:]]))
