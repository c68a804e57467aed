"""Draw several detectors' results side by side.

Scores each on the split, and draws the images on which they differ most, or those named by --ids.
"""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._arguments import positive
from mao_yolo.cli._outputs import add_output_options, output_path
from mao_yolo.cli._sources import SOURCE_HELP, add_data_options, load, short_names
from mao_yolo.core.errors import UserError

_SCORE_FOR_FEW = 0.25
"""A handful of images is too few to choose a threshold on."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE", help=SOURCE_HELP)
    add_data_options(parser, models=True)
    parser.add_argument("--names", nargs="+", metavar="NAME", help="each source's caption")
    parser.add_argument("--count", type=positive, default=8, metavar="N", help="images to draw (default: 8)")
    parser.add_argument(
        "--ids",
        nargs="+",
        default=(),
        metavar="ID",
        help=f"use these images alone, at score {_SCORE_FOR_FEW} by default",
    )
    add_output_options(parser, "work_dirs/comparison", "a folder")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.core.images import read_image, write_image
    from mao_yolo.evaluation import evaluate
    from mao_yolo.evaluation.mistakes import find_mistakes, most_disputed
    from mao_yolo.reports.mistakes import side_by_side
    from mao_yolo.reports.tables import print_table

    out, names = output_path(args, "side_by_side"), short_names(args.sources, args.names)
    mistakes = {}
    results: list[dict[str, Any]] = []
    for name, path in zip(names, args.sources, strict=True):
        source = load(path, args, ids=args.ids)
        if not results:
            split = source.split
        elif [a.id for a in source.split.annotations] != [a.id for a in split.annotations]:
            raise UserError(f"{names[0]} and {name} are scored on different images. Add --data and --split.")
        scores = evaluate(source.split, source.detections, source.protocol)
        default = _SCORE_FOR_FEW if args.ids else scores.threshold
        mistakes[name] = find_mistakes(
            source.split, source.detections, default if args.score is None else args.score
        )
        results.append({"name": name, **scores.to_json(), "errors": mistakes[name].to_json()})
    keys = ("name", "protocol", "mAP50", "precision", "recall", "f1", "threshold")
    print_table(
        f"Split {split.name}, {len(split):,} images", keys, [[row[key] for key in keys] for row in results]
    )

    files = []
    positions = range(len(split)) if args.ids else most_disputed(list(mistakes.values()), args.count)
    for rank, position in enumerate(positions, 1):
        image = split.annotations[position].image
        if image is None:
            raise UserError(f"Image {split.annotations[position].id} is not in the data. Add --images DIR.")
        files.append(out / "side_by_side" / f"{rank:02}_{image.stem}.jpg")
        write_image(files[-1], side_by_side(read_image(image), mistakes, position))
    print(f"Pictures written to {out / 'side_by_side'}: {len(files)}")
    return {"split": split.name, "results": results, "files": [str(file) for file in files]}
