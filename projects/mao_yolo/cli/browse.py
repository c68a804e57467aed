"""Draw augmented training samples with their boxes, exactly as the network would get them."""

import argparse
from typing import Any

from mao_yolo.cli import _arguments, _configs
from mao_yolo.cli._outputs import add_output_options, output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", help="a path or a bare name")
    _configs.add_data_options(parser)
    parser.add_argument("--count", type=_arguments.positive, default=12, metavar="N", help="default: 12")
    parser.add_argument("--epoch", type=_arguments.positive, default=1, metavar="N", help="default: 1")
    parser.add_argument("--seed", type=int, metavar="N")
    add_output_options(parser, "samples.png", "the picture")
    _configs.add_config_options(parser)


def run(args: argparse.Namespace) -> dict[str, Any]:
    import numpy as np

    from mao_yolo.core.drawing import draw_boxes, grid
    from mao_yolo.core.images import write_image
    from mao_yolo.engine.config import load_config
    from mao_yolo.engine.plan import make_plan

    out = output_path(args)
    path = _configs.config_path(args.config, args)
    plan = make_plan(load_config(path, _configs.overrides(args)), path.stem)
    dataset, classes = plan.training_set(), plan.card.classes
    pictures, captions = [], []
    for index in np.random.default_rng(dataset.seed).permutation(len(dataset))[: args.count].tolist():
        _, canvas, objects = dataset[args.epoch - 1, index]
        class_ids = objects[:, 0].astype(int)
        pictures.append(draw_boxes(canvas, objects[:, 1:], [classes[i] for i in class_ids], class_ids))
        captions.append(plan.train.annotations[index].id)
    write_image(out, grid(pictures, max(1920 // plan.cfg.size[0], 1), captions))
    print(f"Wrote {out}.")
    return {"out": str(out), "images": captions}
