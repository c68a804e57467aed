"""Detections to study, from result files or from a model."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from mao_yolo.cli._arguments import add_label_options
from mao_yolo.core.errors import UserError

if TYPE_CHECKING:
    from mao_yolo.core.annotations import Split
    from mao_yolo.core.detections import Detections
    from mao_yolo.data import Dataset

SOURCE_HELP = "result files (VOC devkit, KITTI or COCO form), a checkpoint or an exported model"


@dataclass
class Source:
    split: "Split"
    detections: "list[Detections]"
    protocol: str


def fraction(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def add_data_options(parser: argparse.ArgumentParser, *, models: bool) -> None:
    """The flags that `from_files` reads and, with `models`, those that `load` reads."""
    about = "the labelled data" + (" (default for a model: its own)" if models else "")
    parser.add_argument("--data", type=Path, required=not models, metavar="DIR", help=about)
    parser.add_argument("--split", help="default: the data's test split")
    parser.add_argument("--protocol", help="voc07, voc12, yolov5, coco or kitti (default: the data's own)")
    add_label_options(parser)
    if models:
        parser.add_argument("--device", help="where a model runs, such as cpu or cuda:0")
        parser.add_argument(
            "--score", type=fraction, help="the least score that counts (default: the best F1's)"
        )


def _warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def _warn_of_problems(dataset: "Dataset") -> None:
    for problem in dataset.problems:
        if problem.kind != "class-map":  # a name that no label has may be one in the results
            _warn(str(problem))


def from_files(path: Path, args: argparse.Namespace, notify: Callable[[str], None] = _warn) -> Source:
    """Read the labels, and result files whose classes are merged in the same way. No image is opened."""
    from mao_yolo.data import open_dataset
    from mao_yolo.data.presets import PRESETS
    from mao_yolo.evaluation.results import read_results

    if args.data is None:
        raise UserError(f"{path} holds result files. Add --data with the labels to score them against.")
    preset = "kitti3" if args.protocol == "kitti" else None
    dataset = open_dataset(
        args.data, images=args.images, class_map=args.class_map, preset=preset, labels_only=True
    )
    split = dataset.split(args.split or dataset.test_split)
    _warn_of_problems(dataset)
    if split.name == "all" and not args.split:
        notify("The folder has no split, so all images count. For a model trained on it, add --split test.")
    samples = list(dict.fromkeys(dataset.plan.splits[split.name]))
    for annotation, sample in zip(split.annotations, samples, strict=True):
        annotation.image = sample.image
    class_map = {**(PRESETS[dataset.preset].class_map if dataset.preset else {}), **(args.class_map or {})}
    stated = dataset.source.category_ids.get(samples[0].labels, {})
    categories = {number: name for name, number in stated.items()}
    detections = read_results(path, split, class_map=class_map, categories=categories, notify=notify)
    return Source(split, detections, args.protocol or dataset.protocol)


def _positions(split: "Split", ids: Sequence[str]) -> list[int]:
    places = {annotation.id: place for place, annotation in enumerate(split.annotations)}
    for name in ids:
        if name not in places:
            raise UserError(
                f'The split "{split.name}" has no image "{name}"; its first is {split.annotations[0].id}.'
            )
    return [places[name] for name in dict.fromkeys(ids)] or list(range(len(split)))


def load(path: Path, args: argparse.Namespace, ids: Sequence[str] = ()) -> Source:
    """Read result files or run a model, on the whole split or on the images named in `ids`."""
    from mao_yolo.evaluation import check_protocol
    from mao_yolo.evaluation.results import result_files

    if not path.exists():
        raise UserError(f"{path}: no such model or result files.")
    holds_model = any(file.suffix in (".pth", ".onnx", ".xml") for file in path.glob("*"))
    if result_files(path) and not holds_model:
        source = from_files(path, args)
        keep = _positions(source.split, ids)
        split = replace(source.split, annotations=[source.split.annotations[i] for i in keep])
        return Source(split, [source.detections[i] for i in keep], source.protocol)

    from mao_yolo import Detector
    from mao_yolo.runtime.scoring import detect_split, split_for

    detector = Detector(path, device=args.device)
    dataset, split = split_for(
        detector, data=args.data, split=args.split, images=args.images, class_map=args.class_map
    )
    _warn_of_problems(dataset)
    split = replace(split, annotations=[split.annotations[i] for i in _positions(split, ids)])
    protocol = args.protocol or dataset.protocol
    check_protocol(split, protocol)
    return Source(split, detect_split(detector, split), protocol)


def _shared_start(sequences: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*sequences, strict=False))))


def short_names(paths: Sequence[Path], given: Sequence[str] | None) -> list[str]:
    """A distinct name for each path: the user's, or else the part of the path that the others lack."""
    whole = [path.absolute().parts for path in paths]
    if not given and len(paths) > 1:
        start, end = _shared_start(whole), _shared_start([parts[::-1] for parts in whole])
        given = ["/".join(parts[start : len(parts) - end]) or parts[-1] for parts in whole]
    names = list(given or [whole[0][-1]])
    if len(names) != len(paths) or len(set(names)) != len(names):
        raise UserError(
            f"{len(paths)} different names are needed, not {', '.join(names)}. Give them with --names."
        )
    return names
