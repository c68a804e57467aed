"""Show what a detector gets wrong.

Writes P-R curves, a confusion matrix, the mistakes by kind and by object size, and the worst images.
"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mao_yolo.cli._arguments import positive
from mao_yolo.cli._outputs import add_output_options, output_path
from mao_yolo.cli._sources import SOURCE_HELP, add_data_options, load

if TYPE_CHECKING:
    from mao_yolo.evaluation.mistakes import Mistakes

_PICTURES = {
    "pr": "pr_curves.png",
    "confusion": "confusion_matrix.png",
    "errors": "errors.png",
    "worst": "worst",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE", help=SOURCE_HELP)
    add_data_options(parser, models=True)
    parser.add_argument("--only", nargs="+", choices=_PICTURES, help="the pictures to make (default: all)")
    parser.add_argument(
        "--worst", type=positive, default=12, metavar="N", help="images to draw (default: 12)"
    )
    add_output_options(parser, "work_dirs/analysis", "a folder")


def _draw_worst(mistakes: "Mistakes", positions: list[int], folder: Path) -> list[Path]:
    from mao_yolo.core.drawing import grid
    from mao_yolo.core.images import read_image, write_image
    from mao_yolo.reports.mistakes import draw_mistakes

    files, counts = [], mistakes.by_image()
    for rank, position in enumerate(positions, 1):
        annotation = mistakes.split.annotations[position]
        if annotation.image is None:
            print(f"Image {annotation.id} is not in the data, so drawing stops. Add --images DIR.")
            break
        drawn = draw_mistakes(read_image(annotation.image), mistakes, position)
        caption = f"{annotation.id}: {counts[position]} wrong. Green is correct, grey is not scored."
        files.append(folder / f"{rank:02}_{annotation.image.stem}.jpg")
        write_image(files[-1], grid([drawn], 1, [caption]))
    return files


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.evaluation import evaluate
    from mao_yolo.evaluation.mistakes import find_mistakes
    from mao_yolo.reports.mistakes import plot_confusion, plot_mistakes, print_mistakes
    from mao_yolo.reports.plots import plot_pr_curves
    from mao_yolo.reports.tables import print_scores

    wanted = {kind: _PICTURES[kind] for kind in args.only or _PICTURES}
    out = output_path(args, *wanted.values())
    source = load(args.source, args)
    scores = evaluate(source.split, source.detections, source.protocol)
    mistakes = find_mistakes(
        source.split, source.detections, scores.threshold if args.score is None else args.score
    )
    worst, counts = mistakes.worst(args.worst), mistakes.by_image().tolist()
    print_scores(scores, source.split)
    print_mistakes(mistakes)

    files = [out / name for kind, name in wanted.items() if kind != "worst"]
    if "pr" in wanted:
        plot_pr_curves(scores, out / wanted["pr"])
    if "confusion" in wanted:
        plot_confusion(mistakes, out / wanted["confusion"])
    if "errors" in wanted:
        plot_mistakes(mistakes, out / wanted["errors"])
    if "worst" in wanted:
        files += _draw_worst(mistakes, worst, out / wanted["worst"])
    print(f"Pictures written to {out}: {len(files)}")
    return {
        **scores.to_json(),
        "split": source.split.name,
        "errors": mistakes.to_json(),
        "worst": [{"image": source.split.annotations[i].id, "mistakes": counts[i]} for i in worst],
        "files": [str(file) for file in files],
    }
