"""Scores a checkpoint or an exported model on labelled data."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from mao_yolo.api._outputs import output_path
from mao_yolo.api._sources import labels_for
from mao_yolo.api._test_settings import settle, stock_config, trained_on_our_data
from mao_yolo.api._validation import chosen
from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.core.arguments import as_number, as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.class_choice import ClassSpecs, parse_classes, with_classes
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath
from mao_yolo.core.images import write_image
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.core.progress import progress_bar
from mao_yolo.core.threads import default_threads, ordered_map
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.evaluation.results import FORMS, write_results
from mao_yolo.runtime.destinations import drawn_name, refuse_to_replace
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.ready import find_model
from mao_yolo.runtime.scoring import Detected, detect_split, for_split, score_model
from mao_yolo.runtime.sources import relative_names

_CURVES = "pr_curves.png"


@dataclass(frozen=True)
class TestResult:
    __test__ = False  # pytest would take the class for a test by its name

    metrics: dict[str, Any]
    """The scores by their JSON keys or, for a stock config, whatever its evaluator returned."""
    scored: ScoredSplit | None = None
    """The split, its detections, and their `scores` by class. A stock evaluator gives none."""
    runtime: dict[str, Any] = field(default_factory=dict)
    """How the model ran: its most used `canvas`, `backend`, `device`, `dtype` and `threads`."""
    files: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rank: int = 0
    """Each process of a distributed test gets the scores, and only that of rank 0 writes files."""

    @property
    def map50(self) -> float | None:
        """The mean AP at IoU 0.5, by the protocol's rule. It is None only if a stock evaluator has none."""
        return self.metrics.get("mAP50")

    @property
    def map(self) -> float | None:
        """COCO's mAP over ten overlaps, whatever the protocol."""
        return self.scored.scores.map if self.scored else self.metrics.get("mAP")

    def to_json(self) -> dict[str, Any]:
        return (
            self.metrics | self.runtime | {"files": [str(file) for file in self.files], "notes": self.notes}
        )


@contextmanager
def _launched(launcher: str, device: str | None) -> Iterator[tuple[str | None, int]]:
    """This process's device and rank. A process that runs alone does not import torch for them."""
    if launcher == "none" and "WORLD_SIZE" not in os.environ:
        yield device, 0
        return

    from mmengine.dist import get_rank

    from mao_yolo.engine.distributed import launched

    with launched(launcher, device) as own:
        yield str(own), get_rank()


def _detect_distributed(detector: Detector, split: Split, fingerprints: bool) -> list[Detected]:
    """Each of N processes takes every Nth image, and gets all the detections back in the split's order."""
    from torch import distributed

    rank, processes = distributed.get_rank(), distributed.get_world_size()
    shards: list[Any] = [None] * processes
    own = detect_split(detector, replace(split, annotations=split.annotations[rank::processes]), fingerprints)
    distributed.all_gather_object(shards, own)
    return [shards[index % processes][index // processes] for index in range(len(split))]


def _output_folder(out: StrPath | None, forms: Sequence[str], overwrite: bool) -> Path:
    folder = output_path(out, "work_dirs/test", _CURVES, overwrite=overwrite)
    for path in (folder / form for form in forms):
        if path.exists():
            raise UserError(f"{path} exists, and result files are never mixed. Choose another --out.")
    return folder


def _save(scored: ScoredSplit, forms: Sequence[str], folder: Path) -> list[Path]:
    from mao_yolo.reports.plots import plot_pr_curves

    plot_pr_curves(scored.scores, folder / _CURVES)
    return [folder / _CURVES, *(write_results(scored.split, scored.detections, f, folder / f) for f in forms)]


def _drawn_files(split: Split, folder: Path, overwrite: bool) -> dict[Path | None, Path]:
    """The file that each image's drawn copy goes to."""
    images = [annotation.image for annotation in split.annotations if annotation.image]
    files = [folder / drawn_name(name) for name in relative_names(images)]
    refuse_to_replace(files, images, overwrite)
    return dict(zip(images, files, strict=True))


def _draw(scored: ScoredSplit, files: dict[Path | None, Path], score: float | None) -> None:
    least = scored.scores.threshold if score is None else score

    def draw(index: int) -> None:
        if image := scored.split.annotations[index].image:
            found = scored.detections[index]
            write_image(files[image], found[found.scores >= least].draw(image))

    count = len(scored.split)
    for _ in progress_bar(ordered_map(draw, range(count), default_threads()), "Drawing", count):
        pass


def _without_absent_classes(card: ModelCard, split: Split) -> tuple[ModelCard, Split]:
    """Keep the classes that the split has objects of. The others were most likely never labelled."""
    kept = np.setdiff1d(np.concatenate([each.labels for each in split.annotations]), LEFT_OUT)
    if not len(kept):
        return card, split
    renumbered = np.full(len(card.classes) + 1, LEFT_OUT)  # the last place is that of `LEFT_OUT`
    renumbered[kept] = np.arange(len(kept))
    card = with_classes(card, {card.classes[i]: (card.classes[i],) for i in kept})
    annotations = [replace(each, labels=renumbered[each.labels]) for each in split.annotations]
    ids = split.category_ids and tuple(split.category_ids[i] for i in kept)
    return card, Split(split.name, card.classes, annotations, ids)


def _config_file(name: StrPath) -> Path:
    from mao_yolo.engine.config import find_config

    return find_config(name)


def _test_stock(
    cfg: Any, model: Path, size: Size | int | None, device: str | None, launcher: str
) -> TestResult:
    from mao_yolo.engine.stock_model import test_on_own_data

    with _launched(launcher, device or cfg.device) as (cfg.device, rank):
        cfg.launcher = launcher
        return TestResult(test_on_own_data(cfg, model, as_size("size", size) if size else None), rank=rank)


def test(
    model: StrPath,
    *,
    config: StrPath | None = None,
    data: StrPath | None = None,
    split: str | None = None,
    protocol: str | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    classes: ClassSpecs | None = None,
    unlabelled: Unlabelled | None = None,
    size: Size | int | None = None,
    cfg_options: Mapping[str, Any] | None = None,
    save: bool = False,
    out: StrPath | None = None,
    results: str | Sequence[str] = (),
    show_dir: StrPath | None = None,
    score: float | None = None,
    overwrite: bool = False,
    device: str | None = None,
    backend: str | None = None,
    threads: int | None = None,
    half: bool | None = False,
    tile: Size | int | bool = False,
    overlap: float = 0.25,
    launcher: str | None = None,
    notify: Notify | None = None,
) -> TestResult:
    """Scores a model, by default on the data and under the protocol of its training.

    Nothing is written unless `save`, `out`, `results` or `show_dir` asks for it. `size`, `device`, `backend`,
    `threads`, `half`, `tile` and `overlap` are `Detector`'s.

    Args:
        model: a checkpoint, or an export or a ready model such as `coco`, which need `data`.
        config: a path or a bare name. A stock model needs it, and without `data` it is scored on the
            config's own data by the config's evaluator. Otherwise it imports custom parts, and gives its
            `test_cfg`, and the `data` and `size` that its author set. The other arguments win over it.
        split: by default the test split, or else the validation split.
        protocol: `voc07`, `voc12`, `yolov5`, `coco` or `kitti`.
        images: the images' folder, if it is apart from the labels.
        class_map: renames the labels' classes to the model's; None leaves one out.
        classes: the model's classes to score, which may be renamed and merged, as `"Car=car,truck"`.
            By default a COCO model is scored on those that the data has, and any other on all.
        unlabelled: what an image without labels is: "background" or "skip". By default the data decides.
        cfg_options: overrides by dotted key, such as `{"model.test_cfg.iou_thr": 0.5}`.
        save: writes the P-R curves, as the command always does.
        out: the folder for the curves and result files; by default a new one under `work_dirs/`.
        results: the forms of result files to write, of `voc`, `kitti` and `coco`.
        show_dir: a folder to draw each image's detections into.
        score: the least score to draw; by default the one with the best F1.
        launcher: `pytorch` or `slurm`, to share the images among that launcher's processes.
    """
    score = None if score is None else as_number("score", score)
    forms, launcher = chosen("form of result files", results, FORMS), launcher or "none"
    config_file = _config_file(config) if config else None
    stock = stock_config(config_file, cfg_options or {})
    if stock and not (data or stock.data.get("root") or trained_on_our_data(Path(model))):
        ours = {
            "split": split,
            "protocol": protocol,
            "images": images,
            "class_map": class_map,
            "classes": classes,
            "unlabelled": unlabelled,
            "results": forms,
            "show_dir": show_dir,
            "tile": tile,
            "out": out,
        }
        for name in filter(ours.get, ours):
            raise UserError(f"`{name}` needs --data. On its own data, a stock config uses its own evaluator.")
        return _test_stock(stock, Path(model), size, device, launcher)
    folder = _output_folder(out, forms, overwrite) if save or out or forms else None
    labels = {"data": data, "images": images, "class_map": class_map, "split": split, "protocol": protocol}
    model = Path(model) if stock else find_model(Path(model))
    settings = settle(
        model,
        config_file,
        cfg_options or {},
        stock is not None,
        size=size,
        device=device,
        unlabelled=unlabelled,
        **labels,
    )

    with _launched(launcher, settings.device) as (device, rank):
        notes = Notes(None if rank else notify)
        detector = Detector(
            model,
            device,
            config=stock,
            size=settings.size,
            backend=backend,
            threads=threads,
            half=half,
            tile=tile,
            overlap=overlap,
            tune=False,
            notify=notes.add,
        )
        detector.card = replace(detector.card, suppression=settings.suppression(detector.card.suppression))
        if classes:
            detector.card = with_classes(detector.card, parse_classes(classes, detector.card.classes))
        labelled, protocol, trained = labels_for(detector.card, settings.labels, notes)
        if not (classes or stock) and detector.card.name.endswith("_coco") and not detector.card.data.root:
            detector.card, labelled = _without_absent_classes(detector.card, labelled)
        drawn = _drawn_files(labelled, Path(show_dir), overwrite) if show_dir else {}
        detect = detect_split if launcher == "none" else _detect_distributed
        scored = score_model(detector, labelled, protocol, trained, detect)

    files = _save(scored, forms, folder) if folder and rank == 0 else []
    if show_dir and rank == 0:
        _draw(scored, drawn, score)
        files.append(Path(show_dir))
    mapping = for_split(detector, labelled).mapping
    canvases = Counter(mapping.canvas_for(a.size_wh) for a in labelled.annotations if a.size_wh)
    runtime = {"canvas": list(canvases.most_common(1)[0][0]), **detector.backend.describe()}
    return TestResult(scored.to_json(), scored, runtime, files, [*notes, *scored.scores.notes], rank)


test.__test__ = False  # type: ignore[attr-defined]  # as for `TestResult`
