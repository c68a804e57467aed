"""Plot a confusion matrix, as `mao-yolo analyze --only confusion` does."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["analyze", *sys.argv[1:], "--only", "confusion"]))
