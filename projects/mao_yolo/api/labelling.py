"""Labels a camera's frames with a teacher model."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from mao_yolo.api._outputs import earlier_outputs, output_path
from mao_yolo.api._validation import listed
from mao_yolo.core.annotations import Annotation
from mao_yolo.core.arguments import as_count
from mao_yolo.core.batches import batched
from mao_yolo.core.class_choice import ClassChoice, ClassSpecs, parse_classes
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.core.progress import progress_bar
from mao_yolo.data import open_dataset
from mao_yolo.data.problems import counted, raise_fatal
from mao_yolo.labelling.folder import LabelledFolder, frame_names
from mao_yolo.labelling.footage import FRAMES_AT_ONCE, read_frames
from mao_yolo.labelling.manifest import Manifest
from mao_yolo.labelling.picking import Picker
from mao_yolo.labelling.review import CHECK_FIRST, by_doubt, write_review_files
from mao_yolo.labelling.teacher import Teacher
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.ready import is_ready_name
from mao_yolo.runtime.sources import count_frames, find_sources

FRAMES = 600
_DEFAULT_OUT = "work_dirs/labels"


@dataclass(frozen=True)
class LabelResult:
    """The data set that `label` wrote, as it now is on the disk."""

    path: Path
    teacher: str
    classes: ClassChoice
    """The teacher's classes that each class of the data set stands for."""
    passed: int
    """How many frames the sources had."""
    records: list[Annotation] = field(repr=False)
    """The labelled frames, those that a person should check first at the start."""
    corrected: int
    """How many label files are no longer as the teacher left them."""
    problems: list[str]
    """The sources that could not be read, or not to their end."""
    notes: list[str] = field(repr=False)

    @property
    def boxes(self) -> Counter[str]:
        """The number of labels of each class."""
        return Counter(name for r in self.records for name, own in zip(r.names, r.wanted, strict=True) if own)

    @property
    def doubtful(self) -> Counter[str]:
        """The number of ignore regions of each class."""
        return Counter(name for record in self.records for name in record.names) - self.boxes

    def to_json(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "model_labelled": True,
            "teacher": self.teacher,
            "source_frames": self.passed,
            "frames": len(self.records),
            "boxes": dict(self.boxes),
            "doubtful": dict(self.doubtful),
            "check_first": str(self.path / CHECK_FIRST),
            "corrected": self.corrected,
            "problems": self.problems,
            "notes": self.notes,
        }


def _files(sources: Sequence[StrPath], outputs: Sequence[Path], problems: Notes) -> list[Path]:
    """List the images and videos, but not those that `label` wrote, which may lie among them."""
    found, own = find_sources(sources), [each.resolve() for each in outputs]
    if not all(isinstance(source, Path) for source in found.media):
        raise UserError("A live source has no end to pick frames up to. Record it first, and name the file.")
    problems.add(found.failures)
    files = [Path(source).absolute() for source in map(str, found.media)]
    if not (files := [file for file in files if not any(map(file.resolve().is_relative_to, own))]):
        raise UserError(f"All of the sources lie in {outputs[0]}, which is for labels. Give another --out.")
    return files


def _default_folder(differences: Callable[[Manifest], list[str]]) -> LabelledFolder:
    """Return the latest default folder that the same job has begun, or else a new one."""
    for folder in map(LabelledFolder, reversed(earlier_outputs(_DEFAULT_OUT))):
        with suppress(UserError):
            if (manifest := folder.manifest()) and not differences(manifest):
                return folder
    return LabelledFolder(output_path(None, _DEFAULT_OUT))


def _pick(files: list[Path], teacher: Teacher, count: int, threads: int, problems: Notes) -> Picker:
    lengths = [int(count_frames([file])) for file in files]
    has_choice = sum(lengths) > count or not all(lengths)
    picker = Picker(count, sum(lengths), teacher.glance if has_choice else None)
    frames = read_frames(files, picker.is_due, threads, problems.add)
    picker.look_at(progress_bar(frames, "Picking frames", picker.looks or None))
    return picker


def _label_the_rest(
    folder: LabelledFolder, manifest: Manifest, teacher: Teacher, threads: int, notes: Notes
) -> list[str]:
    """Label the frames that have no labels yet, and return what kept any of them from being read."""
    reasons: list[str] = []
    rest = folder.unlabelled(manifest)
    if 0 < len(rest) < len(manifest.frames):
        notes.add(f"Going on after {len(manifest.frames) - len(rest):,} of {len(manifest.frames):,} frames.")
    files = dict.fromkeys(position.source for position in rest)
    frames = read_frames(files, rest.__contains__, threads, reasons.append)
    for batch in batched(progress_bar(frames, "Labelling", len(rest)), FRAMES_AT_ONCE):
        images = [image for _, image in batch]
        for (position, image), found in zip(batch, teacher.label(images, manifest.tiled), strict=True):
            folder.add(rest[position], image, found)
    folder.add_to_training(name for name in rest.values() if folder.labels(name).exists())
    if not (lost := folder.unlabelled(manifest)):
        return []
    reasons.append(f"Not read, and left for the same command to try again: {counted(len(lost), 'frame')}.")
    notes.add(reasons)
    return reasons


def _finish(folder: LabelledFolder, manifest: Manifest, notes: Notes) -> LabelResult:
    """Read the labels back, since a person may have corrected some, and write what follows from them."""
    folder.drop_deleted_frames(manifest)
    dataset = open_dataset(folder.path, unlabelled="skip")
    reading = dataset.read(dataset.source.samples)
    raise_fatal(reading.problems)
    records, doubts = list(reading.records.values()), folder.doubts()
    folder.write_splits(manifest, {record.id for record in records if record.wanted.any()})
    write_review_files(folder.path, records, dataset.classes, doubts, Path(manifest.teacher).name)
    if corrected := len(records) - len(doubts):
        notes.add(f"Kept as a person left them: {counted(corrected, 'label file')}.")
    facts = manifest.teacher, manifest.classes, manifest.passed
    return LabelResult(folder.path, *facts, by_doubt(records, doubts), corrected, manifest.problems, notes)


def label(
    sources: StrPath | Iterable[StrPath],
    *,
    teacher: StrPath = "coco",
    classes: ClassSpecs | None = None,
    frames: int = FRAMES,
    out: StrPath | None = None,
    tile: bool | None = None,
    config: StrPath | None = None,
    device: str | None = None,
    backend: str | None = None,
    threads: int | None = None,
    notify: Notify | None = None,
) -> LabelResult:
    """Pick varied frames, and write them with a teacher's boxes as a data set in VOC's layout.

    The same call again goes on after a kill, and never replaces a label file. `config`, `device`, `backend`
    and `threads` are those of the teacher's `Detector`.

    Args:
        sources: one or more videos, images, folders or patterns.
        teacher: any model: `coco`, a `*_coco` config, makers' weights, a checkpoint or an export.
        classes: the teacher's classes to label, as `"person"`, or renamed and merged, as `"Car=car,truck"`.
            The default is all of them.
        frames: the most frames to pick.
        out: the data set's folder; by default one under `work_dirs/`, new unless the job is the same.
        tile: whether small objects are also sought in tiles. By default a few frames show if that pays.
    """
    notes, count = Notes(notify), as_count("frames", frames)
    manifest, problems = LabelledFolder(Path(out)).manifest() if out else None, Notes(notes.add)
    files = _files(listed(sources), [Path(out)] if out else earlier_outputs(_DEFAULT_OUT), problems)
    open_teacher = partial(Detector, teacher, device, config=config, backend=backend, threads=threads)
    detector = open_teacher(notify=notes.add)
    choice = parse_classes(detector.card.classes if classes is None else classes, detector.card.classes)
    name = str(teacher if is_ready_name(Path(teacher)) else Path(teacher).resolve())
    sizes, workers = {str(file): file.stat().st_size for file in files}, detector.backend.threads
    differences = partial(
        Manifest.differences, teacher=name, classes=choice, sources=sizes, frames=count, tile=tile
    )
    folder = LabelledFolder(Path(out)) if out else _default_folder(differences)
    if (manifest := manifest or folder.manifest()) and (other := differences(manifest)):
        raise UserError(
            f"{folder.path} holds labels that differ in their {' and '.join(other)}, and labels are never "
            "replaced. Give a new folder."
        )
    model = Teacher(detector, lambda size: open_teacher(size=size), manifest.classes if manifest else choice)
    if manifest is None:
        picker = _pick(files, model, count, workers, problems)
        if not (picked := picker.picked()):
            raise UserError("\n".join(problems[:10]))
        tiled = model.tiles_pay(picker.samples) if tile is None else tile
        repeats = f"; {picker.duplicates:,} were near-duplicates" if picker.duplicates else ""
        notes.add(f"Picked {len(picked):,} of {counted(picker.passed, 'frame')}{repeats}.")
        notes.add(["Small objects are also sought in tiles."] if tiled else [])
        named = dict(zip(frame_names(picked), picked, strict=True))
        manifest = Manifest(name, choice, sizes, count, tiled, picker.passed, named, list(problems))
        manifest.save(folder.manifest_file)
    failures = _label_the_rest(folder, manifest, model, workers, notes)
    result = _finish(
        folder, replace(manifest, problems=list(dict.fromkeys(manifest.problems + failures))), notes
    )
    if unseen := [each for each in (choice if classes else ()) if not result.boxes[each]]:
        notes.add(f"The teacher is sure of no {' and no '.join(unseen)} in these frames.")
    return result
