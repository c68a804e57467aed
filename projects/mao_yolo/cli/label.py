"""Label a camera's frames with a teacher model.

Picks varied frames, and writes them with the teacher's boxes as a data set for `train`, CVAT or Label Studio.
The same command again goes on after a kill, and never replaces a label file.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo import api
from mao_yolo.cli import _arguments, _labelling, _models


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _labelling.add_labelling_options(parser, "all")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="default: work_dirs/labels, numbered for each other job"
    )
    _models.add_config_option(parser)
    _models.add_backend_option(parser)
    parser.add_argument("--threads", type=_arguments.positive, metavar="N", help="default: all cores")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.reports.labels import labels_table
    from mao_yolo.reports.tables import print_with_total

    own = {name: getattr(args, name) for name in ("out", "config", "backend", "threads")}
    result = api.label(**_labelling.labelling_arguments(args), **own, notify=print).to_json()
    print_with_total(labels_table(result))
    print(f"Wrote {result['path']}. The frames to check first are in {result['check_first']}.")
    return result
