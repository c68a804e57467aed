"""Tells a file from a live stream where an HTTP server sends either without a length."""

import time
import zlib
from array import array

import av
from av.container import InputContainer

from mao_yolo.core.video.decoding import USUAL_RATE, is_hang_up, usual_rate
from mao_yolo.core.video.frame import VideoFrame, plane_array

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.1, 0.5
"""How far a file may fall behind `_FILE_PACE` at its start, and later."""
_FILE_PACE = 4
"""A file comes at least this many times as fast as it plays."""
_LONGEST_BURST_SECONDS = 30
"""A live stream may start with what its server has kept, but not with more than this."""
_MOST_MARKS = 1_000_000


def read_ahead(container: InputContainer, asked_at: float) -> tuple[list[av.Packet], bool]:
    """Read packets while they come at a file's pace. Return them, and whether that shows it to be a file.

    `asked_at` is the `time.monotonic` before the container was opened. Opening buffers the first packets, so
    only that time tells a short file from a stream that was cut at once.
    """
    stream = container.streams.best("video")
    if not isinstance(stream, av.VideoStream):
        return [], False
    rate = max(usual_rate(stream), USUAL_RATE)  # a stream without time stamps may state too low a rate
    packets, frames, due = [], 0, time.monotonic() + FIRST_WAIT_SECONDS
    try:
        for packet in container.demux():  # it ends with empty packets, so the wait for the end counts too
            packets.append(packet)
            if (now := time.monotonic()) > due:
                return packets, False
            if packet.stream is stream:
                due = min(due + 1 / (_FILE_PACE * rate), now + LONGEST_WAIT_SECONDS)
                if (frames := frames + 1) > _LONGEST_BURST_SECONDS * rate:
                    return packets, True
    except av.FFmpegError as error:
        if not is_hang_up(container, error):
            return packets, False
    return packets, time.monotonic() <= min(due, asked_at + FIRST_WAIT_SECONDS + frames / (_FILE_PACE * rate))


class Replays:
    """Knows the frames that a server sends again, as it does with a file that came too slowly to be known.

    It rests for good once a connection starts with another picture than the first did.
    """

    def __init__(self) -> None:
        self._marks: array[int] | None = array("I")
        self._index = self._repeats = 0

    def is_repeat(self, frame: VideoFrame) -> bool:
        """Say whether an earlier connection had the same picture as its next frame."""
        index, self._index = self._index, self._index + 1
        if self._marks is None:
            return False
        mark = _checksum(frame.picture)
        if index == len(self._marks):
            self._marks.append(mark)
        elif self._marks[index] == mark:
            self._repeats += 1
            return True
        elif index == 0:
            self._marks = None
        else:  # an earlier connection was cut within this frame
            self._marks[index] = mark
        if index >= _MOST_MARKS:
            self._marks = None
        return False

    def end_connection(self) -> bool:
        """Say whether the connection gave all the known frames again and no others."""
        is_replay = 0 < self._repeats == self._index == len(self._marks or ())
        self._index = self._repeats = 0
        return is_replay


def _checksum(picture: av.VideoFrame) -> int:
    """Take every eighth row of the first plane, without the padding, which is arbitrary."""
    return zlib.crc32(plane_array(picture.planes[0])[::8].tobytes())
