"""A report as one HTML page that needs no other file and runs no script."""

import base64
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from mao_yolo.core.resampling import resize, size_of
from mao_yolo.reports.table_files import Table

_LONG_SIDE_PX = 1800


@dataclass(frozen=True)
class Pictures:
    title: str
    images: Sequence[Path | np.ndarray]
    """PNG files, which are embedded as they are, or BGR images, which become JPEGs of a bounded size."""
    note: str = ""


def _data_url(image: Path | np.ndarray) -> str:
    if isinstance(image, Path):
        return f"data:image/png;base64,{base64.b64encode(image.read_bytes()).decode()}"
    scale = min(_LONG_SIDE_PX / max(size_of(image)), 1)
    width, height = (math.ceil(side * scale) for side in size_of(image))
    _, jpeg = cv2.imencode(".jpg", resize(image, (width, height)))
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}"


def page(
    title: str, remarks: Sequence[str], sections: Sequence[Table | Pictures], facts: Mapping[str, str]
) -> str:
    """The page's HTML: the opening remarks, the sections in order, and how it was all measured."""
    environment = Environment(
        loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["data_url"] = _data_url
    filled = [section for section in sections if isinstance(section, Table) or section.images]
    return environment.get_template("page.html").render(
        title=title, remarks=remarks, sections=filled, facts=facts
    )
