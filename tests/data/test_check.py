import subprocess
import sys

import pytest

from data.folders import SIZE, YOLO_ROW, make, pairs, xml
from mao_yolo.cli import main
from mao_yolo.core.images import read_image


@pytest.fixture
def faulty(tmp_path):
    files = pairs(["fine", "cut", "copy"], "train", "train", xml("car", ("[bold]bus", (1, 1, 80, 40))))
    files |= pairs(["empty"], "train", "train", xml()) | pairs(["broken"], "train", "train", "<annotation>")
    files |= pairs(
        ["odd"], "val", "val", xml("Car", "car", "car", ("car", (5, 5, 5, 9)), ("car", (5, 5, 6, 9)))
    )
    make(tmp_path, files | pairs(["leak"], "val", "val", xml()) | {"val/bare.png": SIZE})
    picture = (tmp_path / "train/fine.png").read_bytes()
    return make(
        tmp_path, {"train/cut.png": picture[:500], "train/copy.png": picture, "val/leak.png": picture}
    )


def test_all_problems_in_one_pass(faulty, cli):
    result = cli("check", faulty, "--size", "50x20")
    assert {
        (problem["file"].rpartition("/")[2], problem["kind"], problem["fatal"])
        for problem in result["problems"]
    } == {
        ("broken.xml", "unreadable-labels", True),
        ("cut.png", "unreadable-image", True),
        ("odd.xml", "class", True),
        ("odd.xml", "no-area", False),
        ("odd.xml", "repeated-box", False),
        ("odd.xml", "too-small", False),
        ("bare.png", "no-label-file", False),
        ("fine.png", "duplicate", False),
        ("leak.png", "duplicate-across-splits", False),
    }
    assert (result["format"], result["images"], result["boxes"], result["usable"]) == ("voc", 7, 10, False)
    assert result["classes"] == {"Car": 1, "[bold]bus": 3, "car": 6}
    assert (result["splits"], result["empty_images"]) == ({"train": 5, "val": 2}, 2)
    assert result["box_sizes"]["[bold]bus"] == {"width": [80] * 3, "height": [40] * 3}
    # Six boxes of 10x8 on the canvas, three of 40x20 and one of 1x2.5.
    assert result["canvas"]["coverage_by_stride"] == {"4": 0.9, "8": 0.9, "16": 0.3, "32": 0}


def test_printed_names_stay_text_and_strict_fails(faulty, capsys):
    make(faulty, {"train/empty.xml": xml("\x9b31mred")})
    assert main(["check", str(faulty), "--strict"]) == 1
    printed = capsys.readouterr().out
    assert "[bold]bus" in printed
    assert "\\x9b31mred" in printed
    assert "3 problems to fix" in printed


def test_many_problems_of_a_kind_are_counted(tmp_path, capsys):
    make(tmp_path, pairs("abcdefgh", ".", ".", xml(("car", (5, 5, 5, 5)), ("car", (7, 7, 7, 7)))))
    main(["check", str(tmp_path)])
    assert "5 more like this, 16 boxes in all" in capsys.readouterr().out
    main(["check", str(tmp_path), "--all"])
    assert capsys.readouterr().out.count("without area") == 8


def test_the_sheet_shows_boxes_and_replaces_nothing(tmp_path, cli, cli_error):
    sheets = [tmp_path / "with.png", tmp_path / "without.png"]
    for sheet, labels in zip(sheets, (xml("car"), xml()), strict=True):
        cli("check", make(tmp_path / "set", pairs("a", ".", ".", labels)), "--sheet", sheet)
    assert 0 < (read_image(sheets[0]) != read_image(sheets[1])).mean() < 0.05
    assert "not there yet" in cli_error("check", tmp_path / "set", "--sheet", sheets[0])
    assert sorted(path.name for path in (tmp_path / "set").iterdir()) == ["a.png", "a.xml"]


def test_labels_without_images_are_still_counted(tmp_path, cli):
    result = cli("check", make(tmp_path, {"a.txt": f"0 {YOLO_ROW}", "classes.txt": "car"}), "--labels-only")
    assert (result["classes"], result["box_sizes"]) == ({"car": 1}, {})
    assert "fractions of their sizes" in result["problems"][0]["message"]


def test_check_does_not_import_torch(faulty):
    code = (
        "import sys, mao_yolo.cli as c; c.main(sys.argv[1:]); print({'torch', 'mmengine'} & {*sys.modules})"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, "check", faulty], text=True)
    assert printed.splitlines()[-1] == "set()"
