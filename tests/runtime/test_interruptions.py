"""Half-done work never looks finished, never replaces good output and never exits with 0."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.runtime import drawn_copies

FORMS = ["json", "csv", "coco", "yolo"]


def contents(folder="out"):
    return {str(file): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def stored(path="out/results.json"):
    return json.loads(Path(path).read_text())


def at_frame(number, act):
    return lambda result: act() if result.number == number else None


@pytest.fixture(autouse=True)
def as_in_a_terminal():
    """A shell's background jobs start with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def folder(images):
    Path("in").mkdir()
    for name, image in zip("abc", images, strict=False):
        shutil.copy(image, f"in/{name}.jpg")
    return Path("in")


def test_two_jobs_never_share_a_default_folder(model, video, images, monkeypatch):
    """The second starts while the first is still opening its model."""
    from mao_yolo.api import prediction

    def count_frames(sources, stride):
        monkeypatch.setattr(prediction, "count_frames", lambda sources, stride: 1)
        api.predict(model, images[0], save="json")
        return 12

    monkeypatch.setattr(prediction, "count_frames", count_frames)
    api.predict(model, video, save="json")
    assert [
        len(stored(f"work_dirs/{name}/results.json")["results"]) for name in ("predict", "predict-2")
    ] == [12, 1]


def test_two_jobs_with_one_out_both_keep_their_results(model, video, images):
    other = at_frame(3, lambda: api.predict(model, images[0], out="out", save="json"))
    with pytest.raises(UserError, match="Another job wrote"):
        api.predict(model, video, out="out", save="json", on_result=other)
    assert [len(stored(f"out/{name}.json")["results"]) for name in ("results", "results.partial")] == [1, 12]


@pytest.mark.parametrize(
    ("stop", "raised"), [(signal.SIGINT, KeyboardInterrupt), (signal.SIGTERM, SystemExit)]
)
def test_a_signal_leaves_files_that_say_they_are_cut_short(stop, raised, model, video):
    with pytest.raises(raised):
        api.predict(
            model, video, out="out", save=FORMS, on_result=at_frame(4, lambda: signal.raise_signal(stop))
        )
    assert (len(stored()["results"]), stored()["complete"]) == (5, False)
    assert stored("out/coco.json")["info"]["complete"] is False
    assert sorted(os.listdir("out")) == ["coco.json", "labels-partial", "results.json", "results.partial.csv"]  # noqa: PTH208
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_an_interrupted_job_replaces_nothing(model, video):
    settings = {"out": "out", "save": ["drawn", *FORMS], "overwrite": True}
    api.predict(model, video, **settings)
    good = contents()
    assert (stored()["complete"], stored()["problems"]) == (True, [])
    with pytest.raises(KeyboardInterrupt):
        api.predict(
            model, video, **settings, on_result=at_frame(4, lambda: signal.raise_signal(signal.SIGINT))
        )
    assert good.items() < contents().items()
    assert len(stored("out/results.partial.json")["results"]) == 5


def test_unreadable_sources_replace_no_better_results(model, folder):
    settings = {"out": "out", "save": FORMS, "overwrite": True}
    api.predict(model, folder, **settings)
    good = contents()
    (folder / "a.jpg").write_text("no image")
    with pytest.raises(UserError, match="not a readable image"):
        api.predict(model, folder / "a.jpg", **settings)
    assert contents() == good
    assert Path("out/results.partial.json") in api.predict(model, folder, **settings).files
    assert good.items() < contents().items()


def test_a_job_replaces_results_that_lacked_the_same_sources(model, folder):
    (folder / "a.jpg").write_text("no image")
    api.predict(model, folder, out="out", save=["json", "coco"])
    api.predict(model, folder, out="out", save=["json", "coco"], overwrite=True, score=1)
    assert [each["boxes"] for each in stored()["results"]] == [[], []]
    assert not list(Path("out").glob("*partial*"))


def test_overwriting_leaves_no_stale_labels_and_spares_other_files(model, folder):
    api.predict(model, folder, out="out", save="yolo")
    api.predict(model, folder / "b.jpg", out="out", save="yolo", overwrite=True)
    assert {Path(name).name for name in contents()} == {"b.txt", "classes.txt", ".predicted"}
    Path("out/labels/mine.xml").touch()
    with pytest.raises(UserError, match="holds more than"):
        api.predict(model, folder, out="out", save="yolo", overwrite=True)


def test_a_full_disk_spoils_no_earlier_file(model, folder, monkeypatch):
    api.predict(model, folder, out="out")
    good = contents()

    def write_image(path, pixels):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(drawn_copies, "write_image", write_image)
    with pytest.raises(OSError, match="No space"):
        api.predict(model, folder, out="out", overwrite=True)
    assert contents() == good


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_full_disk_in_an_export_is_an_error_and_leaves_nothing(checkpoint, cli_error):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, usual[1]))
    try:
        message = cli_error("export", checkpoint, "--out", "small")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert "is the disk full" in message
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(("flags", "complete"), [(["--json"], True), ([], False)])
def test_a_closed_pipe_gives_no_traceback(flags, complete, model, folder):
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-u", "-m", "mao_yolo", "predict", model, folder, "--out", "out", *flags]
    done = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == 141 and "Error" not in done.stderr
    assert stored()["complete"] is complete


@pytest.mark.parametrize("source", ["in", "in/**/*"])
def test_what_a_folder_holds_is_run_or_counted(source, model, folder, images, monkeypatch):
    (folder / "linked").symlink_to(images[0].parent)
    (folder / "gone").symlink_to("nowhere")
    (folder / "locked").mkdir()
    (folder / "phone.HEIC").touch()
    (folder / "notes.txt").touch()
    scandir = os.scandir

    def refusing(path):  # permissions would not stop root
        if "locked" in str(path):
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    prediction = api.predict(model, source)
    assert (prediction.frames, prediction.ignored, prediction.complete) == (3 + 12, 1, False)
    assert {problem.source.name for problem in prediction.problems} == {"gone", "locked", "phone.HEIC"}


def test_links_that_loop_or_repeat_give_each_image_once(model, folder):
    (folder / "sub").mkdir()
    (folder / "c.jpg").rename(folder / "sub/c.jpg")
    (folder / "again").symlink_to("sub")
    (folder / "sub/loop").symlink_to("..")
    sources = [result.source.as_posix() for result in api.predict(model, folder).results]
    assert sources == ["in/a.jpg", "in/b.jpg", "in/sub/c.jpg"]


def test_overwrite_never_replaces_a_persons_labels(model, images):
    Path("set/labels").mkdir(parents=True)
    for name, text in {"classes.txt": "car", "a.txt": "0 .5 .5 .1 .1"}.items():
        Path("set/labels", name).write_text(text)
    with pytest.raises(UserError, match="holds more than an earlier prediction's labels"):
        api.predict(model, images[0], out="set", save="yolo", overwrite=True)
    assert Path("set/labels/a.txt").read_text() == "0 .5 .5 .1 .1"


def test_tables_that_lack_a_source_keep_their_partial_names(model, folder):
    (folder / "b.jpg").write_text("not a picture")
    api.predict(model, folder, out="out", save=["csv", "yolo"])
    assert sorted(each.name for each in Path("out").iterdir()) == ["labels-partial", "results.partial.csv"]
