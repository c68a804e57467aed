"""What training does without being asked, where the wrong default would give a wrong number."""

import json
import shutil

import cv2
import numpy as np
import pytest
import torch
from mmengine.registry import DATASETS
from mmengine.runner import Runner

from baselines.building import RIVALS, batch, narrow, total_loss
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.data.synthetic import write_scenes
from mao_yolo.engine import distributed, hardware
from mao_yolo.engine.hooks import HistoryHook
from mao_yolo.engine.loaders import Draw
from mao_yolo.engine.resolve import resolve

TINY = dict(
    size=(128, 64), epochs=1, pretrained="none", report=False, cfg_options={"model.widen_factor": 0.0625}
)


def test_the_best_epoch_has_the_highest_coco_map_and_is_the_later_of_equals():
    history = HistoryHook()
    scores = [(0.9, 0.4), (0.8, 0.6), (0.7, 0.6), (0.7, 0.5)]
    history.epochs = [
        {"epoch": i, "mAP50": loose, "mAP": tight} for i, (loose, tight) in enumerate(scores, 1)
    ]
    assert history.best["epoch"] == 3


def test_training_reports_the_map_that_test_does(scenes, learnt_run, tmp_path):
    options = {"model.widen_factor": 0.125, "data.val_split": "train", "augment": dict(_delete_=True)}
    options["optim_wrapper.optimizer.lr"] = 2e-5
    settings = TINY | dict(epochs=2, batch_size=3, pretrained=learnt_run[0] / "last.pth", cfg_options=options)
    run = api.train("xcl_yolo_n_demo", data=scenes, work_dir=tmp_path, **settings)
    tested = api.test(run.checkpoint, split="train", protocol="coco", backend="torch")
    assert run.map == pytest.approx(tested.map, abs=1e-3) and 0.02 < run.map < run.map50
    assert json.loads((tmp_path / "history.json").read_text())["epochs"][-1]["mAP"] == run.map


def test_a_model_knows_its_training_images_also_from_the_run_before(scenes, tmp_path):
    first = api.train("yolov5_n", data=scenes, work_dir=tmp_path / "first", **TINY)
    write_scenes(other := tmp_path / "other", {"train": 4, "val": 4}, (160, 96))
    for kind, suffix in (("image_2", "jpg"), ("label_2", "txt")):
        shutil.copy(
            scenes / f"training/{kind}/synthetic_train_0005.{suffix}",
            other / f"training/{kind}/synthetic_val_0001.{suffix}",
        )
    second = api.train(
        "yolov5_n", data=other, work_dir=tmp_path / "second", **TINY | dict(pretrained=first.checkpoint)
    )
    for scored in (second.scored, api.test(second.checkpoint, backend="torch").scored):
        assert (scored.trained_on, len(scored.split)) == (("synthetic_val_0001",), 3)


def test_validation_has_room_for_every_object_of_a_crowded_image(tmp_path):
    rng, rows = (
        np.random.default_rng(0),
        "".join(f"0 {x / 26} {y / 21} 0.03 0.04\n" for x in range(1, 26) for y in range(1, 21)),
    )
    for split in ("train", "val"):
        for folder in ("images", "labels"):
            (tmp_path / folder / split).mkdir(parents=True)
        cv2.imwrite(str(tmp_path / f"images/{split}/a.png"), rng.integers(0, 256, (256, 256, 3), np.uint8))
        (tmp_path / f"labels/{split}/a.txt").write_text(rows)
    options = {"data.root": tmp_path, "work_dir": tmp_path / "run", "size": (256, 256), "pretrained": "none"}
    runner = Runner.from_cfg(resolve("yolov5_n", options | TINY["cfg_options"]).cfg)
    runner.val()
    assert len(runner.val_evaluator.metrics[0].detections[0]) > 500


@pytest.mark.parametrize(("choice", "images"), [(None, 4), ("background", 12)])
def test_a_mostly_unlabelled_folder_trains_on_its_labelled_images(scenes, cli, tmp_path, choice, images):
    api.convert(scenes, to="yolo", out=tmp_path / "data")
    for file in sorted((tmp_path / "data").rglob("synthetic_train*.txt"))[4:]:
        file.unlink()
    for listing in ("train.txt", "val.txt", "data.yaml"):
        (tmp_path / "data" / listing).unlink()
    flags = ["--unlabelled", choice] if choice else []
    options = (
        "--pretrained=none",
        "--epochs=1",
        "--size=64",
        "--no-report",
        "--cfg-options",
        "model.widen_factor=0.0625",
    )
    cli("train", "yolov5_n", "--data", tmp_path / "data", "--work-dir", tmp_path / "run", *flags, *options)
    cfg = resolve(tmp_path / "run/config.py")
    everything = [
        a for name in cfg.data.dataset.split_names for a in cfg.data.dataset.split(name).annotations
    ]
    assert len({each.image for each in everything if "train" in each.image.name}) == images


@pytest.mark.parametrize(("name", "regions"), [("yolov5_n", [[20, 10, 60, 30]]), ("yolov5_n_kitti", [])])
def test_dont_care_is_an_ignore_region_except_for_the_papers(scenes, tmp_path, name, regions):
    data = shutil.copytree(scenes, tmp_path / "data")
    with (data / "training/label_2/synthetic_train_0000.txt").open("a") as file:
        file.write("DontCare -1 -1 -10 20 10 60 30 -1 -1 -1 -1000 -1000 -1000 -10\n")
        file.write("Tram 0 0 0 100 10 160 30 1 1 1 0 0 0 0\n")
    cfg = resolve(name, {"data.root": data, "size": (192, 96), "augment": dict(_delete_=True)}).cfg
    found = DATASETS.build(cfg.train_dataloader.dataset)[Draw.of(0, 0, 0)]
    np.testing.assert_allclose(found["ignored"], np.reshape(regions, (-1, 4)), atol=1e-3)
    assert set(found["objects"][:, 0]) <= {0, 1}


@pytest.mark.parametrize("name", ["yolov5_n_kitti", "xcl_yolo_n_kitti", *RIVALS])
def test_an_ignore_region_gives_no_loss_and_spares_the_objects_in_it(name):
    model, whole = narrow(name).eval(), torch.tensor([[0.0, 0, 128, 96]] * 2)
    model.bbox_head.train()

    def loss(objects, ignored):
        data = batch(objects) | ({"ignored": whole, "ignored_counts": [1, 1]} if ignored else {})
        return total_loss(model, data).item()

    if name != "ssd300_kitti":  # it mines its negatives in proportion to the positives
        assert loss([], ignored=True) < 1e-4 * loss([], ignored=False)
    car = [[1, 40, 30, 60, 50]]
    assert 0.01 < loss(car, ignored=True) <= loss(car, ignored=False)
    assert not any(layer._forward_hooks for layer in model.modules())


def test_only_the_cells_of_an_ignore_region_lose_their_gradient():
    model = narrow("yolov5_n_kitti")
    finest, gradients = model.bbox_head.head_module.convs_pred[0], []
    finest.register_full_backward_hook(lambda layer, inputs, outputs: gradients.append(inputs[0]))
    regions = {"ignored": torch.tensor([[17.0, 9, 63, 31]]), "ignored_counts": [1, 0]}
    total_loss(model, batch([[0, 49, 9, 55, 15]]) | regions).backward()
    expected = torch.ones(2, 12, 16, dtype=torch.bool)
    expected[0, 1:4, 2:8] = False
    expected[0, 0:3, 5:8] = True  # the object's cell and its neighbours
    assert torch.equal(gradients[0].any(1), expected)


@pytest.mark.parametrize(("pretrained", "rate", "head"), [("coco", 2e-4, 40), ("none", 2e-3, 4)])
def test_the_recipe_for_own_data_suits_its_amount_and_the_start(scenes, pretrained, rate, head):
    cfg = resolve("xcl_yolo_n", {"data.root": scenes, "pretrained": pretrained}).cfg
    assert (cfg.optim_wrapper.optimizer.lr, cfg.optim_wrapper.head_lr_factor, cfg.size) == (
        rate,
        head,
        (640, 320),
    )
    assert cfg.train_cfg.max_epochs == 100


def test_a_folders_name_does_not_choose_the_recipe(scenes, tmp_path):
    (tmp_path / "VOCdevkit").symlink_to(scenes)
    run = api.train("yolov5_n", data=tmp_path / "VOCdevkit", work_dir=tmp_path / "run", **TINY)
    assert "exp_avg" in next(iter(torch.load(run.checkpoint)["optimizer"]["state"].values()))


@pytest.fixture
def gpu(monkeypatch):
    """torch lists one card, on which no kernel runs."""
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    real = torch.ones

    def ones(*shape, device=None, **options):
        if str(device).startswith("cuda"):
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nmore")
        return real(*shape, device=device, **options)

    monkeypatch.setattr(torch, "ones", ones)
    for name in ("default_device", "_gpu_fault"):  # without what they remember
        monkeypatch.setattr(hardware, name, getattr(hardware, name).__wrapped__)


def test_a_gpu_that_cannot_run_this_torch_is_passed_over_with_a_message(gpu, caplog):
    assert hardware.pick_device(None) == torch.device("cpu")
    assert "no kernel image" in caplog.text
    with pytest.raises(UserError, match="cuda:0 cannot run this build"):
        hardware.pick_device("cuda")


@pytest.mark.parametrize(
    ("card", "capability", "expected"),
    [
        ("NVIDIA A100", (8, 0), "bfloat16"),
        ("Tesla T4", (7, 5), "float16"),
        ("GeForce GTX 1660 Ti", (7, 5), "float32"),
    ],
)
def test_the_precision_suits_the_chosen_card(monkeypatch, card, capability, expected):
    monkeypatch.setattr(torch.cuda, "get_device_name", {torch.device("cuda:1"): card}.get)
    monkeypatch.setattr(torch.cuda, "get_device_capability", {torch.device("cuda:1"): capability}.get)
    assert hardware.pick_precision("auto", torch.device("cuda:1")) == expected


def test_an_error_does_not_wait_for_the_other_processes(monkeypatch):
    left = []
    monkeypatch.setattr(distributed, "join", lambda *_: torch.device("cpu"))
    monkeypatch.setattr(torch.distributed, "destroy_process_group", lambda: left.append(1))
    with pytest.raises(KeyError), distributed.launched("pytorch", None):
        raise KeyError
    assert not left
    with distributed.launched("pytorch", None):
        pass
    assert left


def test_two_slurm_jobs_on_one_node_meet_at_different_ports(monkeypatch):
    def port(job):
        task = dict(SLURM_PROCID="0", SLURM_NTASKS="1", SLURM_LOCALID="0", MASTER_ADDR="127.0.0.1")
        monkeypatch.setattr(distributed.os, "environ", variables := task | {"SLURM_JOB_ID": job})
        distributed._adopt_slurm_variables()
        return variables["MASTER_PORT"]

    assert port("7") == port("7") != port("8")


def test_freezing_in_custom_hooks_is_known_to_distributed_training(scenes):
    hooks = [dict(type="FreezeBackboneHook", share=0.5)]
    assert resolve("yolov5_n_kitti", {"data.root": scenes, "custom_hooks": hooks}).cfg.find_unused_parameters


@pytest.mark.parametrize(("epochs", "momentum"), [(10, 8 / 30), (300, 0.01)])
def test_the_average_of_a_short_run_forgets_the_starting_weights(scenes, epochs, momentum):
    flags = {"data.root": scenes, "train_dataloader.batch_size": 4, "train_cfg.max_epochs": epochs}
    assert resolve("yolov5_n", flags).cfg.default_hooks.ema.momentum == pytest.approx(momentum)


def test_validating_on_nothing_but_copies_is_refused(scenes, tmp_path):
    data = shutil.copytree(scenes, tmp_path / "data")
    for image in data.glob("training/image_2/*val*"):
        for folder, suffix in (("image_2", ".jpg"), ("label_2", ".txt")):
            copy = data / "training" / folder / (image.stem + suffix)
            shutil.copy(copy.with_name(copy.name.replace("val", "train")), copy)
    with pytest.raises(UserError, match=r"data\.val_split=train"):
        resolve("yolov5_n", {"data.root": data})
