"""The whole job, offline: train, test, time and draw."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mao_yolo.api.benchmarking import benchmark
from mao_yolo.api.testing import TestResult, test
from mao_yolo.api.training import TrainResult, train
from mao_yolo.core.boxes import Size
from mao_yolo.core.files import StrPath
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.engine.run_folder import RunFolder

_SCENES = {"train": 320, "val": 32, "test": 48}
_EPOCHS_ON_OWN_DATA = 10


@dataclass(frozen=True)
class DemoResult:
    trained: TrainResult
    tested: TestResult
    fps: float
    drawn: Path
    """The folder of test images with their detections."""
    synthetic: bool
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        training = {key: self.trained.metrics[key] for key in ("seconds", "images_per_second", "work_dir")}
        return self.tested.to_json() | training | {"synthetic": self.synthetic, "fps": self.fps}


def demo(
    *,
    data: StrPath | None = None,
    work_dir: StrPath | None = None,
    epochs: int | None = None,
    size: Size | int | None = None,
    pretrained: StrPath | None = None,
    device: str | None = None,
    notify: Notify | None = None,
) -> DemoResult:
    """Train XCL-YOLO-n, test it, time it and draw what it finds, all in `work_dir`.

    Without `data` it generates synthetic road scenes, and without `pretrained` it starts from random weights.
    The arguments are `train`'s.
    """
    folder, notes = (
        RunFolder.choose(Path(work_dir) if work_dir else None, "demo", resume=False).path,
        Notes(notify),
    )
    if not data:
        notes.add(
            f"Generating {sum(_SCENES.values())} synthetic road scenes in {folder / 'synthetic_scenes'}."
        )
        write_scenes(folder / "synthetic_scenes", _SCENES)
    # Generated scenes are learnt from nothing in a minute; real ones need the usual recipe and more pixels.
    trained = train(
        "xcl_yolo_n" if data else "xcl_yolo_n_demo",
        data=data or folder / "synthetic_scenes",
        work_dir=folder,
        size=size,
        epochs=epochs or (_EPOCHS_ON_OWN_DATA if data else None),
        pretrained=pretrained or "none",
        device=device,
        notify=notes.add,
    )
    assert trained and trained.best_checkpoint
    model, drawn = trained.best_checkpoint, folder / "detections"
    tested = test(model, show_dir=drawn, out=folder / "test", device=device, notify=notes.add)
    timed = benchmark(model, device=device)
    return DemoResult(trained, tested, timed.to_json()["results"][0]["fps"], drawn, not data, [*notes])
