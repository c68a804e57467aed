"""Shows what one detector gets wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mao_yolo.api._outputs import output_path
from mao_yolo.api._sources import DataChoice, score_source
from mao_yolo.api._validation import chosen
from mao_yolo.api.scoring import ScoreResult
from mao_yolo.core.arguments import as_count, as_number
from mao_yolo.core.files import StrPath
from mao_yolo.core.images import read_image, write_image
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.evaluation.mistakes import Mistakes
from mao_yolo.reports.mistakes import captioned_mistakes, plot_confusion, plot_mistakes
from mao_yolo.reports.plots import plot_pr_curves

_PICTURES = {
    "pr": "pr_curves.png",
    "confusion": "confusion_matrix.png",
    "errors": "errors.png",
    "worst": "worst",
}


@dataclass(frozen=True)
class AnalyzeResult(ScoreResult):
    mistakes: Mistakes
    worst: dict[str, int]
    """The ids of the images with the most mistakes, worst first, and how many each has."""
    out: Path
    files: list[Path]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "errors": self.mistakes.to_json(),
            "worst": [{"image": image, "mistakes": count} for image, count in self.worst.items()],
            "files": [str(file) for file in self.files],
        }


def _draw_worst(mistakes: Mistakes, positions: list[int], folder: Path, notes: Notes) -> list[Path]:
    files = []
    for rank, position in enumerate(positions, 1):
        annotation = mistakes.split.annotations[position]
        if annotation.image is None:
            notes.add(f"Image {annotation.id} is not in the data, so drawing stops. Add --images DIR.")
            break
        files.append(folder / f"{rank:02}_{annotation.image.stem}.jpg")
        write_image(files[-1], captioned_mistakes(read_image(annotation.image), mistakes, position))
    return files


def analyze(
    source: StrPath,
    *,
    data: StrPath | None = None,
    split: str | None = None,
    protocol: str | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
    config: StrPath | None = None,
    device: str | None = None,
    score: float | None = None,
    only: str | Sequence[str] | None = None,
    worst: int = 12,
    out: StrPath | None = None,
    overwrite: bool = False,
    notify: Notify | None = None,
) -> AnalyzeResult:
    """Scores a detector, sorts its mistakes by kind, size and class, and draws them into `out`.

    `data`, `split`, `protocol`, `images`, `class_map` and `unlabelled` choose the labels, as for `test`.

    Args:
        source: a checkpoint, an exported model, or result files, which need `data`.
        config: the config that imports a model's custom parts.
        score: the least score of a detection that counts; by default the one with the best F1.
        only: the pictures to make, of `pr`, `confusion`, `errors` and `worst`. By default all are made, and
            with an empty list nothing is written.
        worst: how many of the images with the most mistakes to list and draw.
        out: by default a new folder, `work_dirs/analysis` or that with a number.
    """
    score = None if score is None else as_number("score", score)
    worst = as_count("worst", worst)
    wanted = chosen("picture", _PICTURES if only is None else only, _PICTURES)
    folder = output_path(out, "work_dirs/analysis", *map(_PICTURES.__getitem__, wanted), overwrite=overwrite)
    notes, choice = Notes(notify), DataChoice(data, images, class_map, split, protocol, unlabelled)
    scored = score_source(Path(source), choice, notes, device=device, config=config)
    mistakes = scored.mistakes(score)
    positions, counts = mistakes.worst(worst), mistakes.by_image().tolist()

    plots = {kind: folder / _PICTURES[kind] for kind in wanted if kind != "worst"}
    if "pr" in plots:
        plot_pr_curves(scored.scores, plots["pr"])
    if "confusion" in plots:
        plot_confusion(mistakes, plots["confusion"])
    if "errors" in plots:
        plot_mistakes(mistakes, plots["errors"])
    drawn = _draw_worst(mistakes, positions, folder / _PICTURES["worst"], notes) if "worst" in wanted else []
    by_id = {scored.split.annotations[position].id: counts[position] for position in positions}
    files = [*plots.values(), *drawn]
    return AnalyzeResult(scored, [*notes, *scored.scores.notes], mistakes, by_id, folder, files)
