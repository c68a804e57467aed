import pytest

from mao_yolo.core.images import read_image


def test_the_demo_runs_every_step_on_a_given_folder(scenes, cli, tmp_path):
    result = cli(
        "demo", "--data", scenes, "--work-dir", tmp_path, "--epochs=1", "--size=64x32", "--device=cpu"
    )
    assert (result["synthetic"], result["images"], list(result["per_class"])) == (False, 5, ["Person", "Car"])
    assert [read_image(path).shape for path in (tmp_path / "detections").glob("*.jpg")] == [(96, 192, 3)] * 5


@pytest.mark.slow
def test_the_demo_learns_its_synthetic_scenes(cli, tmp_path):
    assert cli("demo", "--work-dir", tmp_path)["mAP50"] > 0.7
