import json
import subprocess
import sys

import pytest

from mao_yolo.engine.config import CONFIGS


@pytest.mark.parametrize(
    ("name", "flags", "parameters", "gflops"),
    [
        ("yolov5_n_kitti", "", 1_766_623, None),
        ("yolov5_s_kitti", "", 7_025_023, None),
        ("yolov5_l_kitti", "", 46_143_679, None),
        ("yolov5_s_voc", "", 7_073_569, 15.9),
        ("yolov6_s_kitti", "", 18_833_810, None),
        ("yolov8_s_kitti", "", 11_136_358, None),
        ("yolov3_voc", "", 61_626_049, 65.4),
        ("yolov4_kitti", "--size 416", 63_943_071, 59.5),
        ("ssd300_voc", "", 26_285_486, 62.7),
        ("ssd300_kitti", "", 23_879_570, None),
        ("mao_yolov5_s_voc", "", 7_679_013, 42.0),
        ("xcl_yolo_s_kitti", "", 7_703_195, None),
        ("xcl_ablation_x_kitti", "--size 640", 7_686_164, 26.8),
        ("xcl_ablation_x_official_kitti", "--size 640", 7_169_108, 18.5),
        ("xcl_ablation_x_branch_kitti", "--size 640", 7_057_620, 17.1),
    ],
)
def test_counts_equal_those_of_layer_by_layer_arithmetic(cli, name, flags, parameters, gflops):
    found = cli("info", name, *flags.split())
    assert found["parameters"] == parameters
    assert gflops is None or found["gflops"] == pytest.approx(gflops, abs=0.06)


def test_the_tool_gives_yolov5s_its_well_known_figures_from_any_directory(tmp_path):
    tool, config = CONFIGS.parent / "tools/analysis_tools/get_flops.py", CONFIGS / "baselines/yolov5_s_voc.py"
    words = [sys.executable, tool, config, "--json", "--cfg-options", "model.num_classes=80"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True)
    found = json.loads(done.stdout)
    assert (found["parameters"], found["strides"]) == (7_235_389, [8, 16, 32])
    assert found["multiply_adds"] / 1e9 == pytest.approx(8.2, abs=0.05)
    assert found["gflops"] == pytest.approx(16.5, abs=0.1)
    assert found["fp16_bytes"] == 2 * (7_235_389 + 2 * 9_504)  # a mean and a variance for each norm's channel
    assert "GMACs" in done.stderr and "GFLOPs" in done.stderr


@pytest.mark.parametrize(("option", "classes"), [("data.preset=kitti3", 3), ("data.preset=None", 20)])
def test_the_classes_follow_a_changed_preset(cli, option, classes):
    assert cli("info", "yolov5_n_voc", "--cfg-options", option)["classes"] == classes


def test_a_stock_config_has_its_published_size(cli):
    found = cli("info", "mmyolo::rtmdet/rtmdet_tiny_syncbn_fast_8xb32-300e_coco.py")
    assert (found["classes"], found["size"], found["strides"]) == (80, [640, 640], [8, 16, 32])
    assert found["multiply_adds"] / 1e9 == pytest.approx(8.1, abs=0.1)  # MMYOLO's README, as FLOPs


def test_a_canvas_that_follows_the_data_is_called_an_example(cli):
    found = cli("info", "focus_n_kitti")
    assert found["size"] == [480, 128] and "480x128 is only an example" in found["notes"][0]
    fixed = cli("info", "focus_n_kitti", "--size", "640x192")
    assert (fixed["size"], fixed["notes"]) == ([640, 192], [])


def test_several_configs_give_a_row_each(cli):
    results = cli("info", "mao_yolov5_n_voc", "xcl_yolo_n_kitti", "--size", "100x60")["results"]
    assert [(row["classes"], row["size"], row["strides"]) for row in results] == [
        (20, [128, 64], [4, 8, 16]),
        (2, [128, 64], [4, 8, 16, 32]),
    ]


@pytest.mark.parametrize(
    ("name", "option", "message"),
    [
        ("yolov5_n_voc", "data.preset=kiti", "Did you mean kitti"),
        ("yolov5_n_voc", "model.num_classes=0", "above 0"),
        ("ssd300_voc", "model.deepen_factor=0.33", "deepen_factor must be 1"),
    ],
)
def test_a_wrong_option_is_named(cli_error, name, option, message):
    assert message in cli_error("info", name, "--cfg-options", option)
