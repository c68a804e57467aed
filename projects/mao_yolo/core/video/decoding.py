"""From an open container to frames with numbers and times, going on through damage."""

import errno
import heapq
import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain

import av
from av.container import InputContainer

from mao_yolo.core.cores import usable_cores
from mao_yolo.core.video.frame import SoundPacket, VideoFrame

USUAL_RATE = 30.0
_MOST_RATE = 1000
_MOST_DELAY_SECONDS = 0.1
_MOST_JITTER_SECONDS = 0.5
_MOST_READ_ERRORS = 100
"""After this many failures in a row to read a packet, the rest of a file is given up."""
_MOST_FRAMING_BYTES = 256
"""What Matroska may put between two packets. More, where frames are missing too, was unreadable."""
_DAMAGE_REACH_SECONDS = 1.0
"""How long after a sign of damage a gap in the frames is still put down to it."""


def usual_rate(stream: av.VideoStream) -> float:
    rates = (stream.guessed_rate, stream.average_rate)
    return next((float(rate) for rate in rates if rate and rate <= _MOST_RATE), USUAL_RATE)


def is_hang_up(container: InputContainer, error: av.FFmpegError) -> bool:
    """Say whether a server that stated no length has closed the connection, which is how its data ends."""
    return error.errno == errno.EIO and container.size is None


class Decoder:
    """Decodes the main video stream of a container.

    A gap in the time stamps is a variable rate, unless there was a sign of damage near it. Then the frames
    that are missing keep their numbers, so that the later ones have those of the undamaged video.

    Args:
        threads: how many threads decode, or 0 for one on each core.
        sound: whether frames carry the sound's packets.
        live: whether to keep the delay short, and to raise errors of reading rather than try to go on.
        ahead: the packets that were read from the container already.
    """

    def __init__(
        self,
        container: InputContainer,
        threads: int = 0,
        sound: bool = False,
        live: bool = False,
        ahead: Iterable[av.Packet] = (),
    ) -> None:
        stream, audio = container.streams.best("video"), container.streams.best("audio")
        if not isinstance(stream, av.VideoStream) or stream.codec_context is None:
            raise av.error.DecoderNotFoundError(0, "it holds no video that can be decoded")
        self._container, self.stream, self._live = container, stream, live
        self._audio = audio if sound and isinstance(audio, av.AudioStream) and audio.codec_context else None
        self._ahead, self.rate = iter(ahead), usual_rate(stream)
        if live:  # each further thread holds back a frame
            threads = min(threads or usable_cores(), 1 + int(self.rate * _MOST_DELAY_SECONDS))
        stream.codec_context.thread_type, stream.codec_context.thread_count = "AUTO", threads
        self.kind = container.format.name.split(",")[0]
        """The container's format, such as `mov`, `avi`, `matroska` or `mpegts`."""
        self.packets = 0
        """How many packets of video were read."""
        self.read_until = 0.0
        """Where the latest packet of any stream ends, in the container's seconds."""
        self.lost = 0
        """How many frames are missing because of damage."""
        self.first_damage: float | None = None
        """Near which second of the video the first sign of damage was."""
        self.last_sound: list[SoundPacket] = []
        """The sound that came after the last frame."""
        self._tick = float(stream.time_base or 1 / self.rate)
        self._origin: float | None = None  # the container's time at the video's time 0
        self._number, self._time = -1, -1 / self.rate  # of the latest frame
        self._awaited: list[float] = []  # a heap of the times of packets whose frames have not come
        self._first_key = math.inf  # the time from which packets should give frames
        self._undecodable_at = self._unreadable_at = self._packet_time = -math.inf
        self._next_byte: int | None = None
        self._index_shift = 0

    def __iter__(self) -> Iterator[VideoFrame]:
        heard: list[av.Packet] = []
        stated = self.stream.sample_aspect_ratio or 1
        aspect = Fraction(stated.numerator, stated.denominator)
        channels = (self._audio.codec_context.channels or 2) if self._audio else 0
        for packet in self._packets():
            if packet is not None and packet.stream is not self.stream:
                heard.append(packet)
                continue
            for picture in self._decode(packet):
                self._advance(picture)
                duration = picture.duration * self._tick or 1 / self.rate
                sound, heard = self._sound(heard), []
                yield VideoFrame(
                    picture, self._number, self._time, duration, self.rate, aspect, channels, sound
                )
        self.last_sound = self._sound(heard)
        if self._undecodable_at >= self._time + (self._origin or 0):
            self.lost += len(self._awaited)

    def _packets(self) -> Iterator[av.Packet | None]:
        """Yield the packets of the video and its sound, and at the end None, which drains the decoder."""
        errors = 0
        while errors < _MOST_READ_ERRORS:
            try:
                for packet in chain(self._ahead, self._container.demux()):
                    if packet.size:
                        errors = 0
                        self._inspect(packet)
                        if packet.stream is self.stream or packet.stream is self._audio:
                            yield packet
                break
            except av.FFmpegError as error:
                if is_hang_up(self._container, error):
                    break
                if self._live:
                    raise
                errors += _MOST_READ_ERRORS if isinstance(error, av.error.ExitError) else 1  # a silent server
                self._unreadable_at = self._note_damage()
        yield None

    def _inspect(self, packet: av.Packet) -> None:
        """Note how far the container has been read, and any sign that packets are missing."""
        if packet.stream is self.stream:
            self.packets += 1
            if self.kind == "avi":
                self._restamp(packet)
            if packet.pts is not None and not packet.is_discard:
                self._packet_time = packet.pts * self._tick
                if self._first_key == math.inf and (packet.is_keyframe or self.kind in ("mov", "avi")):
                    self._first_key = self._packet_time
                if self._packet_time >= self._first_key:
                    heapq.heappush(self._awaited, self._packet_time)
            if packet.is_corrupt:
                self._unreadable_at = self._note_damage()
        if (stamp := packet.dts if self.kind == "avi" else packet.pts) is not None:
            end = float((stamp + (packet.duration or 0)) * packet.time_base)
            self.read_until = max(self.read_until, end)
        if self.kind == "matroska" and packet.pos is not None:
            if self._next_byte is not None and packet.pos - self._next_byte > _MOST_FRAMING_BYTES:
                self._unreadable_at = max(self._packet_time, self.read_until)
            self._next_byte = max(packet.pos, self._next_byte or 0) + packet.size

    def _restamp(self, packet: av.Packet) -> None:
        """Give an AVI's packet the time in the file's index. FFmpeg counts packets, and so misses a hole."""
        if packet.dts is None or packet.pos is None:
            return
        index = self.stream.index_entries
        at = bisect_left(range(len(index)), packet.pos, key=lambda each: index[each].pos + 8)
        if at < len(index) and index[at].pos + 8 == packet.pos:  # the index points at a header of 8 bytes
            shift = index[at].timestamp - packet.dts
            if shift > self._index_shift:
                self._index_shift, self._packet_time = shift, index[at].timestamp * self._tick
                self._unreadable_at = self._note_damage()
        packet.pts = packet.dts = packet.dts + self._index_shift

    def _decode(self, packet: av.Packet | None) -> list[av.VideoFrame]:
        try:
            return self.stream.codec_context.decode(packet)
        except av.FFmpegError:
            if self._first_key < math.inf:  # a broadcast may well begin between two key frames
                self._undecodable_at = self._note_damage()
            return []

    def _note_damage(self) -> float:
        """Return the container's time of the damage, as near as it is known."""
        if self.first_damage is None:
            self.first_damage = max(self._time, 0)
        return self._packet_time

    def _advance(self, picture: av.VideoFrame) -> None:
        """Move `_number` and `_time` on to this picture."""
        period = 1 / self.rate
        # An AVI stores no order of display, so the order of its packets has to do.
        ticks = picture.dts if self.kind == "avi" else picture.best_effort_timestamp
        if self._origin is None:
            lost_start = self._undecodable_at > -math.inf or self._index_shift
            first = 0.0 if self.kind == "avi" else self._first_key
            self._origin = min(first if lost_start else math.inf, (ticks or 0) * self._tick)
        previous = self._time + self._origin
        stamp = previous + period if ticks is None else ticks * self._tick
        if stamp < previous - _MOST_JITTER_SECONDS:  # the clock was set back, as between joined recordings
            self._origin += stamp - previous - period
            previous = stamp - period
        stamp = max(stamp, previous + min(period / 10, 1e-3))
        passed = 0
        while self._awaited and self._awaited[0] <= stamp + 1e-6:
            passed += previous + 1e-6 < heapq.heappop(self._awaited) < stamp - 1e-6
        if self._unreadable_at >= previous - _DAMAGE_REACH_SECONDS:
            lost = max(round((stamp - previous) * self.rate) - 1, 0)
        else:
            lost = passed if self._undecodable_at >= previous - _DAMAGE_REACH_SECONDS else 0
        if lost or picture.is_corrupt:
            self._note_damage()
        self.lost += lost
        self._number, self._time = self._number + lost + 1, stamp - self._origin

    def _sound(self, packets: list[av.Packet]) -> list[SoundPacket]:
        audio, origin = self._audio, self._origin or 0.0
        return [SoundPacket(audio.codec_context, packet, origin) for packet in packets] if audio else []
