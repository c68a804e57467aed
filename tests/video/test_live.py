import base64
import json
import signal
import threading
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, islice
from pathlib import Path
from unittest.mock import Mock

import av
import cv2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.clips import number_in, write_clip
from mao_yolo import Detector, api
from mao_yolo.cli import main
from mao_yolo.core.errors import UserError
from mao_yolo.core.video import live, unstated_ends
from mao_yolo.core.video.containers import VideoError
from mao_yolo.core.video.frame import VideoFrame
from mao_yolo.core.video.live import LiveVideo, open_video
from mao_yolo.core.video.names import Address
from mao_yolo.core.video.reading import VideoReader
from video.traffic import Squares, road, write_road

SECRET = "hunter2"


@pytest.fixture
def patient(monkeypatch):
    """No frame is dropped, however busy the machine is."""
    monkeypatch.setattr(live, "STALE_SECONDS", 1e9)
    monkeypatch.setattr(live, "_MOST_WAITING", 1e9)
    monkeypatch.setattr(live, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(unstated_ends, "FIRST_WAIT_SECONDS", -1)  # nothing comes as fast as a file


@pytest.fixture
def unhurried(monkeypatch):
    """Everything comes as fast as a file, however busy the machine is."""
    for wait in ("FIRST_WAIT_SECONDS", "LONGEST_WAIT_SECONDS"):
        monkeypatch.setattr(unstated_ends, wait, 1e9)


@pytest.fixture
def serve():
    """Gives an address that answers each call with the next body, and at last always with the last one."""
    bodies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = bodies.pop(0) if len(bodies) > 1 else bodies[0]
            self.send_response(200)
            if self.path == "/chunked":
                self.send_header("Transfer-Encoding", "chunked")
                body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
            self.end_headers()
            self.wfile.write(body)

        log_message = Mock()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        yield lambda *given: bodies.extend(given) or f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.fixture
def server(clip, tmp_path):
    """Serves a file, and streams that end after one pass of the road. Only calls 1 and 3 get a stream."""
    jpegs = (cv2.imencode(".jpg", road(number))[1].tobytes() for number in range(40))
    part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n"
    bodies = {
        "/road.mp4": write_road(tmp_path / "served.mp4", movflags="faststart").read_bytes(),
        "/road.mkv": write_road(tmp_path / "served.mkv").read_bytes(),
        "/live.ts": write_road(tmp_path / "served.ts", tone=(1, 2)).read_bytes(),
        "/mjpeg": b"".join(part % (len(jpeg), jpeg) for jpeg in jpegs),
    }
    later = write_clip(tmp_path / "later.ts", size_wh=(256, 128), draw=lambda n, _: road(n + 1), tone=(1, 2))
    calls, password = count(), f"Basic {base64.b64encode(f'admin:{SECRET}'.encode()).decode()}"

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = bodies.get(path := self.path.partition("?")[0])
            status = 401 if self.headers["Authorization"] != password else 404 if body is None else 200
            status = (
                503
                if status == 200 and path != "/road.mp4" and next(calls) in (1, *range(3, 999))
                else status
            )
            self.send_response(status)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            if path == "/road.mp4":
                self.send_header("Content-Length", len(body) if status == 200 else 0)
            if (path, status) == ("/live.ts", 200):
                bodies[path] = later.read_bytes()
            self.end_headers()
            self.wfile.write(body if status == 200 else b"")

        log_message = Mock()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        yield f"http://admin:{SECRET}@127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.mark.parametrize("path", ["live.ts", "mjpeg"])
def test_a_stream_that_is_cut_goes_on_and_its_password_is_nowhere(path, server, patient, capfd):
    flags = "--line 128,128,128,0 --frames 75 --out out --save drawn json jsonl csv coco mot --json"
    assert main(["predict", "m", f"{server}/{path}?token={SECRET}", *flags.split()]) == 0
    printed, warned = capfd.readouterr()
    result = json.loads(printed)
    assert [each["frame"] for each in result["results"]] == [*range(75)]
    assert (times := [each["time"] for each in result["results"]]) == sorted(times)
    assert (result["live"]["reconnects"], result["live"]["dropped"], result["complete"]) == (1, 0, True)
    assert json.loads(Path("out/results.json").read_text())["live"] == result["live"]
    assert "was cut" in warned and "is back" in warned
    files = [file for file in Path("out").rglob("*") if file.is_file()]
    everything = (printed + warned + str(files)).encode() + b"".join(map(Path.read_bytes, files))
    assert SECRET.encode() not in everything and b"admin" not in everything
    with VideoReader(next(Path("out").glob("127.0.0.1_*.mp4"))) as video:
        assert len(list(video.frames())) == 75


def test_a_file_at_an_address_is_read_whole_and_once(server):
    pairs = Detector(Squares()).stream(f"{server}/road.mp4")
    assert [(frame.number, len(found)) for frame, found in pairs] == [(number, 2) for number in range(40)]


def test_results_can_be_followed_and_a_signal_is_the_proper_end(server, patient):
    def follow(result):
        assert len(Path("out/results.jsonl").read_text().splitlines()) == result.number + 1
        assert len(Path("out/results.csv").read_text().splitlines()) == 2 * result.number + 3
        if result.number == 4:
            signal.raise_signal(signal.SIGTERM)

    prediction = api.predict(
        "m", f"{server}/live.ts", out="out", save=["jsonl", "csv", "json"], on_result=follow
    )
    assert prediction.frames == 5 and sorted(prediction.files) == sorted(Path("out").iterdir())
    assert json.loads(Path("out/results.json").read_text())["complete"]
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_what_fails_at_first_is_an_error_without_the_password(server):
    for sources, message in (
        (f"{server}/absent", "404"),
        (server.replace("admin", "root"), "refused the user name or password"),
        (server.replace("http", "ftp"), "kind of address"),
        (server.removeprefix("http://"), "starts with rtsp://"),
        (Path(server), "starts with rtsp://"),
        ([server, server + "/other"], "only source"),
    ):
        with pytest.raises(UserError, match=message) as raised:
            api.predict("m", sources)
        assert SECRET not in "".join(traceback.format_exception(raised.value))
    with pytest.raises(UserError, match="Name the model first"):
        api.predict(Path(server), ".")


def test_a_playlist_named_like_a_video_reaches_no_server(server):
    Path("a.mp4").write_text(
        f"#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n{server}/live.ts\n#EXT-X-ENDLIST\n"
    )
    with pytest.raises(VideoError):
        VideoReader("a.mp4")


@given(
    st.text("ab@:/?#&=_ ", max_size=4),
    st.text("ab@:/?#&=_ ", max_size=4),
    st.sampled_from(
        ["me:{}@host:554/live", "host/v?user=me&pwd={}", "host/user=me_password={}_channel=1.sdp"]
    ),
)
def test_no_password_is_shown(before, after, form):
    address = Address.parse("RTSP://" + form.format(f"{before}Q{after}Z"))
    assert not set("QZ") & set(f"{address} {address!r} {address.file_name}")


def test_an_address_stays_recognisable():
    address = Address.parse("rtsp://me:p@ss@10.0.0.5:554/live/main?channel=1")
    assert (str(address), address.file_name) == (
        "rtsp://10.0.0.5:554/live/main",
        "10.0.0.5_554_live_main.mp4",
    )


def frames(numbers):
    return (VideoFrame(av.VideoFrame(2, 2), number, 50 + number / 10, 0.1, 10) for number in numbers)


def test_a_slow_reader_gets_the_newest_frame_and_the_others_are_counted(monkeypatch):
    monkeypatch.setattr(live, "STALE_SECONDS", -1)
    taken, sent = threading.Event(), threading.Event()

    def connect():
        yield from frames([0])
        taken.wait()
        yield from frames(range(1, 100))
        sent.set()

    with LiveVideo("a", connect) as video:
        first = next(arriving := video.frames())
        taken.set()
        sent.wait()
        assert [(frame.number, round(frame.time, 3)) for frame in (first, *arriving)] == [(0, 0), (99, 9.9)]
    assert video.status.dropped == 98


def test_pauses_double_up_to_a_limit_and_start_anew_after_a_success():
    outcomes = iter([2, 0, 0, 0, 0, 0, 1, 0])

    def connect():
        if (length := next(outcomes, None)) is not None:
            yield from frames(range(length))
            raise VideoError("a", "was cut.")

    with LiveVideo("a", connect) as video:
        video.stop.wait = Mock()
        seen = list(video.frames())
    assert [call.args[0] for call in video.stop.wait.mock_calls] == [0.25, 0.5, 1, 2, 4, 4, 0.25, 0.5]
    assert (seen[-1].number, video.status.reconnects) == (2, 1)


def test_a_signal_ends_the_wait_for_a_source_that_stays_away(server, patient):
    def interrupt(note):
        if next(notes) == 2:  # it is cut for the second time, for good
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    notes = count()
    assert api.predict("m", f"{server}/mjpeg", notify=interrupt).live.reconnects == 1


@pytest.mark.parametrize("in_main", [True, False])
def test_a_camera(in_main, monkeypatch, patient):
    def read():
        time.sleep(0.001)
        return next(pictures, (False, None))

    pictures, opened, results = ((True, road(number)) for number in range(40)), [], []
    monkeypatch.setattr(
        cv2, "VideoCapture", lambda number: opened.append(number) or Mock(read=read, get=lambda _: 0)
    )

    def run():
        results.extend(api.predict("m", "2", frames=5, stride=2, out="out").results)

    if in_main:
        run()
    else:
        (thread := threading.Thread(target=run)).start()
        thread.join()
    assert [(each.source, each.number, len(each.found)) for each in results] == [
        (2, n, 2) for n in range(0, 10, 2)
    ]
    with VideoReader("out/camera2.mp4") as video:
        assert (set(opened), len(list(islice(video.frames(), 9)))) == ({2}, 5)


def test_an_absent_camera_is_an_error(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: Mock(read=lambda: (False, None), get=lambda _: 0))
    with pytest.raises(UserError, match="camera 7: gave no frames; it is absent or in use"):
        api.predict("m", 7)


def test_a_file_that_states_its_length_in_time_alone_is_no_live_stream(server):
    """As a stream it would be connected again at its end, and its objects counted once more."""
    with VideoReader(Address.parse(f"{server}/road.mkv")) as video:
        assert not video.is_live
        assert [frame.number for frame in video.frames()] == list(range(40))


@pytest.mark.parametrize(
    ("name", "mux", "path"),
    [
        ("a.ts", {}, "/"),
        ("a.ts", {}, "/chunked"),
        ("a.flv", {}, "/"),
        ("a.h264", {}, "/"),
        ("a.mkv", {"live": "1"}, "/"),
        ("a.mp4", {"movflags": "frag_keyframe+empty_moov"}, "/"),
    ],
)
def test_a_file_without_a_length_is_counted_once_with_every_frame(name, mux, path, serve, unhurried):
    address = serve(write_road(Path(name), **mux).read_bytes()) + path
    prediction = api.predict("m", address, line=(128, 128, 128, 0), frames=99)
    assert [result.number for result in prediction.results] == [*range(40)]
    assert (prediction.counts[0].forward, prediction.live, prediction.complete) == ({"car": 1}, None, True)


@pytest.mark.parametrize(
    ("seconds_apart", "read", "is_file"), [(1 / 25, 3, False), (1 / 100, 55, False), (1 / 130, 901, True)]
)
def test_a_file_is_what_keeps_coming_at_four_times_the_rate(seconds_apart, read, is_file, monkeypatch):
    """A frame earns 1/120 s. So 0.1 s is used up in the 3rd frame at 25 a second, and the 55th at 100."""
    path = write_clip(Path("a.ts"))
    path.write_bytes(25 * path.read_bytes())
    monkeypatch.setattr(unstated_ends, "time", Mock(monotonic=count(0, seconds_apart + 1e-9).__next__))
    with av.open(path) as container:
        packets, verdict = unstated_ends.read_ahead(container, 0)
    assert (len(packets), verdict) == (read, is_file)


@pytest.mark.parametrize(("opening_seconds", "is_file"), [(0.05, True), (1.6, False)])
def test_a_stream_that_was_cut_while_it_was_opened_is_no_file(opening_seconds, is_file, monkeypatch):
    """Its 40 frames are all there at once, but they took their 1.6 s to come."""
    monkeypatch.setattr(unstated_ends, "time", Mock(monotonic=lambda: opening_seconds))
    with av.open(write_clip(Path("a.ts"))) as container:
        assert unstated_ends.read_ahead(container, 0)[1] == is_file


@pytest.mark.parametrize("first_frames", [40, 20])
def test_a_slow_file_is_not_replayed_and_goes_on_after_a_cut(first_frames, serve, patient):
    with av.open(path := write_clip(Path("a.ts"))) as file:
        end = [packet.pos for packet in file.demux()][first_frames]
    address, notes = Address.parse(serve(path.read_bytes()[:end], path.read_bytes())), []
    with open_video(address, notify=notes.append) as video:
        numbers = [(frame.number, number_in(frame.bgr())) for frame in islice(video.frames(), 99)]
    assert numbers == [(n, n) for n in range(40)] and "is a file and has ended" in notes[-1]


@pytest.mark.parametrize(("name", "mux"), [("a.mp4", {"movflags": "faststart"}), ("a.mkv", {}), ("a.ts", {})])
def test_a_file_without_a_length_that_is_cut_says_so(name, mux, serve, unhurried):
    body = write_clip(Path(name), **mux).read_bytes()
    (problem,) = api.predict("m", serve(body[: len(body) // 2 | 1]), frames=99).problems
    assert "ended after" in problem.message or "damaged" in problem.message


def test_a_camera_that_repeats_a_placeholder_has_not_ended(serve, patient):
    bodies = write_clip(Path("a.ts")).read_bytes(), write_road(Path("b.ts")).read_bytes()
    with open_video(Address.parse(serve(*bodies))) as video:
        assert len(list(islice(video.frames(), 130))) == 130


def test_a_misplaced_address_does_not_show_its_password(server, capsys):
    with pytest.raises(SystemExit):
        main(["predict", "m", "--save", "jsonl", server])
    assert "invalid choice" in (printed := capsys.readouterr().err) and SECRET not in printed
    for misuse in (Detector, Detector(Squares())):
        with pytest.raises(UserError, match="an address") as raised:
            misuse(server)
        assert SECRET not in str(raised.value)
