import errno
import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from core.clips import number_in, picture, write_clip
from mao_yolo import api
from mao_yolo.core.video.frame import VideoFrame
from mao_yolo.core.video.layer import BT601, BT709, clear_layer, paint
from mao_yolo.core.video.names import WRITABLE_VIDEO_SUFFIXES
from mao_yolo.core.video.reading import VideoReader
from mao_yolo.core.video.writing import VideoWriter


def copy(source, name, stride=1, draw=lambda frame: clear_layer(frame.size_wh)):
    with VideoReader(source, sound=True) as video:
        frames = list(video.frames(stride))
    with VideoWriter(Path(name), frames[0], 1) as writer:
        for frame in frames:
            writer.write(frame, draw(frame))
    return read(name)


def read(path):
    with VideoReader(path) as video:
        return list(video.frames()), video


def beep(path):
    """Return the seconds, from the first frame, at which the sound becomes loud and quiet again."""
    with av.open(f"file:{path}") as file:
        start = 0 if file.format.name == "avi" else next(file.decode(video=0)).time  # an AVI has no pts
    with av.open(f"file:{path}") as file:
        loud = []
        for frame in file.decode(audio=0):
            samples = frame.to_ndarray()[0] / (32768 if frame.format.name.startswith("s16") else 1)
            loud += list(frame.time - start + np.flatnonzero(abs(samples) > 0.25) / frame.rate)
    return loud[0], loud[-1]


@pytest.mark.parametrize("suffix", WRITABLE_VIDEO_SUFFIXES)
def test_every_format_keeps_frames_times_and_sound(suffix):
    frames, video = copy(write_clip(Path("a.mp4"), tone=(1, 2.5)), name := f"b: %d{suffix}")
    assert [(number_in(frame.bgr()), round(frame.time, 3)) for frame in frames] == [
        (n, n / 10) for n in range(40)
    ]
    assert beep(name) == pytest.approx((1, 2.5), abs=0.01)
    assert video.problem is None
    with av.open(f"file:{name}") as file:
        assert file.streams.video[0].codec_context.name == ("vp9" if suffix == ".webm" else "h264")
        assert file.streams.video[0].codec_context.pix_fmt == "yuv420p"


@pytest.mark.parametrize("name", ["b.mp4", "b.webm"])
def test_a_variable_rate_and_a_stride_keep_the_length(name):
    times = [*np.arange(15) / 30, *(0.5 + np.arange(15) / 5)]
    frames, video = copy(write_clip(Path("a.mkv"), times, rate=30), name, stride=4)
    assert [frame.time for frame in frames] == pytest.approx(times[::4], abs=1e-3)
    assert video.seconds == pytest.approx(times[-1] + 1 / 30, abs=0.01)


@pytest.mark.parametrize("rate", [119.88, 239.47])
def test_odd_rates(rate):
    frames, _ = copy(write_clip(Path("a.mp4"), rate=rate), "b.mp4")
    assert [frame.time for frame in frames] == pytest.approx(np.arange(40) / rate, abs=1e-4)


@pytest.mark.parametrize(("name", "size_wh"), [("b.mp4", (98, 66)), ("b.webm", (97, 65))])
def test_odd_sides_lose_no_pixel_and_colours_stay(name, size_wh):
    pixels = np.full((65, 97, 3), (200, 90, 30), np.uint8)
    pixels[-1] = 255
    source = write_clip(Path("a.webm"), [0, 0.1], size_wh=(97, 65))
    (frame, _), _ = copy(source, name, draw=lambda frame: pixels)
    assert frame.size_wh == size_wh
    assert cv2.absdiff(frame.bgr()[:56, :97], pixels[:56]).max() <= 6 and frame.bgr()[64].mean() > 230


@pytest.mark.parametrize(("space", "red"), [(BT601, (81, 90, 240)), (BT709, (63, 102, 240))])
def test_only_what_is_drawn_changes_the_planes(space, red):
    """The values are those of the standards' colour bars."""
    planes = [np.full(shape, 99, np.uint8) for shape in ((130, 8), (65, 4), (65, 4))]
    expected, layer = [plane.copy() for plane in planes], clear_layer((8, 130)).copy()
    layer[62:66, 3:7], layer[129, 0] = (0, 0, 255), 0
    expected[0][62:66, 3:7], expected[1][31:33, 2:], expected[2][31:33, 2:] = red
    expected[0][129, 0] = 16
    paint(planes, layer, space)
    assert all(map(np.array_equal, planes, expected))


@pytest.mark.parametrize(
    ("form", "space", "span"),
    [("yuv420p", "ITU709", 1), ("yuv420p", "ITU709", 2), ("yuv422p10le", "SMPTE240M", 1), ("bgr24", None, 2)],
)
def test_any_pixel_format_and_a_change_of_size_keep_the_colours(form, space, span):
    with VideoWriter(Path("a.mp4"), VideoFrame(flat((64, 48), form, space, span), 0, 0, 0.1, 10)) as writer:
        for number, size_wh in enumerate([(64, 48), (128, 96)]):
            layer = clear_layer(size_wh).copy()
            layer[: size_wh[1] // 3] = 40, 220, 60
            writer.write(VideoFrame(flat(size_wh, form, space, span), number, number / 10, 0.1, 10), layer)
    colours = [frame.bgr()[[4, 40], 32] for frame in read("a.mp4")[0]]
    np.testing.assert_allclose(colours, [[(40, 220, 60), (30, 60, 220)]] * 2, atol=5)


def flat(size_wh, form, space, span):
    red = av.VideoFrame.from_ndarray(np.full((*size_wh[::-1], 3), (30, 60, 220), np.uint8), "bgr24")
    return red.reformat(format=form, dst_colorspace=space, dst_color_range=span)


def test_sound_stays_in_step_after_an_edit_list_and_ends_with_the_frames():
    write_clip(Path("a.mp4"), np.arange(40) / 10 - 1, tone=(1, 3))
    api.predict("m", "a.mp4", out="b.mp4", frames=20)
    start, end = beep("b.mp4")
    assert start == pytest.approx(1, abs=0.01) and 1.8 < end < 2.1


def test_a_turned_video_is_written_upright():
    write_clip(Path("a.mp4"), [0, 0.1], turn=90)
    api.predict("m", "a.mp4", out="b.mp4", score=1)
    (source, _), (drawn, _) = read("a.mp4")[0], read("b.mp4")[0]
    assert (drawn.size_wh, drawn.quarter_turns) == ((64, 96), 0)
    assert cv2.absdiff(drawn.bgr()[:, :24], source.bgr()[:, :24]).mean() < 3


@contextmanager
def disk_of(size):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
@pytest.mark.parametrize("share", [0.7, 0.9999])
@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
def test_a_full_disk_is_an_error_that_spares_the_earlier_video(suffix, share):
    write_clip(Path("a.mp4"), np.arange(80) / 10, draw=picture)
    api.predict("m", "a.mp4", out=(out := Path(f"b{suffix}")), score=1)
    good = out.read_bytes()
    with disk_of(int(share * len(good))), pytest.raises(OSError, match=r"b\.partial") as raised:
        api.predict("m", "a.mp4", out=out, overwrite=True, score=1)
    assert (raised.value.errno, out.read_bytes()) == (errno.EFBIG, good)
    frames, video = read(f"b.partial{suffix}")
    assert [number_in(frame.bgr()) for frame in frames[:30]] == [*range(30)]
    assert video.problem is None or suffix == ".webm"  # an MP4 ends with a whole frame


@pytest.mark.parametrize(
    ("stop", "raised"), [(signal.SIGINT, KeyboardInterrupt), (signal.SIGTERM, SystemExit)]
)
def test_a_signal_leaves_whole_videos_their_names_and_marks_the_last(stop, raised):
    def interrupt(result):
        if (result.source.name, result.number) == ("b.mp4", 6):
            signal.raise_signal(stop)

    sources = [write_clip(Path(name)) for name in ("a.mp4", "b.mp4", "c.mp4")]
    with pytest.raises(raised):
        api.predict("m", sources, out="out", save="drawn", on_result=interrupt)
    lengths = {name: len(read(f"out/{name}")[0]) for name in os.listdir("out")}  # noqa: PTH208
    assert lengths == {"a.mp4": 40, "b.partial.mp4": 7}


def test_a_format_that_cannot_be_written_is_refused_at_once(clip, cli_error):
    assert ".webm" in cli_error("predict", "m", clip, "--out", "b.vob")


def test_the_stored_cases(real_data, cli):
    cases = real_data.parent / "cases"
    if not cases.is_dir():
        pytest.skip("needs the folder of cases beside the real data")
    cli("predict", "m", cases / "variable-rate-timing/clip.mkv", "--out", "x.mp4")
    assert read("x.mp4")[1].seconds == pytest.approx(3.333, abs=0.002)
    result = cli("predict", "m", cases / "whole-video-called-cut-short/clip.mp4")
    assert (len(result["results"]), result["problems"]) == (18, [])
