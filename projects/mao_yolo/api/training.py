"""Trains a model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from mmengine import Config

from mao_yolo.api._run_report import write_run_report
from mao_yolo.core.boxes import Size
from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.engine.options import config_overrides, config_to_resume
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.engine.train import run_training
from mao_yolo.evaluation import ScoredSplit


@dataclass(frozen=True)
class TrainResult:
    work_dir: Path
    checkpoint: Path
    """`last.pth`, which the scores are of."""
    best_checkpoint: Path | None
    """`best.pth`, chosen by COCO's mAP on the validation split. It is None if there was no validation."""
    config: Path
    """The resolved config, which MMDetection's functions take along with a checkpoint."""
    report: Path | None
    metrics: dict[str, Any] = field(repr=False)
    """The content of `result.json`."""
    scored: ScoredSplit | None = field(repr=False)
    """The validation split, its detections and their `scores` by class. A stock evaluator gives none."""
    notes: list[str] = field(repr=False)

    @property
    def map50(self) -> float | None:
        return self.metrics.get("mAP50")

    @property
    def map(self) -> float | None:
        """COCO's mAP over ten overlaps, whatever the protocol."""
        return self.metrics.get("mAP")

    def to_json(self) -> dict[str, Any]:
        return self.metrics | {"notes": self.notes}


def train(
    config: StrPath | Config,
    *,
    data: StrPath | None = None,
    images: StrPath | None = None,
    class_map: Mapping[str, str | None] | None = None,
    unlabelled: Literal["skip", "background"] | None = None,
    size: Size | int | Literal["auto"] | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    pretrained: StrPath | None = None,
    seed: int | None = None,
    device: str | None = None,
    amp: bool | None = None,
    work_dir: StrPath | None = None,
    launcher: str | None = None,
    cfg_options: Mapping[str, Any] | None = None,
    resume: bool = False,
    report: bool = True,
    notify: Notify | None = None,
) -> TrainResult | None:
    """Train a model into `work_dir`, and score its last checkpoint on the validation split.

    An argument that is None leaves the config's value. One line of progress is printed for each epoch. In a
    distributed run, only the first process gets a result.

    Args:
        config: a path, a bare name or a loaded config, ours or a stock one. A name without a data set,
            such as `xcl_yolo_n`, has the recipe for your own data.
        data: a labelled folder in any supported layout. The classes come from it.
        images: the images' folder, if it is apart from the labels.
        class_map: renames or merges classes; None as a value drops one.
        unlabelled: what an image without a label file is. By default it is a background only where that is
            plain, and is otherwise left out.
        size: the canvas's width and height. By default it follows the shape of the images in `data`.
        pretrained: a weights file, `coco` for the published ones, or `none`.
        amp: False trains in float32 throughout, and True in 16 bits wherever the hardware has them.
        work_dir: by default a new folder under `work_dirs/`. One that holds a run is refused.
        launcher: `pytorch` or `slurm`, in each of that launcher's processes.
        cfg_options: further overrides by dotted key, such as `{"augment.mosaic": 0}`.
        resume: continues the run in `work_dir`, which remembers its arguments.
        report: whether to write `report.html`.
        notify: gets each note at once, and not only in the result.
    """
    overrides = config_overrides(
        data=data,
        images=images,
        class_map=class_map,
        unlabelled=unlabelled,
        size=size,
        epochs=epochs,
        batch_size=batch_size,
        pretrained=pretrained,
        seed=seed,
        device=device,
        amp=amp,
        work_dir=work_dir,
        launcher=launcher,
        cfg_options=cfg_options,
        resume=resume,
    )
    if resume and not isinstance(config, Config):
        config = config_to_resume(config, work_dir)
    notes = Notes(notify)
    if (run := run_training(config, overrides, resume, notes)) is None:
        return None
    folder, scored = RunFolder(Path(run.result["work_dir"])), run.scored
    page = write_run_report(folder, scored, run.result["device"]) if report and scored else None
    best, all_notes = folder.best if folder.best.exists() else None, [*notes, *run.result.get("notes", ())]
    return TrainResult(folder.path, folder.last, best, folder.config, page, run.result, scored, all_notes)
