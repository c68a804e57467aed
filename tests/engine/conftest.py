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
