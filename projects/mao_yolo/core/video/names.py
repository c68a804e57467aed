"""How videos are named."""

VIDEO_SUFFIXES = frozenset(
    (
        *(".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".ts", ".mts", ".wmv", ".flv"),
        *(".3gp", ".3g2", ".m2ts", ".m2v", ".vob", ".ogv", ".asf", ".mxf", ".y4m"),
        *(".h264", ".264", ".h265", ".265", ".hevc", ".mjpg", ".mjpeg"),
    )
)
