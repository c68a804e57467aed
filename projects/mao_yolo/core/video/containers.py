"""Opens a file or an address in FFmpeg, so that it can reach nothing else and no error shows a password."""

import errno
import os
import warnings
from pathlib import Path
from typing import Any

import av
import certifi
from av.container import InputContainer

from mao_yolo.core.errors import UserError
from mao_yolo.core.video.names import Address

OPEN_SECONDS, SILENCE_SECONDS = 10.0, 5.0
"""How long a server may take to start a stream, and how long it may then send nothing."""

_NETWORK_OPTIONS = {
    "protocol_whitelist": "http,https,httpproxy,tcp,tls,rtp,udp,crypto",
    "rtsp_flags": "prefer_tcp",
    "analyzeduration": "400000",  # microseconds, by which a connection's first frame is late
    "fpsprobesize": "5",
    "tls_verify": "1",
}
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__.startswith("18.") else {}
"""PyAV 18 refuses tags that are not UTF-8 unless it is told otherwise. Later ones lack that argument."""


class VideoError(UserError):
    """A video that cannot be read at all."""

    def __init__(self, source: object, reason: str) -> None:
        super().__init__(f"{source}: {reason}")
        self.reason = reason


def open_container(source: Path | Address) -> InputContainer:
    """Open a source for reading, or raise a `VideoError`."""
    if isinstance(source, Address):
        authorities = os.environ.get("SSL_CERT_FILE") or certifi.where()
        name, options = source.url, _NETWORK_OPTIONS | {"ca_file": authorities}
        # Any address may redirect to one with TLS, so each gets all options.
        warnings.filterwarnings("ignore", "The demuxer did not use these options", module=__name__)
    else:  # no part of the name is taken for a protocol, and a playlist in disguise reaches no network
        name, options = f"file:{source.absolute()}", {"protocol_whitelist": "file"}
    timeout = (OPEN_SECONDS, SILENCE_SECONDS) if isinstance(source, Address) else None
    try:
        return av.open(name, container_options=options, timeout=timeout, **_ANY_TAGS)
    except av.FFmpegError as error:
        why = _explain(error, source)
    raise VideoError(source, f"gave no frames; {why}.")  # out here, it has no context that holds the address


def _explain(error: av.FFmpegError, source: Path | Address) -> str:
    """Say why reading failed. FFmpeg's own message would name the whole address."""
    if isinstance(error, av.error.HTTPUnauthorizedError | av.error.HTTPForbiddenError):
        return "the server refused the user name or password (write # as %23, / as %2F and ? as %3F)"
    if isinstance(error, av.error.ExitError):
        return "the server did not answer in time"
    if isinstance(source, Address) and error.errno == errno.EIO:
        secure = source.url.startswith(("https", "rtsps"))
        return "the host is unknown or closed the connection" + secure * ", or its certificate is not trusted"
    is_refused = isinstance(error, FileNotFoundError | PermissionError | IsADirectoryError)
    if is_refused or (isinstance(source, Address) and not isinstance(error, av.error.InvalidDataError)):
        return (words := str(error.strerror))[:1].lower() + words[1:]
    return "it is damaged or of an unknown kind"


def is_recording(container: InputContainer) -> bool | None:
    """Say whether what an address gave is a file with an end, or None if it does not tell."""
    match container.format.name.split(",")[0]:
        case "rtsp" | "mpjpeg":
            return False
        case "hls":
            return bool(container.duration)
        case "matroska" if container.duration:  # which a live one cannot state
            return True
        case _:
            return bool(container.size) or any(stream.frames for stream in container.streams.video) or None
