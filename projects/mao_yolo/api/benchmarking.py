"""Times models, from array to boxes."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mao_yolo.api._models import check_pair
from mao_yolo.api._validation import listed
from mao_yolo.core.arguments import as_number, as_size
from mao_yolo.core.boxes import Size
from mao_yolo.core.errors import UserError
from mao_yolo.core.model_files import model_kind
from mao_yolo.core.notes import Notes, Notify
from mao_yolo.runtime.checkpoints import require_full_install, rounding_notes
from mao_yolo.runtime.detector import Detector
from mao_yolo.runtime.frames import Frame
from mao_yolo.runtime.opening import usable_backends
from mao_yolo.runtime.ready import find_model, is_ready, is_ready_name
from mao_yolo.runtime.sources import FrameReader, find_sources
from mao_yolo.runtime.speed import time_detectors

_MOST_FRAMES, _MOST_SECONDS = 64, 3600


@dataclass(frozen=True)
class Timing:
    """The speed of one model in one backend. Times are medians, for one frame at a time."""

    model: str
    weights: str
    """Either `trained`, or `random` for a config."""
    fps: float
    ms: float
    ms_p10: float
    ms_p90: float
    preprocess_ms: float
    network_ms: float
    postprocess_ms: float
    throughput_fps: float
    """The rate of `Detector.stream`, which overlaps frames."""
    frames: int
    """How many single frames were timed."""
    canvas: Size
    frame: Size
    """The size of the first image that was timed."""
    score_thr: float
    batch: int
    backend: str
    device: str
    dtype: str
    threads: int


@dataclass(frozen=True)
class Benchmark:
    """What `benchmark` measured."""

    results: list[Timing]
    """One for each model and backend, in the order in which they were named."""
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        sizes = ({"canvas": list(row.canvas), "frame": list(row.frame)} for row in self.results)
        return {"results": [vars(row) | own for row, own in zip(self.results, sizes, strict=True)]}


def benchmark(
    models: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    backend: str | Sequence[str] | None = None,
    source: str | os.PathLike[str] | None = None,
    score: float = 0.25,
    seconds: float = 2.0,
    device: str | None = None,
    threads: int | None = None,
    half: bool | None = None,
    size: Size | int | None = None,
    config: str | os.PathLike[str] | None = None,
    cfg_options: Mapping[str, Any] | None = None,
    notify: Notify | None = None,
) -> Benchmark:
    """Time one or more models, which take turns so that a busy moment favours none. Nothing is written.

    The arguments that are not listed here are `Detector`'s.

    Args:
        models: configs, checkpoints, exports and ready models such as `coco`. Any other config than a
            `*_coco` one gets random weights, and needs no data. A list of
            just a config and its checkpoint is one model.
        backend: one or more backends, or `all`. The default is the fastest that is installed.
        source: images or a video to run on. The default is a generated road scene.
        seconds: about how long each measurement takes.
        cfg_options: overrides for the configs among the models, by dotted keys.
    """
    notes, seconds = Notes(notify), as_number("seconds", seconds, _MOST_SECONDS)
    size_wh = None if size is None else as_size("size", size)
    asked: Sequence[str | None] = listed(backend) or [None]
    names = list(map(str, listed(models)))
    frames = _first_frames(source, notes) if source else []
    if _is_pair(names):
        config = config or names[0]

    settings: dict[str, Any] = {"score": score, "threads": threads, "half": half, "notify": notes.add}
    settings |= {"size": size_wh, "config": config}
    labels, detectors = [], []
    for name in _models_to_time(names, cfg_options or {}):
        is_config = _is_config(name)
        with _model_file(name, size_wh, cfg_options or {}, notes) as (path, own):
            for each in usable_backends(model_kind(path), device) if "all" in asked else asked:
                labels.append((name, "random" if is_config else "trained"))
                detectors.append(Detector(path, device, backend=each, **settings | own))
    if any(weights == "random" for _, weights in labels):
        notes.add("A config has random weights, so its post-processing is not that of a trained model.")
    rows = zip(labels, time_detectors(detectors, frames, seconds), strict=True)
    return Benchmark([Timing(*label, **row) for label, row in rows], notes)


def _is_config(name: str) -> bool:
    path = Path(name)
    is_name = not (path.exists() or path.suffix or len(path.parts) > 1)
    return (path.suffix == ".py" or is_name) and not is_ready_name(path)


def _is_pair(names: list[str]) -> bool:
    """Say whether the names are a config and a model of our own, which may have been trained from it."""
    return list(map(_is_config, names)) == [True, False] and not is_ready(Path(names[1]))


def _first_frames(source: str | os.PathLike[str], notes: Notes) -> list[Frame]:
    reader = FrameReader(find_sources([source]))
    if not (frames := list(islice(reader, _MOST_FRAMES))):
        raise reader.no_frames_error()
    notes.add(reader.failures)
    return frames


def _models_to_time(names: list[str], cfg_options: Mapping[str, Any]) -> list[str]:
    """Return the names, but only the checkpoint if they are a config and a checkpoint that fits it."""
    if not names:
        raise UserError("Name at least one config, checkpoint or export.")
    configs = [name for name in names if _is_config(name)]
    if configs:
        require_full_install(f"There is no model {configs[0]}, and a config")
    elif cfg_options:
        raise UserError("--cfg-options changes configs, and none is named.")
    if _is_pair(names) and model_kind(Path(names[1])) == "checkpoint":
        from mao_yolo.engine.config import find_config, load_config

        config = find_config(names[0])
        check_pair(config, load_config(config, cfg_options), Path(names[1]))
        return names[1:]
    return names


@contextmanager
def _model_file(
    name: str, size_wh: Size | None, cfg_options: Mapping[str, Any], notes: Notes
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yield the model's own file, or for a config a temporary checkpoint with random weights.

    With it come the arguments of `Detector` that it needs. Random weights may find boxes without end, so they
    keep the config's cap.
    """
    if not _is_config(name):
        yield find_model(Path(name)), {}
        return

    from mao_yolo.engine.config import find_config
    from mao_yolo.engine.untrained import untrained

    checkpoint = untrained(find_config(name), {**cfg_options, "size": size_wh} if size_wh else cfg_options)
    notes.add(rounding_notes(size_wh, checkpoint.card))
    with TemporaryDirectory() as folder:
        checkpoint.save(path := Path(folder, "untrained.pth"))
        canvas_wh, cap = checkpoint.card.mapping.canvas_wh, checkpoint.card.suppression.max_per_img
        yield path, {"config": None, "size": canvas_wh, "max_boxes": cap}
