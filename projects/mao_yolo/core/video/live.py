"""Streams and cameras, which do not wait for their reader."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Self

import av
import cv2

from mao_yolo.core.notes import Notify
from mao_yolo.core.video.containers import SILENCE_SECONDS, VideoError
from mao_yolo.core.video.decoding import USUAL_RATE
from mao_yolo.core.video.frame import VideoFrame
from mao_yolo.core.video.names import Address
from mao_yolo.core.video.reading import VideoReader
from mao_yolo.core.video.unstated_ends import Replays

Connection = Generator[VideoFrame]
"""The frames of one connection, counted from its start. It raises a `VideoError` when it is cut."""

STALE_SECONDS = 0.2
"""Once a frame has waited this long, all but the newest are dropped. Shorter bursts lose nothing."""
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.25, 4.0
"""The pause before connecting again, which doubles with each failure."""
_MOST_WAITING = 32
_MOST_SOUND_PACKETS = 1000


@dataclass
class LiveStatus:
    """How a live source has fared so far."""

    started: datetime | None = None
    """When its first frame came, which is its time 0."""
    dropped: int = 0
    """How many frames were left out so as not to fall behind."""
    reconnects: int = 0
    """How often it was cut and came back."""

    def to_json(self) -> dict[str, Any]:
        started = self.started and self.started.isoformat(timespec="milliseconds")
        return {"started": started, "dropped": self.dropped, "reconnects": self.reconnects}


class LiveVideo:
    """Receives frames in a thread of its own, and connects again, for ever, whenever the source is cut.

    Numbers count the frames that were received, and times go on through an outage.

    Args:
        name: what to call the source in warnings.
        connect: opens a connection. If the first one gives no frame, its error is raised.
        may_be_file: whether to leave out the frames that are sent again, and to end once all of them were.
    """

    problem = None
    """Unlike a file, a live source is never incomplete."""

    def __init__(
        self,
        name: str,
        connect: Callable[[], Connection],
        notify: Notify | None = None,
        may_be_file: bool = False,
    ) -> None:
        self._name, self._connect, self._notify = name, connect, notify or (lambda note: None)
        self._replays = Replays() if may_be_file else None
        self.status = LiveStatus()
        self.stop = threading.Event()
        """Set it, from any thread or a signal's handler, to end `frames`."""
        self._waiting: deque[tuple[float, VideoFrame]] = deque()
        self._changed = threading.Condition()
        self._ended = False
        self._error: Exception | None = None
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        if self._thread:
            self._thread.join(1)  # one that waits for a silent server ends by itself

    def frames(self, stride: int = 1) -> Iterator[VideoFrame]:
        """Yield the fresh ones of the frames whose number is a multiple of `stride`."""
        self._thread = threading.Thread(target=self._receive, args=(stride,), daemon=True)
        self._thread.start()
        while not self.stop.is_set():
            with self._changed:
                if not self._changed.wait_for(lambda: self._waiting or self._ended, 0.1):
                    continue
                if not self._waiting:
                    break
                self._drop_stale()
                _, frame = self._waiting.popleft()
            yield frame
        if self._error:
            raise self._error

    def _drop_stale(self) -> None:
        """Keep only the newest frame if the reader is behind. It inherits the others' sound."""
        waiting = self._waiting
        if len(waiting) > _MOST_WAITING or time.monotonic() - waiting[0][0] > STALE_SECONDS:
            sound = [packet for _, frame in waiting for packet in frame.sound]
            while len(waiting) > 1:
                waiting.popleft()
                self.status.dropped += 1
            waiting[0][1].sound = sound[-_MOST_SOUND_PACKETS:]

    def _receive(self, stride: int) -> None:
        sound = []
        try:
            for frame in self._across_connections():
                sound += frame.sound
                if frame.number % stride == 0:
                    frame.sound, sound, frame.duration = sound, [], frame.duration * stride
                    with self._changed:
                        self._waiting.append((time.monotonic(), frame))
                        self._drop_stale()
                        self._changed.notify()
        except Exception as error:  # for the reader's thread to raise
            self._error = error
        with self._changed:
            self._ended = True
            self._changed.notify()

    def _across_connections(self) -> Iterator[VideoFrame]:
        """Yield the frames of one connection after another, with numbers and times that go on."""
        last, began, pause = None, 0.0, FIRST_PAUSE_SECONDS
        while not self.stop.is_set():
            offsets = None
            try:
                with closing(self._connect()) as connection:
                    for frame in connection:
                        if self.stop.is_set():
                            return
                        if self._replays and self._replays.is_repeat(frame):
                            continue
                        if last is None:
                            began, offsets = time.monotonic(), (-frame.number, -frame.time)
                            self.status.started = datetime.now().astimezone()
                        elif offsets is None:
                            now = max(time.monotonic() - began, last.time + last.duration)
                            offsets = last.number + 1 - frame.number, now - frame.time
                            self.status.reconnects += 1
                            self._notify(f"{self._name}: is back after {now - last.time:.1f} s.")
                        yield (last := _shifted(frame, *offsets))
                return
            except VideoError as error:
                if last is None:
                    raise
                if self._replays and self._replays.end_connection():
                    self._notify(f"{self._name}: sent the same frames again, so it is a file and has ended.")
                    return
                if offsets and not self.stop.is_set():
                    self._notify(f"{self._name}: {error.reason} Connecting again.")
            pause = FIRST_PAUSE_SECONDS if offsets else min(2 * pause, LONGEST_PAUSE_SECONDS)
            self.stop.wait(pause)


def _shifted(frame: VideoFrame, numbers: int, seconds: float) -> VideoFrame:
    frame.number, frame.time = frame.number + numbers, frame.time + seconds
    frame.sound = [packet._replace(origin=packet.origin - seconds) for packet in frame.sound]
    return frame


def _stream(reader: VideoReader) -> Connection:
    """Yield a stream's frames. It has a proper end only if an RTSP server has said how long it is."""
    began = time.monotonic()
    latest, seconds = None, 0.0  # when the latest frame was handed on, and its time in the stream
    with reader, suppress(av.FFmpegError):
        for frame in reader:
            if latest and reader.kind != "hls" and time.monotonic() - latest >= SILENCE_SECONDS:
                break  # FFmpeg has given up waiting, and this is an old frame that it still held
            if reader.kind == "mpjpeg":  # which has no time stamps
                frame.time = time.monotonic() - began
            elif reader.kind == "hls":  # which comes in segments of several seconds
                time.sleep(min(max(began + frame.time - time.monotonic(), 0), 1))
            latest, seconds = time.monotonic(), frame.time
            yield frame
    if not (latest and reader.kind == "rtsp" and 0 < reader.seconds < seconds + 1):
        raise VideoError(reader.source, "was cut." if latest else "gave no frames; the server sent none.")


def _camera(number: int) -> Connection:
    """Yield a camera's frames. OpenCV opens it, because FFmpeg has no numbers for cameras."""
    capture = cv2.VideoCapture(number)
    try:
        rate = max(capture.get(cv2.CAP_PROP_FPS), 0) or USUAL_RATE
        for index in count():
            success, pixels = capture.read()
            if not success:
                why = "was cut." if index else "gave no frames; it is absent or in use."
                raise VideoError(f"camera {number}", why)
            picture = av.VideoFrame.from_ndarray(pixels, "bgr24")  # type: ignore[arg-type]
            yield VideoFrame(picture, index, time.perf_counter(), 1 / rate, rate)
    finally:
        capture.release()


def open_video(
    source: Path | Address | int, threads: int = 0, sound: bool = False, notify: Notify | None = None
) -> VideoReader | LiveVideo:
    """Open a file, an address or a camera. An address may turn out to be a file or a live stream."""
    if isinstance(source, int):
        return LiveVideo(f"camera {source}", partial(_camera, source), notify)
    connect = partial(VideoReader, source, threads, sound)
    if not (first := connect()).is_live:
        return first
    opened = [first]
    return LiveVideo(
        str(source),
        lambda: _stream(opened.pop() if opened else connect(live=True)),
        notify,
        first.may_be_file,
    )
