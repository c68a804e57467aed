"""Small videos whose frames show their own numbers, and ways to damage them."""

from fractions import Fraction

import av
import numpy as np

CODECS = {".avi": "mpeg4", ".webm": "libvpx-vp9"}


def picture(number, size_wh=(96, 64)):
    """Eight bars that spell the number in binary, over noise that gives each packet some weight."""
    width, height = size_wh
    pixels = np.random.default_rng(number).integers(0, 256, (height, width, 3), np.uint8)
    pixels[: height // 2] = 255 * (number >> (np.arange(width) * 8 // width) & 1)[:, None]
    return pixels


def number_in(pixels):
    height, width = pixels.shape[:2]
    return sum(int(pixels[height // 4, (2 * bit + 1) * width // 16, 1] > 127) << bit for bit in range(8))


def write_clip(
    path, times=None, rate=10, size_wh=(96, 64), codec=None, turn=0, tone=None, draw=picture, **mux
):
    """Write a frame at each of `times`. `tone` is the first and last second of a beep in a silent track."""
    times = np.arange(40) / rate if times is None else times
    rate = Fraction(rate).limit_denominator(1001)
    tick = 1 / rate if path.suffix in (".avi", ".h264") else Fraction(1, 90000)
    with av.open(str(path), "w", options=mux) as file:
        options = {"g": "5", "sc_threshold": "0"} | ({} if path.suffix == ".avi" else {"bf": "2"})
        name = codec or CODECS.get(path.suffix, "libx264")
        video = file.add_stream(name, rate, options, time_base=tick)
        encoder = video.codec_context
        (encoder.width, encoder.height), encoder.thread_count = size_wh, 1
        if turn:
            video.set_display_rotation(turn)
        if tone:
            coder = {"aac_coder": "fast"}  # the default one in PyAV 19.2 never finishes this tone
            name, options = ("pcm_s16le", {}) if path.suffix == ".avi" else ("aac", coder)
            audio = file.add_stream(name, 16000, options, layout="mono")
            seconds = np.arange(round((times[-1] + 1 / rate) * 16000)) / 16000
            wave = np.sin(2 * np.pi * 440 * seconds) * ((tone[0] <= seconds) & (seconds < tone[1])) / 2
            sound = av.AudioFrame.from_ndarray(wave[None].astype(np.float32), "fltp", "mono")
            sound.rate, sound.pts = 16000, 0
            file.mux(audio.encode(sound) + audio.encode())
        for number, time in enumerate(times):
            frame = av.VideoFrame.from_ndarray(draw(number, size_wh), "bgr24")
            frame.pts, frame.time_base = round(time / tick), tick
            file.mux(video.encode(frame))
        file.mux(video.encode())
    return path


def zero_packets(path, first, last):
    """Overwrite the bytes from one video packet up to another, in the order of the file."""
    with av.open(str(path)) as file:
        places = [packet.pos for packet in file.demux(video=0) if packet.size]
    start, end = (places[each] - (8 if path.suffix == ".avi" else 0) for each in (first, last))
    content = bytearray(path.read_bytes())
    content[start:end] = bytes(end - start)
    path.write_bytes(content)
