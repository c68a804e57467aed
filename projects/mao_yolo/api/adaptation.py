"""From a camera with no labels to its own detector."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from mmengine import Config

from mao_yolo.api._outputs import earlier_outputs
from mao_yolo.api._validation import listed
from mao_yolo.api.labelling import FRAMES, LabelResult, label
from mao_yolo.api.training import TrainResult, train
from mao_yolo.core.annotations import IGNORE_REGION, Annotation
from mao_yolo.core.arguments import as_count
from mao_yolo.core.boxes import Size
from mao_yolo.core.card import ModelCard
from mao_yolo.core.class_choice import ClassChoice, ClassSpecs, parse_classes, with_classes
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath, atomic_write, last_checkpoint
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.data import Dataset, open_dataset
from mao_yolo.data.discovery import MODEL_LABELLED
from mao_yolo.data.fingerprints import fingerprint_files, thumbnails
from mao_yolo.data.problems import counted
from mao_yolo.data.unlabelled import Unlabelled
from mao_yolo.engine.config import load_config
from mao_yolo.engine.options import config_overrides
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.labelling.mixing import TrueLabels, write_mixed
from mao_yolo.models.weights.sources import own_file, published
from mao_yolo.reports.adaptation import Contender, adaptation_page
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.ready import is_ready, is_ready_name
from mao_yolo.runtime.scoring import score_model
from mao_yolo.runtime.sources import find_sources
from mao_yolo.runtime.speed import time_detectors

_LABELS, _FIRST_RUN, _MIXED, _TRUE = "labels", "first", ".mixed", ".true"
"""The last two are made anew for each training, and are hidden so that nobody takes them for own data."""
_LEAST_BOXES, _FEW_BOXES = 5, 50
"""A class cannot be learnt from fewer labels than the first, and only roughly from fewer than the second."""
_RARE_SHARE = 0.02
"""Unless it is asked for, a class with a smaller share of the labels is taken for the teacher's mistake."""
_STILL = 0.1
"""A fixed camera's typical pixel strays from its usual value by less than this share of the contrast."""
_FIXED_VIEW_STEPS, _MIXED_STEPS, _EPOCHS = 900, 2300, (12, 100)
"""The recipe would train a fixed view for longer than pays, and take repeated true images for more data."""


@dataclass(frozen=True)
class AdaptResult:
    work_dir: Path
    checkpoint: Path
    report: Path | None
    classes: tuple[str, ...]
    labels: LabelResult = field(repr=False)
    scored: ScoredSplit = field(repr=False)
    """The model on the held-out images. Unless `has_true_labels`, the labels there are the teacher's."""
    has_true_labels: bool
    student: Contender = field(repr=False)
    teacher: Contender = field(repr=False)
    """The teacher in one pass, as `predict` runs it."""
    notes: list[str] = field(repr=False)

    @property
    def map50(self) -> float | None:
        """The mAP50 on true labels, or None without any."""
        return self.scored.scores.map50 if self.has_true_labels else None

    @property
    def map(self) -> float | None:
        """COCO's mAP on true labels, or None without any."""
        return self.scored.scores.map if self.has_true_labels else None

    @property
    def agreement(self) -> float | None:
        """Without true labels, the mAP50 against the teacher's labels of later frames. It is no accuracy."""
        return None if self.has_true_labels else self.scored.scores.map50

    def to_json(self) -> dict[str, Any]:
        scores = self.scored.to_json()
        return (scores if self.has_true_labels else {"agreement_with_teacher": scores}) | {
            "work_dir": str(self.work_dir),
            "checkpoint": str(self.checkpoint),
            "report": self.report and str(self.report),
            "classes": list(self.classes),
            "labels": {key: value for key, value in self.labels.to_json().items() if key != "notes"},
            **self.student.to_json(),
            "teacher": self.teacher.to_json(),
            "notes": self.notes,
        }


@contextmanager
def _held_folder(work_dir: StrPath | None, resume: bool) -> Iterator[tuple[RunFolder, bool]]:
    """Lock the folder, and yield it with whether it has a training to go on with."""
    path = Path(work_dir) if work_dir else None
    if resume and not path:
        path = next(reversed(earlier_outputs("work_dirs/adapt")), None)
    is_early = resume and path and path.is_dir() and not last_checkpoint(path)
    folder = RunFolder(path) if path and is_early else RunFolder.choose(path, "adapt", resume)
    with folder.locked():
        if is_early and folder.config.exists() and (folder.path / _LABELS / MODEL_LABELLED).exists():
            folder.config.replace(folder.config.with_suffix(".interrupted"))  # its training saved no epoch
        resume = resume and not is_early
        yield RunFolder.choose(folder.path, "adapt", resume), resume


def _true_labels(dataset: Dataset, notes: Notes) -> TrueLabels:
    if (marker := dataset.source.root / MODEL_LABELLED).is_file():
        raise UserError(
            f"{dataset.source.root} is model-labelled, and --data is for true labels. Once a person has "
            f"checked them all, delete {marker.name} there. To train on them as they are, use `train`."
        )
    true = TrueLabels.of(dataset)
    notes.add(dataset.problems)
    return true


def _coco_weights(teacher: StrPath, card: ModelCard, model: dict[str, Any]) -> StrPath:
    """Return the teacher's file if it holds the model's COCO weights, and otherwise download those."""
    wanted = published(model)
    if card.name.endswith("_coco") and not is_ready_name(Path(teacher)) and is_ready(Path(teacher)):
        with suppress(UserError):
            if published(load_config(card.name).model) == wanted:
                return teacher
    wanted.fetch()
    return "coco"


def _learnable(records: Sequence[Annotation], choice: ClassChoice, notes: Notes) -> None:
    """Refuse classes that have too few labels to be learnt."""
    names = list(choice)
    boxes = Counter(names[label] for record in records for label in record.labels[record.wanted])
    if missing := [name for name in choice if boxes[name] < min(_LEAST_BOXES, len(records))]:
        shown = " and ".join(f'{counted(boxes[name], "box")} of "{name}"' for name in missing)
        raise UserError(
            f"The {counted(len(records), 'frame')} to train on show {shown}, which is too few for a model to "
            "learn. Leave that out of --classes and add --resume, or add footage that shows it."
        )
    for name in (name for name in choice if boxes[name] < _FEW_BOXES):
        notes.add(f'"{name}" has only {counted(boxes[name], "box")} to train on, so it will often be missed.')


def _common_classes(labels: LabelResult, notes: Notes) -> ClassChoice:
    boxes = labels.boxes
    least = max(2 * _LEAST_BOXES, _RARE_SHARE * boxes.total())
    if not (common := [name for name, count in boxes.most_common() if count >= least]):
        raise UserError(
            f"The teacher is sure of only {counted(boxes.total(), 'object')} in {labels.path}, which is "
            "too few for a model to learn. Add footage that shows more, or choose another --teacher."
        )
    if rare := [f"{name} ({count})" for name, count in boxes.most_common() if count < least]:
        notes.add(f"Left out as too rare, unless --classes names them: {', '.join(rare)}.")
    return {name: labels.classes.get(name, (name,)) for name in common}


def _is_fixed_view(records: Sequence[Annotation]) -> bool:
    """Say whether most of the picture never changes."""
    cells = thumbnails(fingerprint_files([each.image for each in records])).astype(float)
    cells -= cells.mean((1, 2), keepdims=True)
    usual = np.median(cells, 0)
    return bool(np.median(np.abs(cells - usual)) <= _STILL * usual.std())


def _epochs(steps: int, images: int, batch_size: int) -> int:
    return int(np.clip(math.ceil(steps / max(images // batch_size, 1)), *_EPOCHS))


def _training_data(
    labels: LabelResult, choice: ClassChoice, true: TrueLabels | None, cfg: Config, resume: bool, notes: Notes
) -> dict[str, Any]:
    """Prepare the data to train on, and return the arguments of `train` that follow from it."""
    # A class that is left out may be one of those kept under a wrong name, so it is no background.
    others = {name: IGNORE_REGION for name in {*labels.boxes, *labels.doubtful} - {*choice, IGNORE_REGION}}
    labelled = open_dataset(labels.path, class_map=others, classes=tuple(choice), unlabelled="skip")
    own = labelled.split("train").annotations
    if true:
        own = true.without_copies(
            own + (labelled.split("val").annotations if "val" in labelled.source.splits else [])
        )
    _learnable(own + (true.train if true else []), choice, notes)
    settings: dict[str, Any] = {"data": labels.path, "class_map": others, "unlabelled": "skip"}
    is_length_open, batch = cfg.train_cfg.get("max_epochs", 0) is None, cfg.train_dataloader.batch_size
    if true:
        settings |= {"data": labels.path.with_name(_MIXED), "class_map": None}
        repeats = true.repeats(own)
        if is_length_open:
            settings["epochs"] = _epochs(_MIXED_STEPS, len(own) + repeats * len(true.train), batch)
        if not resume:
            write_mixed(settings["data"], true, own, tuple(choice))
        notes.add(
            f"Training on {counted(len(own), 'model-labelled frame')}, and {counted(repeats, 'time')} on "
            f"{counted(len(true.train), 'image')} with true labels. {len(true.val):,} more are scored."
        )
    elif is_length_open and _is_fixed_view(own):
        settings["epochs"] = _epochs(_FIXED_VIEW_STEPS, len(own), batch)
        notes.add(f"The view is fixed, and so is soon learnt: it gets {settings['epochs']} epochs.")
    return settings


def _suffices(true: TrueLabels, choice: ClassChoice) -> bool:
    """Say whether the true labels have enough boxes of every class to end the training on them alone."""
    labels = np.concatenate([record.labels[record.wanted] for record in true.train])
    return bool(np.bincount(labels, minlength=len(choice)).min() >= _FEW_BOXES)


def _compare(
    run: TrainResult, student: Detector, teacher: Detector, choice: ClassChoice, has_true_labels: bool
) -> tuple[Contender, Contender]:
    """Time both models on the held-out images, and score them where the labels are not the teacher's own."""
    assert run.scored
    split, teachers = run.scored.split, None
    frames = [Frame.of(each.image) for each in split.annotations[:8] if each.image]
    speeds = time_detectors([student, teacher], frames, seconds=0.5)
    if has_true_labels:
        teacher.card = with_classes(teacher.card, {name: choice[name] for name in split.classes})
        teachers = score_model(teacher, split, run.scored.scores.protocol).scores
    own = run.scored.scores if has_true_labels else None
    return Contender(student.card.name, speeds[0], own), Contender(teacher.card.name, speeds[1], teachers)


def adapt(
    sources: StrPath | Iterable[StrPath],
    *,
    teacher: StrPath = "coco",
    classes: ClassSpecs | None = None,
    frames: int = FRAMES,
    tile: bool | None = None,
    teacher_config: StrPath | None = None,
    config: StrPath = "focus_n",
    data: StrPath | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Unlabelled | None = None,
    size: Size | int | Literal["auto"] | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    pretrained: StrPath | None = None,
    seed: int | None = None,
    device: str | None = None,
    amp: bool | None = None,
    work_dir: StrPath | None = None,
    cfg_options: Mapping[str, Any] | None = None,
    resume: bool = False,
    report: bool = True,
    notify: Notify | None = None,
) -> AdaptResult:
    """Label a camera's frames into `work_dir/labels`, and train a fast model on them into `work_dir`.

    `sources`, `teacher`, `frames` and `tile` are `label`'s, and the arguments not listed here are `train`'s.

    Args:
        classes: as for `label`. The default is those that the teacher finds often.
        teacher_config: the teacher's config, if it needs one.
        config: the model to train.
        data: a few images with true labels of the same `classes`. Their training split is trained on too,
            and only their validation split is scored.
        pretrained: by default the COCO weights, which are the teacher's own file if that fits the model.
        resume: continues the labelling or the training in `work_dir`. Give the same sources again.
    """
    notes = Notes(notify)
    settings: dict[str, Any] = {"size": size, "epochs": epochs, "batch_size": batch_size, "seed": seed}
    settings |= {"device": device, "amp": amp, "cfg_options": cfg_options}
    # Whatever can be refused is refused before the minutes of labelling.
    for name, count in (("frames", frames), ("epochs", epochs), ("batch_size", batch_size)):
        as_count(name, 1 if count is None else count)
    find_sources(sources := listed(sources))
    cfg = load_config(config, config_overrides(**settings, pretrained=pretrained))
    own_file(str(cfg.pretrained or "none"))
    detector = Detector(teacher, device, config=teacher_config, half=False, notify=notes.add)
    choice = None if classes is None else parse_classes(classes, detector.card.classes)
    true = None
    if data:
        reading: dict[str, Any] = {"images": images, "class_map": class_map, "unlabelled": unlabelled}
        choice = choice or parse_classes(open_dataset(data, **reading).classes, detector.card.classes)
        true = _true_labels(open_dataset(data, classes=tuple(choice), **reading), notes)
    elif images or class_map or unlabelled:
        raise UserError("--images, --class-map and --unlabelled describe true labels. Add --data with those.")
    if str(cfg.pretrained).lower() == "coco" and not cfg.get("load_from"):
        pretrained = _coco_weights(teacher, detector.card, cfg.model)

    with _held_folder(work_dir, resume) as (folder, resume):
        labels = label(
            sources,
            teacher=teacher,
            classes=choice,
            frames=frames,
            out=folder.path / _LABELS,
            tile=tile,
            config=teacher_config,
            device=device,
            notify=notes.add,
        )
        choice = choice or _common_classes(labels, notes)
        settings |= _training_data(labels, choice, true, cfg, resume, notes)
        if true and _suffices(true, choice) and not cfg.get("load_from"):
            # Where the teacher boxes things otherwise than a person does, the person must have the last word.
            notes.add("A second training follows, on the true labels alone.")
            first = folder.path / _FIRST_RUN
            if not resume:
                again = bool(last_checkpoint(first))
                train(
                    config,
                    **settings,
                    pretrained=pretrained,
                    work_dir=first,
                    resume=again,
                    report=False,
                    notify=notes.add,
                )
                write_mixed(folder.path / _TRUE, true, [], tuple(choice))
            settings, pretrained = (
                settings | {"data": folder.path / _TRUE, "epochs": epochs},
                first / "last.pth",
            )
    run = train(
        config,
        **settings,
        pretrained=pretrained,
        work_dir=folder.path,
        resume=resume,
        report=False,
        notify=notes.add,
    )
    if not (run and run.scored):
        raise UserError(f"{config} does not validate with our metric, so there is nothing to report.")

    student = Detector(run.checkpoint, device, config=run.config, half=False, notify=notes.add)
    contenders = _compare(run, student, detector, choice, true is not None)
    page = folder.path / "report.html" if report else None
    if page:
        html = adaptation_page(run.scored, *contenders, labels.records, labels.to_json(), run.metrics)
        with atomic_write(page) as file:
            file.write(html.encode())
    scored, classes = run.scored, student.card.classes
    return AdaptResult(
        folder.path, run.checkpoint, page, classes, labels, scored, true is not None, *contenders, notes
    )
