"""Carries a source's sound over into a new video."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction

import av
import numpy as np
from av.container import OutputContainer

from mao_yolo.core.video.frame import SoundPacket

_RATE = 48_000
_SLACK_SAMPLES = _RATE // 25
"""Time stamps are rounded, so a smaller gap or overlap between two packets is none."""
_FAR_SECONDS = 10


class SoundTrack:
    """Encodes sound anew, in step with the pictures: gaps become silence, and overlaps are cut."""

    def __init__(self, container: OutputContainer, codec: str, channels: int) -> None:
        self._container, self._channels = container, min(channels, 2)
        self._layout = "mono" if channels == 1 else "stereo"
        options = {"aac_coder": "fast"} if codec == "aac" else {}
        stream = container.add_stream(codec, _RATE, options, layout=self._layout)
        assert isinstance(stream, av.AudioStream)
        self._stream, stream.codec_context.bit_rate = stream, 64_000 * self._channels
        self._resamplers: dict[tuple[str, str, int], av.AudioResampler] = {}
        self._waiting: deque[SoundPacket] = deque()
        self._written = 0  # samples

    def add(self, packets: list[SoundPacket], until: float) -> None:
        """Write the sound up to that second of the video, and keep the rest for later."""
        self._waiting += packets
        while self._waiting and self._written < until * _RATE:
            for seconds, samples in self._decode(self._waiting.popleft()):
                is_timed = seconds is not None and seconds < until + _FAR_SECONDS
                gap = round(seconds * _RATE) - self._written if seconds is not None and is_timed else 0
                if abs(gap) <= _SLACK_SAMPLES and self._written:
                    gap = 0
                if gap > _FAR_SECONDS * _RATE:  # a long outage is not worth encoding
                    self._written += gap
                elif gap > 0:
                    self._encode(np.zeros((self._channels, gap), np.float32))
                self._encode(samples[:, max(-gap, 0) :])

    def finish(self) -> None:
        if not self._written:  # players refuse a track that is empty
            self._encode(np.zeros((self._channels, _SLACK_SAMPLES), np.float32))
        self._container.mux(self._stream.encode())

    def _decode(self, sound: SoundPacket) -> Iterator[tuple[float | None, np.ndarray]]:
        """Yield the packet's samples, (channels, N), with their time in the video. Damage gives none."""
        try:
            frames = [each for frame in sound.decoder.decode(sound.packet) for each in self._resample(frame)]
        except av.FFmpegError:
            return
        for frame in frames:
            yield None if frame.time is None else frame.time - sound.origin, frame.to_ndarray()

    def _resample(self, frame: av.AudioFrame) -> list[av.AudioFrame]:
        kind = frame.format.name, frame.layout.name, frame.rate  # a broadcast may change these at any time
        if kind not in self._resamplers:
            self._resamplers = {kind: av.AudioResampler("fltp", self._layout, _RATE)}
        return self._resamplers[kind].resample(frame)

    def _encode(self, samples: np.ndarray) -> None:
        if samples.size:
            clean = np.nan_to_num(np.ascontiguousarray(samples)).clip(-1, 1)  # encoders fail on anything else
            frame = av.AudioFrame.from_ndarray(clean, "fltp", self._layout)
            frame.rate, frame.time_base, frame.pts = _RATE, Fraction(1, _RATE), self._written
            self._container.mux(self._stream.encode(frame))
            self._written += samples.shape[1]
