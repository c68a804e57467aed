"""The one style of every plot."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ft2font import FT2Font

from mao_yolo.core.errors import unknown
from mao_yolo.core.files import atomic_write
from mao_yolo.core.fonts import font_for

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "0.92",
    "legend.frameon": False,
}


@cache
def _family(file: str) -> str:
    """Make a font known to Matplotlib, whose own list misses those installed since it first ran."""
    fontManager.addfont(file)
    return FT2Font(file).family_name


@contextmanager
def figure(path: Path, inches_wh: tuple[float, float], names: Iterable[str] = ()) -> Iterator[Figure]:
    """A figure that is saved on leaving, in the format of the suffix. It needs no display.

    `names` are the user's texts, for which fonts are found; show them through `fonts.legible`.
    """
    kind, kinds = path.suffix[1:].lower(), FigureCanvasBase.get_supported_filetypes()
    if kind not in kinds:
        raise unknown("picture format", kind, kinds)
    fonts = (font_for(frozenset(c)) for c in sorted(set("".join(names))) if not c.isascii())
    families = ["DejaVu Sans", *map(_family, dict.fromkeys(filter(None, fonts)))]
    with matplotlib.rc_context(_STYLE | {"font.family": families}):
        made = Figure(figsize=inches_wh, layout="constrained")
        yield made
        with atomic_write(path) as file:
            made.savefig(file, format=kind, dpi=130)
