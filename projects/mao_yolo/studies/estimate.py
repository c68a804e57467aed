"""How long a run will take, from a few of its steps."""

import time

import torch

from mao_yolo.engine import hardware
from mao_yolo.engine.loaders import collate
from mao_yolo.engine.plan import Plan
from mao_yolo.models import build_detector

_MOST_CPU_PIXELS = 2**19
_VALIDATION = 1.1


def estimate_seconds(plan: Plan, device_name: str | None) -> float:
    """For the whole schedule, with the device to itself. A CPU is timed on a part of a batch."""
    device, (width, height) = hardware.pick_device(device_name), plan.cfg.size
    hardware.tune_process(device, 0)
    precision = getattr(torch, hardware.pick_precision(plan.cfg.precision, device))
    count = plan.cfg.train_dataloader.batch_size
    if device.type == "cpu":
        count = min(count, max(_MOST_CPU_PIXELS // (width * height), 2))
    model, dataset = build_detector(plan.cfg.model).to(device), plan.training_set()
    batch = collate([dataset[0, index % len(dataset)] for index in range(count)])

    times: list[float] = []
    while len(times) < 2 or (sum(times) < 1 and len(times) < 5):
        start = time.perf_counter()
        with torch.autocast(device.type, precision, enabled=precision != torch.float32):
            loss, _ = model.parse_losses(model(**model.data_preprocessor(batch, True), mode="loss"))
        loss.backward()
        loss.item()  # waits for a GPU
        times.append(time.perf_counter() - start)
    return min(times) / count * len(dataset) * plan.cfg.train_cfg.max_epochs * _VALIDATION
