"""One run of a study: it trains from wherever it stopped, and stores its detections."""

from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write
from mao_yolo.engine.train import train
from mao_yolo.evaluation.stored import save_detections
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.scoring import score_model
from mao_yolo.runtime.training_images import TrainingImages
from mao_yolo.studies.plan import Run


@dataclass(frozen=True)
class Job:
    title: str
    config: Path
    overrides: dict[str, Any]
    run: Run
    reported: Split
    """It has no image that the run trains on, unless the user asked for the training split."""
    reports_validation: bool
    """Whether the reported images are the whole validation split, which training scores anyway."""

    @property
    def log(self) -> Path:
        return self.run.folder.path.with_suffix(".log")

    def __call__(self, device: str | None = None) -> None:
        """Waits if another study is at the same run, and then finds it finished."""
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with (
            FileLock(self.log.with_suffix(".lock")),
            self.log.open("a", buffering=1, encoding="utf-8", errors="backslashreplace") as log,
            redirect_stdout(log),
            redirect_stderr(log),
        ):
            if not self.run.finished:
                self._finish(device)

    def checkpoint(self, device: str | None = None) -> Any:
        """submitit calls this when Slurm ends the job early, and queues what it returns."""
        from submitit.helpers import DelayedSubmission

        return DelayedSubmission(self, device)

    def _finish(self, device: str | None) -> None:
        folder, detections = self.run.folder, self.run.detections
        if self.run.code.edited:  # the run would be stored as the result of code that it did not use
            raise UserError("Its source code has been edited since the study started.")
        trained = folder.result.is_file()
        if not trained:
            own = {"work_dir": str(folder.path), "randomness.seed": self.run.seed, "device": device}
            train(self.config, self.overrides | own, resume=folder.last.is_file())
        if self.reports_validation and not trained:
            with atomic_write(detections) as file:
                file.write(folder.detections.read_bytes())
        else:
            detector = Detector(folder.last, device, config=folder.config, backend="torch", half=False)
            scored = score_model(detector, self.reported, str(detector.card.data.protocol), TrainingImages())
            save_detections(detections, scored.detections)
