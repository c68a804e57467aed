"""The same as `mao-yolo benchmark`."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["benchmark", *sys.argv[1:]]))
