"""Each architecture learns a few real images by heart, which it cannot unless its boxes map back."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[2] / "tools"
IMAGES = ("000822", "000836", "000925", "001595")  # the second is upright, so the canvas pads its sides
COPIES = 40  # an epoch ends with a checkpoint, so there are few epochs, and long ones


@pytest.fixture(scope="module")
def few_images(real_data, tmp_path_factory):
    source, root = real_data / "voc/VOCdevkit/VOC2007", tmp_path_factory.mktemp("few")
    splits = {"trainval": range(1, COPIES + 1), "test": [0]}
    for folder in ("Annotations", "JPEGImages", "ImageSets/Main"):
        (root / folder).mkdir(parents=True)
    for split, copies in splits.items():
        names = {f"{image}_{copy}": image for image in IMAGES for copy in copies}
        (root / f"ImageSets/Main/{split}.txt").write_text("\n".join(names))
        for name, image in names.items():
            labels = (source / f"Annotations/{image}.xml").read_text()
            (root / f"Annotations/{name}.xml").write_text(labels.replace(f"{image}.jpg", f"{name}.jpg"))
            (root / f"JPEGImages/{name}.jpg").symlink_to(source / f"JPEGImages/{image}.jpg")
    return root


def tool(name, *words, cwd):
    done = subprocess.run(
        [sys.executable, TOOLS / name, *map(str, words), "--json"], cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("ssd300", "model.widen_factor=0.125 optim_wrapper.optimizer.lr=0.001"),
        ("yolov3", "model.widen_factor=0.125"),
        ("yolov4", "model.widen_factor=0.125"),
        ("yolov5_n", ""),
        ("yolov5_s", ""),
        ("yolov5_l", "model.widen_factor=0.125"),
        ("yolov6_s", "model.widen_factor=0.125 model.train_cfg.initial_epoch=2"),
        ("yolov8_s", "model.widen_factor=0.125"),
    ],
)
def test_overfits(name, options, few_images, tmp_path):
    config = tmp_path / "overfit.py"
    config.write_text(
        f"_base_ = {str(TOOLS.parent / f'configs/baselines/{name}_voc.py')!r}\n"
        "optim_wrapper = dict(_delete_=True, optimizer=dict(type='AdamW', lr=0.004, weight_decay=0))\n"
        "default_hooks = dict(param_scheduler=dict(decay='cosine'))\n"
        "train_cfg = dict(val_interval=100)\n"
        "augment = dict(_delete_=True)\n"
        "data = dict(val_split='trainval')\n"
    )
    run = "--size 128x96 --epochs 6 --batch-size 4 --pretrained none --device cpu --work-dir run"
    flags = run.split()
    if options:
        flags += ["--cfg-options", *options.split()]
    tool("train.py", config, "--data", few_images, *flags, cwd=tmp_path)
    scores = tool("test.py", "run/last.pth", "--data", few_images, "--split=trainval", cwd=tmp_path)
    print(f"{name}: mAP50 {scores['mAP50']:.3f}")
    assert scores["mAP50"] >= 0.9
