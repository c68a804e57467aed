"""Finds an installed font for text in any script."""

import unicodedata
import warnings
from functools import cache, lru_cache


@cache
def _installed() -> list[tuple[str, str]]:
    """Family and file of the upright fonts, Matplotlib's default first, then the regular sans-serifs."""
    from matplotlib import font_manager

    usable = [
        f for f in font_manager.fontManager.ttflist if f.style == "normal" and "Last Resort" not in f.name
    ]
    usable.sort(key=lambda f: (f.name != "DejaVu Sans", f.weight != 400, "Sans" not in f.name, f.fname))
    return list(dict.fromkeys((font.name, str(font.fname)) for font in usable))


@lru_cache(maxsize=1024)
def font_for(characters: frozenset[str]) -> tuple[str, str] | None:
    """Family and file of the first font that has all the characters."""
    from matplotlib.ft2font import FT2Font

    for family, file in _installed():
        try:
            font = FT2Font(file)
        except (OSError, RuntimeError):  # removed since Matplotlib listed it
            continue
        if all(font.get_char_index(ord(character)) for character in characters):
            return family, file
    return None


def legible(text: str) -> str:
    """The text on one line. A character that no font has is spelled as its code point, with a warning."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    missing = {c for c in text if not c.isascii() and font_for(frozenset(c)) is None}
    if missing:
        warnings.warn(
            "No installed font has some characters of the labels, so pictures show their code points. "
            "Install one that does, such as Debian's fonts-noto-cjk, and delete Matplotlib's font cache.",
            stacklevel=1,
        )
    return "".join(f"[{ord(c):04X}]" if c in missing else c for c in text)
