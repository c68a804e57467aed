import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch

TOOLS = Path(__file__).parents[2] / "tools"

# Starts a job's tasks on this machine, with the variables that Slurm gives them.
SRUN = """#!/usr/bin/env bash
while [[ $1 == --* ]]; do [[ $1 == --ntasks=* ]] && tasks=${1#*=}; shift; done
for ((rank = 0; rank < tasks; rank++)); do
    SLURM_PROCID=$rank SLURM_LOCALID=$rank SLURM_NTASKS=$tasks SLURM_NODELIST=here "$@" &
    jobs+=($!)
done
for job in "${jobs[@]}"; do wait "$job" || exit; done
"""


def script(name, *words, **variables):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    env = os.environ | {
        "PYTHON": sys.executable,
        "MASTER_PORT": port,
        "GLOO_SOCKET_IFNAME": "lo",
    }
    command = ["bash", TOOLS / name, *map(str, words), "--json"]
    return json.loads(
        subprocess.check_output(command, env=env | {"OMP_NUM_THREADS": "1"} | variables, timeout=600)
    )


@pytest.fixture(scope="module")
def trained(scenes, learnt_run, tmp_path_factory):
    """By two processes, across an unfreezing, and validated on five images, which two cannot share evenly."""
    folder = tmp_path_factory.mktemp("distributed")
    flags = [
        "--data",
        str(scenes),
        "--size=128x64",
        "--device=cpu",
        "--cfg-options",
        "model.widen_factor=0.125",
        "optim_wrapper.optimizer.lr=0.00002",
    ]
    flags += [
        "--pretrained",
        learnt_run[0] / "last.pth",
        "--epochs=3",
        "--batch-size=3",
        "--work-dir",
        folder / "run",
    ]
    freezing = (
        "--cfg-options",
        "default_hooks.freeze.type=FreezeBackboneHook",
        "default_hooks.freeze.share=0.34",
    )
    return folder / "run", script("dist_train.sh", "xcl_yolo_n_demo", 2, *flags, *freezing)


def test_two_processes_train_on_each_image_once_and_score_as_one_does(trained, cli):
    folder, result = trained
    assert [row["images"] for row in json.loads((folder / "history.json").read_text())["epochs"]] == [12] * 3
    assert torch.load(folder / "last.pth")["training"]["identity"]["the number of processes"] == 2
    alone = cli("test", folder / "last.pth", "--device=cpu", "--backend=torch")
    assert alone["mAP50"] > 0.05
    assert result["per_class"] == pytest.approx(alone["per_class"], abs=1e-4)


@pytest.mark.parametrize("launcher", ["torchrun", "slurm"])
def test_two_processes_test_as_one_does(launcher, trained, tmp_path):
    folder, result = trained
    model, flags = (folder / "config.py", folder / "last.pth"), ("--device=cpu", "--backend=torch")
    if launcher == "torchrun":
        shared = script("dist_test.sh", *model, 2, *flags)
    else:
        for name, text in {"srun": SRUN, "scontrol": "#!/bin/sh\necho 127.0.0.1\n"}.items():
            (tmp_path / name).write_text(text)
            (tmp_path / name).chmod(0o755)
        shared = script(
            "slurm_test.sh", "cpu", "job", *model, *flags, GPUS="2", PATH=f"{tmp_path}:{os.environ['PATH']}"
        )
    assert shared["per_class"] == pytest.approx(result["per_class"], abs=1e-4)
