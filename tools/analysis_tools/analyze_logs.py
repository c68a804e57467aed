"""Plot the training curves of one or several runs, as `mao-yolo curves` does."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["curves", *sys.argv[1:]]))
