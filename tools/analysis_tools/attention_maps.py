"""The same as `mao-yolo attention`."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["attention", *sys.argv[1:]]))
