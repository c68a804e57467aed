import os
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.clips import number_in, picture, write_clip, zero_packets
from mao_yolo.core.video.reading import VideoError, VideoReader

KINDS = [".mp4", ".mkv", ".avi", ".ts"]


def read(path, stride=1, **options):
    with VideoReader(path, **options) as video:
        return list(video.frames(stride)), video


@pytest.mark.parametrize(
    ("suffix", "codec"), [*((kind, None) for kind in (*KINDS, ".flv", ".h264")), (".avi", "libx264")]
)
def test_a_whole_video_has_its_numbers_and_times(suffix, codec, tmp_path):
    tone = (0, 1) if suffix != ".h264" else None
    frames, video = read(write_clip(tmp_path / f"a: 100%d{suffix}", codec=codec, tone=tone))
    assert [frame.number for frame in frames] == [number_in(frame.bgr()) for frame in frames] == [*range(40)]
    assert [frame.time for frame in frames] == pytest.approx(np.arange(40) / 10, abs=1e-3)
    assert (video.problem, video.rate) == (None, 10)


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".ts"])
def test_a_variable_rate_is_neither_damage_nor_an_early_end(suffix, tmp_path):
    times = [*np.arange(15) / 30, *(0.5 + np.arange(15) / 5)]
    frames, video = read(write_clip(tmp_path / f"a{suffix}", times, rate=30))
    assert [frame.time for frame in frames] == pytest.approx(times, abs=1e-3)
    assert ([frame.number for frame in frames], video.problem) == ([*range(30)], None)


def test_an_edit_list_hides_frames(tmp_path):
    frames, video = read(write_clip(tmp_path / "a.mp4", (np.arange(30) - 12) / 10))
    assert [(frame.number, number_in(frame.bgr())) for frame in frames] == [(n, n + 12) for n in range(18)]
    assert (frames[0].time, video.problem, video.frame_count) == (0, None, 18)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("suffix", KINDS)
def test_frames_after_a_hole_keep_their_numbers(suffix, threads, tmp_path):
    options = {"cluster_time_limit": "400"} if suffix == ".mkv" else {}
    zero_packets(path := write_clip(tmp_path / f"a{suffix}", **options), 10, 20)
    frames, video = read(path, threads=threads)
    later = [(frame.number, number_in(frame.bgr()), round(frame.time * 10)) for frame in frames[-15:]]
    assert later == [(n, n, n) for n in range(25, 40)]
    assert f"lost: {40 - len(frames)}." in video.problem and 25 <= len(frames) <= 30


def test_frames_lost_at_the_start_keep_their_numbers(tmp_path):
    zero_packets(path := write_clip(tmp_path / "a.mp4"), 0, 5)
    frames, video = read(path)
    assert [(frame.number, number_in(frame.bgr())) for frame in frames] == [(n, n) for n in range(5, 40)]
    assert "lost: 5." in video.problem


@pytest.mark.parametrize("suffix", KINDS)
def test_a_file_that_is_cut_short_says_so(suffix, tmp_path):
    path = write_clip(tmp_path / f"a{suffix}", **({"movflags": "faststart"} if suffix == ".mp4" else {}))
    os.truncate(path, path.stat().st_size // 2 | 1)
    frames, video = read(path)
    assert 5 < len(frames) < 25
    assert "ended after" in video.problem or "cut short" in video.problem


def test_joined_recordings_go_on_in_time(tmp_path):
    path = write_clip(tmp_path / "a.ts")
    path.write_bytes(2 * path.read_bytes())
    frames, _ = read(path)
    assert [(frame.number, round(frame.time * 10)) for frame in frames] == [(n, n) for n in range(80)]


def test_time_stamps_in_the_order_of_decoding_do_not_stretch_the_video(tmp_path):
    """Copying a raw stream with B-frames into an MP4 gives such a file."""
    with av.open(write_clip(tmp_path / "a.mp4")) as source, av.open(tmp_path / "b.mp4", "w") as file:
        stream = file.add_stream_from_template(source.streams.video[0])
        for number, packet in enumerate(each for each in source.demux() if each.size):
            packet.stream, packet.pts, packet.dts = stream, 9000 * number, 9000 * number
            file.mux(packet)
    frames, video = read(tmp_path / "b.mp4")
    assert [frame.time for frame in frames] == pytest.approx(np.arange(40) / 10, abs=0.201)
    assert (frames[-1].number, video.problem) == (39, None)


def test_a_broadcast_may_begin_between_key_frames(tmp_path):
    path = write_clip(tmp_path / "a.ts")
    with av.open(path) as file:
        start = [packet.pos for packet in file.demux()][2]
    path.write_bytes(path.read_bytes()[start:])
    frames, video = read(path)
    assert [(frame.number, number_in(frame.bgr())) for frame in frames] == [(n, n + 5) for n in range(35)]
    assert video.problem is None


@pytest.mark.parametrize("turn", [90, 180, -90])
def test_a_turned_video_stands_upright_as_in_opencv(turn, tmp_path):
    path = write_clip(tmp_path / "a.mp4", [0, 0.1, 0.2, 0.3], turn=turn)
    frame, expected = read(path)[0][3], cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
    *_, pixels = (expected.read()[1] for _ in range(4))
    assert frame.size_wh == pixels.shape[1::-1] == ((96, 64) if turn == 180 else (64, 96))
    assert cv2.absdiff(frame.bgr(), pixels).mean() < 2


def test_a_stride_keeps_numbers_length_and_sound(tmp_path):
    path = write_clip(tmp_path / "a.mp4", tone=(1, 2))
    frames, _ = read(path, 7, sound=True)
    assert [number_in(frame.bgr()) for frame in frames] == [0, 7, 14, 21, 28, 35]
    assert [frame.duration for frame in frames] == pytest.approx([0.7] * 5 + [0.5])
    with av.open(str(path)) as file:
        assert sum(len(frame.sound) for frame in frames) == file.streams.audio[0].frames


def test_pixels_are_halved_while_they_stay_large_enough(tmp_path):
    def smooth(number, size_wh):
        return cv2.resize(picture(number, (6, 8)), size_wh)

    frame = read(write_clip(tmp_path / "a.mp4", [0], size_wh=(384, 256), draw=smooth))[0][0]
    sizes = [frame.bgr(least).shape[1::-1] for least in (None, (193, 1), (192, 128), (90, 64))]
    assert sizes == [(384, 256), (384, 256), (192, 128), (96, 64)]
    assert cv2.absdiff(frame.bgr((192, 128)), cv2.resize(frame.bgr(), (192, 128))).mean() < 3


def test_tags_that_are_not_utf8_do_no_harm(tmp_path):
    path = write_clip(tmp_path / "a.avi", [0, 0.1])
    content = path.read_bytes()
    assert b"Lavf" in content
    path.write_bytes(content.replace(b"Lavf", "Café".encode("cp1252")))
    assert len(read(path)[0]) == 2


def test_what_is_no_video_is_refused(tmp_path):
    (text := tmp_path / "a.mp4").write_text("no video")
    for path, reason in ((text, "damaged or of an unknown kind"), (tmp_path / "b.mp4", "no such file")):
        with pytest.raises(VideoError, match=reason):
            read(path)


@pytest.fixture(scope="module")
def whole_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    return [write_clip(folder / f"a{kind}", np.arange(12) / 10, tone=(0, 1)) for kind in KINDS]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 3), st.floats(0, 1), st.binary(min_size=1, max_size=400))
def test_any_damage_gives_rising_frames_or_a_clear_error(whole_files, kind, share, junk):
    content = bytearray(whole_files[kind].read_bytes())
    content[(at := int(share * len(content))) : at + len(junk)] = junk
    (path := Path(whole_files[kind].with_stem("damaged"))).write_bytes(content)
    try:
        frames, _ = read(path, sound=True)
    except VideoError:
        return
    assert (np.diff([(frame.number, frame.time) for frame in frames], axis=0) > 0).all()
