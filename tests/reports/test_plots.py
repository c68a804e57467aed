import matplotlib
import pytest
from defusedxml import ElementTree

from evaluation.scenes import KITTI, random_scenes, scene
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation import PROTOCOLS, evaluate
from mao_yolo.evaluation.mistakes import find_mistakes
from mao_yolo.reports.mistakes import plot_confusion, plot_mistakes
from mao_yolo.reports.plots import plot_history, plot_pr_curves
from mao_yolo.reports.tables import print_scores

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
ODD = ("$\\x$", "_own", "[/red]", "Пешеход")


def odd_scene():
    objects = [(name, 100 * i, 0, 100 * i + 50, 50) for i, name in enumerate(ODD)]
    return scene(objects, [(*row, 0.9) for row in objects[:3]], ODD)


@pytest.fixture
def texts(tmp_path):
    """Plots as SVG, and returns every text of the picture."""

    def plotted(plot, subject):
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            plot(subject, tmp_path / "plot.svg")
        return [node.text for node in ElementTree.parse(tmp_path / "plot.svg").iterfind(".//{*}text")]

    return plotted


def test_pr_curves_name_the_protocol_and_each_class_as_it_is_spelled(texts):
    shown = texts(plot_pr_curves, evaluate(*odd_scene(), "voc12"))
    assert {"$\\x$  1.000", "_own  1.000", "Пешеход  0.000", "mean  0.750"} <= set(shown)
    assert "Precision and recall, voc12 protocol" in shown


def test_kitti_curves_have_a_panel_for_each_class(texts):
    scores = evaluate(*random_scenes(0, images=30), "kitti")
    levels = {f"{name}  {level.ap:.3f}" for score in scores.classes for name, level in score.levels.items()}
    assert {*KITTI, *levels} <= set(texts(plot_pr_curves, scores))


def test_a_split_without_objects_is_plotted(texts):
    assert "recall" in texts(plot_pr_curves, evaluate(*scene([], []), "voc12"))
    for plot, text in ((plot_mistakes, "none"), (plot_confusion, "(missed)")):
        assert text in texts(plot, find_mistakes(*scene([], []), 0.5))


def test_mistakes_are_plotted_with_their_counts(texts):
    mistakes = find_mistakes(*odd_scene(), 0.5)
    assert {"0.75", "1.00", "4 objects"} <= set(texts(plot_mistakes, mistakes))
    shown = texts(plot_confusion, mistakes)
    assert [shown.count(text) for text in (*ODD, "1")] == [2, 2, 2, 2, 4]


def test_history_has_a_panel_for_each_figure_of_any_run(texts):
    runs = {
        "_a$b$": [
            {"epoch": 1, "loss": 2.0, "loss_obj": 1.0},
            {"epoch": 2, "loss": 1, "mAP50": 0.5, "protocol": "voc07"},
        ],
        "b": [{"epoch": 1, "loss": 2.0, "loss_dfl": 1.0, "lr": 0.01}],
    }
    expected = {"_a$b$", "b", "mAP50 (voc07)", "loss", "loss_obj", "loss_dfl", "learning rate"}
    assert expected <= set(texts(plot_history, runs))


def test_an_unknown_picture_format_is_refused(tmp_path):
    with pytest.raises(UserError, match='no picture format "doc"'):
        plot_history({"a": []}, tmp_path / "curves.doc")


def test_the_table_keeps_names_as_text(capsys):
    split, found = odd_scene()
    print_scores(evaluate(split, found, "voc12"), split)
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["[/red]", "1", "1.0000", "1.0000", "1.0000", "1.0000"] in lines
    assert ["all", "4", "0.7500", "0.7500", "0.7500", "0.7500"] in lines


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_table_names_its_protocol_split_and_threshold(capsys, protocol):
    split, found = random_scenes(0, images=30)
    scores = evaluate(split, found, protocol)
    print_scores(scores, split)
    printed = capsys.readouterr().out
    for text in (
        f"Protocol {protocol}, split val",
        "Pedestrian",
        f"{scores.map50:.4f}",
        f"score {scores.threshold:.3f}",
    ):
        assert text in printed
