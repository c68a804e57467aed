"""Scores several detectors on one split, and draws their detections side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mao_yolo.api._names import short_names
from mao_yolo.api._outputs import output_path
from mao_yolo.api._sources import DataChoice, score_source
from mao_yolo.api._validation import listed
from mao_yolo.core.annotations import Split
from mao_yolo.core.arguments import as_count, as_number
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath
from mao_yolo.core.images import read_image, write_image
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.evaluation import ScoredSplit, Scores
from mao_yolo.evaluation.mistakes import Mistakes, most_disputed
from mao_yolo.reports.mistakes import side_by_side

_SCORE_FOR_FEW = 0.25
"""A handful of images is too few to choose a threshold on."""
_PICTURES = "side_by_side"


@dataclass(frozen=True)
class CompareResult:
    split: Split = field(repr=False)
    scores: dict[str, Scores]
    """By each detector's name, as `mistakes` is."""
    mistakes: dict[str, Mistakes]
    folder: Path
    """Where the pictures are."""
    files: list[Path]
    notes: list[str]
    trained_images_left_out: int
    """How many images are in no score, because one of the models was trained on them."""

    def to_json(self) -> dict[str, Any]:
        return {
            "split": self.split.name,
            "images": len(self.split),
            "trained_images_left_out": self.trained_images_left_out,
            "results": [
                {"name": name, **scores.to_json(), "errors": self.mistakes[name].to_json()}
                for name, scores in self.scores.items()
            ],
            "files": [str(file) for file in self.files],
            "notes": self.notes,
        }


def _config_of_each(configs: Sequence[StrPath], sources: int) -> Sequence[StrPath | None]:
    if len(configs) not in (0, 1, sources):
        raise UserError(f"Give one config, or one for each of the {sources} sources, not {len(configs)}.")
    return configs if len(configs) == sources else [configs[0] if configs else None] * sources


def _all_ids(scored: ScoredSplit) -> set[str]:
    return {each.id for each in scored.split.annotations} | set(scored.trained_on)


def _without(scored: ScoredSplit, trained_on: set[str]) -> ScoredSplit:
    others = sorted(trained_on - set(scored.trained_on))
    return ScoredSplit.of(scored.split, scored.detections, scored.scores.protocol, others)


def _draw(mistakes: dict[str, Mistakes], split: Split, positions: Sequence[int], folder: Path) -> list[Path]:
    files = []
    for rank, position in enumerate(positions, 1):
        annotation = split.annotations[position]
        if annotation.image is None:
            raise UserError(f"Image {annotation.id} is not in the data. Add --images DIR.")
        files.append(folder / f"{rank:02}_{annotation.image.stem}.jpg")
        write_image(files[-1], side_by_side(read_image(annotation.image), mistakes, position))
    return files


def compare(
    sources: StrPath | Sequence[StrPath],
    *,
    data: StrPath | None = None,
    split: str | None = None,
    protocol: str | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
    config: StrPath | Sequence[StrPath] | None = None,
    device: str | None = None,
    score: float | None = None,
    names: Sequence[str] | None = None,
    count: int = 8,
    ids: Sequence[str] = (),
    out: StrPath | None = None,
    overwrite: bool = False,
    notify: Notify | None = None,
) -> CompareResult:
    """Scores each detector, and draws the images on which they differ most into `out`.

    `data`, `split`, `protocol`, `images`, `class_map` and `unlabelled` choose the labels, as for `test`.

    Args:
        sources: checkpoints, exported models or result files, which are all scored on the images that
            none of the models was trained on.
        config: the config that imports the models' custom parts, or one config for each source.
        score: the least score to draw; by default each detector's best for F1, or 0.25 with `ids`.
        names: each source's name; by default the part of its path that the others lack.
        count: how many images to draw.
        ids: scores and draws these images alone.
        out: by default a new folder, `work_dirs/comparison` or that with a number.
    """
    score = None if score is None else as_number("score", score)
    count = as_count("count", count)
    if not (paths := [Path(source) for source in listed(sources)]):
        raise UserError("There is nothing to compare. Give models or result files.")
    folder = output_path(out, "work_dirs/comparison", _PICTURES, overwrite=overwrite) / _PICTURES
    names, ids = short_names(paths, listed(names)), [str(name) for name in listed(ids)]
    choice, notes = DataChoice(data, images, class_map, split, protocol, unlabelled), Notes(notify)
    threshold = _SCORE_FOR_FEW if score is None and ids else score
    scored: dict[str, ScoredSplit] = {}
    for name, path, own in zip(names, paths, _config_of_each(listed(config), len(paths)), strict=True):
        own_notes = Notes()
        scored[name] = score_source(path, choice, own_notes, device=device, config=own, ids=ids)
        notes.add(note for note in own_notes if note not in notes)
        notes.add(f"{name}: {note}" for note in scored[name].scores.notes)
        if _all_ids(scored[name]) != _all_ids(scored[names[0]]):
            raise UserError(f"{names[0]} and {name} are scored on different images. Add --data and --split.")
    trained_on = {image for each in scored.values() for image in each.trained_on}
    if any(len(each.trained_on) < len(trained_on) for each in scored.values()):
        scored = {name: _without(each, trained_on) for name, each in scored.items()}
        notes.add(f"Images that any of the models was trained on are left out for all: {len(trained_on):,}.")
    scores = {name: each.scores for name, each in scored.items()}
    mistakes = {name: each.mistakes(threshold) for name, each in scored.items()}

    first = scored[names[0]].split
    positions = range(len(first)) if ids else most_disputed(list(mistakes.values()), count)
    files = _draw(mistakes, first, positions, folder)
    return CompareResult(first, scores, mistakes, folder, files, [*notes], len(trained_on))
