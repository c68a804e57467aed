import pytest

from mao_yolo.data.synthetic import write_scenes


@pytest.fixture(scope="session")
def scenes(tmp_path_factory):
    root = tmp_path_factory.mktemp("scenes")
    write_scenes(root, {"train": 12, "val": 5}, (192, 96))
    return root


@pytest.fixture(scope="session")
def small(scenes):
    """Flags for a run of a few seconds."""
    flags = "--size 128x64 --batch-size 4 --device cpu --no-report --cfg-options model.widen_factor=0.0625"
    return ["--data", str(scenes), *flags.split()]


@pytest.fixture(scope="session")
def learnt_run(scenes, tmp_path_factory):
    """A model that has learnt its twelve training images, on which it is also scored."""
    from mao_yolo.engine.config import find_config
    from mao_yolo.engine.train import train

    folder = tmp_path_factory.mktemp("run")
    overrides = {
        "data.root": str(scenes),
        "data.val_split": "train",
        "work_dir": str(folder),
        "size": (128, 64),
        "train_cfg": dict(max_epochs=60, val_interval=30),
        "train_dataloader.batch_size": 3,
        "augment": dict(_delete_=True),
        "model.widen_factor": 0.125,
        "visualizer.vis_backends": [dict(type="TensorboardVisBackend")],
    }
    return folder, train(find_config("xcl_yolo_n_demo"), overrides)
