"""Joining the other processes of a run.

mmengine's `init_dist` always selects a GPU, so it cannot start processes on CPUs.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import distributed

from mao_yolo.core.errors import UserError, unknown
from mao_yolo.engine.hardware import pick_device

_STARTED_BY = {"pytorch": ("RANK", "torchrun"), "slurm": ("SLURM_PROCID", "srun")}


def _adopt_slurm_variables() -> None:
    env = os.environ
    env.update(RANK=env["SLURM_PROCID"], WORLD_SIZE=env["SLURM_NTASKS"], LOCAL_RANK=env["SLURM_LOCALID"])
    # Jobs that share a node need different ports, and every process of a job must choose the same.
    env.setdefault("MASTER_PORT", str(20_000 + int(env.get("SLURM_JOB_ID", 0)) % 10_000))
    if "MASTER_ADDR" not in env:
        hosts = subprocess.check_output(["scontrol", "show", "hostnames", env["SLURM_NODELIST"]], text=True)
        env["MASTER_ADDR"] = hosts.split()[0]


def join(launcher: str, device_name: str | None) -> torch.device:
    """Join the processes of `launcher` (`none`, `pytorch` or `slurm`), and return this one's device."""
    if launcher == "none":
        if int(os.environ.get("WORLD_SIZE", 1)) > 1:
            raise UserError("This is one of several processes: add --launcher pytorch.")
        return pick_device(device_name)
    if launcher not in _STARTED_BY:
        raise unknown("launcher", launcher, ["none", *_STARTED_BY])
    variable, program = _STARTED_BY[launcher]
    if variable not in os.environ:
        raise UserError(f"--launcher {launcher} is for processes started by {program}.")
    if launcher == "slurm":
        _adopt_slurm_variables()
    device = pick_device(device_name)
    if device.type == "cuda":
        torch.cuda.set_device(device)
    if not distributed.is_initialized():
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    return device


@contextmanager
def launched(launcher: str, device_name: str | None) -> Iterator[torch.device]:
    """`join` for the length of a block.

    After an error the group is left as it is. Leaving it would wait for the other processes, which may be
    waiting for this one, and the error would never be printed.
    """
    yield join(launcher, device_name)
    if launcher != "none":
        distributed.destroy_process_group()
