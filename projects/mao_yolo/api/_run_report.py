"""Gathers what the report of a finished training run shows, and writes it."""

from pathlib import Path
from typing import Any

from mao_yolo.core.card import ModelCard
from mao_yolo.core.files import atomic_write
from mao_yolo.engine.config import read_config
from mao_yolo.engine.run_folder import RunFolder
from mao_yolo.evaluation import ScoredSplit
from mao_yolo.reports.run import run_page
from mao_yolo.runtime.detector import Detector
from mao_yolo.studies.results import read_run, time_on_split

_TIMING_SECONDS = 0.3
_PLOTS = {"Precision and recall": "pr_curves.png", "Training": "curves.png"}


def _facts(folder: RunFolder, card: ModelCard, run: dict[str, Any], speed: dict[str, Any]) -> dict[str, str]:
    """Files go by their names alone, so that the report can be shared."""
    cfg = read_config(folder.config)
    optimizer, weights = cfg.optim_wrapper.optimizer, cfg.get("load_from") or cfg.get("pretrained")
    loaded = ", ".join(f"{share:.0%} of the {part}" for part, share in run["pretrained"].items())
    without = "random weights" if cfg.get("pretrained") else "the config's own start"
    return {
        "Data": Path(str(card.data.root)).name,
        "Trained on": "split {train_split}, {train_images:,} images".format(**run),
        "Schedule": "{epochs} epochs at {canvas[0]}x{canvas[1]}, {mapping}".format(**run),
        "Settings": f"batches of {cfg.train_dataloader.batch_size}, {optimizer.type} with a learning rate of "
        f"{optimizer.get('lr', 'its own')}, seed {cfg.randomness.seed}; config.py has the rest",
        "Started from": f"{Path(str(weights)).name}: {loaded}" if loaded else without,
        "Timed with": "{backend} on {device}, {dtype}".format(**speed),
        "Machine": run["machine"]["hardware"],
        "Versions": run["machine"]["versions"],
    }


def write_run_report(folder: RunFolder, scored: ScoredSplit, device: str) -> Path:
    """Writes `report.html` into a finished run's folder, and returns its path.

    `scored` is the run's last validation, so the model is only timed. That is done in torch, because
    converting it for another backend takes seconds.
    """
    detector, run = Detector(folder.last, device, config=folder.config, backend="torch"), read_run(folder)
    card = detector.card
    (speed,) = time_on_split([detector], scored.split, _TIMING_SECONDS)
    plots = {
        heading: folder.path / name for heading, name in _PLOTS.items() if (folder.path / name).is_file()
    }
    html = run_page(card.name, scored, run, speed, plots, _facts(folder, card, run, speed))
    with atomic_write(report := folder.path / "report.html") as file:
        file.write(html.encode())
    return report
