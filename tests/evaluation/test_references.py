"""The official tools' figures for the whole of VOC 2007 test and of KITTI's labelled frames."""

import json
import tarfile

import numpy as np
import pytest

from mao_yolo.data import open_dataset
from mao_yolo.evaluation import match
from mao_yolo.evaluation.results import read_results


def unpacked(real_data, name, folder):
    with tarfile.open(real_data / "oracles" / f"{name}.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / name


def test_voc07(real_data, tmp_path):
    folder = unpacked(real_data, "voc07", tmp_path)
    split = open_dataset(folder / "VOCdevkit", labels_only=True).split("test")
    matched = match(split, read_results(folder / "detections", split), "voc07")
    assert matched.scores().map50 == pytest.approx(0.539744, abs=1e-4)

    # The reference takes multiples of 0.1 as its recalls. The rest is the order of equal scores.
    curves = zip(split.classes, (one.curve() for one in matched.verdicts[()]), strict=True)
    theirs = {name: curve.envelope_at(np.arange(11) * 0.1).mean() for name, curve in curves}
    expected = json.loads((folder / "expected_ap.json").read_bytes())["ap_voc07_11pt"]
    assert theirs == pytest.approx(expected, abs=3e-6)


def test_kitti(real_data, tmp_path, cli):
    folder = unpacked(real_data, "kitti", tmp_path)
    result = cli(
        "score",
        "--data",
        folder,
        "--split",
        "oracle",
        "--detections",
        folder / "detections",
        "--protocol",
        "kitti",
    )
    expected = {"easy": 0.468761, "moderate": 0.446229, "hard": 0.442136}
    assert result["per_class"]["Car"] == pytest.approx(expected, abs=1e-6)
    assert result["mAP50"] == result["per_class"]["Car"]["moderate"]
