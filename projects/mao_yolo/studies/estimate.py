"""How long a run will take, from a few of its steps."""

import copy
import time

import torch
from mmengine import Config
from mmengine.registry import FUNCTIONS

from mao_yolo.engine import hardware, stock
from mao_yolo.engine.config import build_model, is_stock
from mao_yolo.engine.samples import training_set

_MOST_CPU_PIXELS = 2**19
_VALIDATION = 1.1


def estimate_seconds(cfg: Config, device_name: str | None) -> float:
    """Return the time of a resolved config's whole schedule, with the device to itself.

    A CPU is timed on a part of a batch.
    """
    device, (width, height) = (
        hardware.pick_device(device_name),
        stock.nominal_size(cfg) if is_stock(cfg) else cfg.size,
    )
    hardware.tune_process(device, 0)
    precision = getattr(torch, hardware.pick_precision(cfg.precision or "float32", device))
    count = cfg.train_dataloader.batch_size
    if device.type == "cpu":
        count = min(count, max(_MOST_CPU_PIXELS // (width * height), 2))
    model, dataset = build_model(cfg).to(device), training_set(cfg)
    settings = dict(cfg.train_dataloader.get("collate_fn", {"type": "pseudo_collate"}))
    collate = FUNCTIONS.get(settings.pop("type"))
    samples = [dataset[index % len(dataset)] for index in range(count)]

    times: list[float] = []
    while len(times) < 2 or (sum(times) < 1 and len(times) < 5):
        batch, start = collate(copy.deepcopy(samples), **settings), time.perf_counter()
        with torch.autocast(device.type, precision, enabled=precision != torch.float32):
            loss, _ = model.parse_losses(model(**model.data_preprocessor(batch, True), mode="loss"))
        loss.backward()
        loss.item()  # waits for a GPU
        times.append(time.perf_counter() - start)
    return min(times) / count * len(dataset) * cfg.train_cfg.max_epochs * _VALIDATION
