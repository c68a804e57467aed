"""Plot the precision-recall curve of each class, as `mao-yolo analyze --only pr` does."""

import sys

from mao_yolo.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["analyze", *sys.argv[1:], "--only", "pr"]))
