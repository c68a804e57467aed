"""Draw heat maps of a checkpoint's attention blocks and feature levels over an image."""

import argparse
from pathlib import Path
from typing import Any

from mao_yolo.cli._outputs import add_output_options, output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("image", type=Path)
    add_output_options(parser, "attention.png", "the picture")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.core.images import read_image, write_image
    from mao_yolo.engine.checkpoint import Checkpoint
    from mao_yolo.models.heat import heat_maps
    from mao_yolo.reports.attention import heat_sheet

    out = output_path(args)
    checkpoint = Checkpoint.load(args.checkpoint)
    canvas = checkpoint.card.mapping.draw(read_image(args.image))
    maps = heat_maps(checkpoint.build_model(), canvas)
    write_image(out, heat_sheet(canvas, maps))
    print(f"Wrote {out}.")
    return {"out": str(out), "maps": list(maps)}
