"""Finds an installed font for text in any script."""

import logging
import unicodedata
from functools import cache, lru_cache
from pathlib import Path


@cache
def _installed() -> list[str]:
    """List the font files: Matplotlib's own DejaVu Sans, then the system's, regular sans-serifs first."""
    import matplotlib
    from matplotlib.font_manager import findSystemFonts

    def rank(file: str) -> tuple[bool, bool, int, str]:
        name = Path(file).stem.lower()
        return (
            any(word in name for word in ("bold", "ital", "thin", "light")),
            "sans" not in name,
            len(name),
            file,
        )

    system = (file for file in findSystemFonts() if "lastresort" not in file.lower())
    return [f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf", *sorted(system, key=rank)]


@lru_cache(maxsize=4096)
def font_for(characters: frozenset[str]) -> str | None:
    """Return the file of the first scalable font that has all the characters."""
    from matplotlib.ft2font import FT2Font

    for file in _installed():
        try:
            font = FT2Font(file)
        except (OSError, RuntimeError):  # a kind of font that FreeType cannot read
            continue
        if font.scalable and all(font.get_char_index(ord(character)) for character in characters):
            return file
    return None


@cache
def _warn_once() -> None:
    logging.getLogger(__name__).warning(
        "No installed font has some characters of these names, so pictures show their code points. "
        "Install one that does; on Debian and Ubuntu, fonts-noto-cjk or fonts-noto-core."
    )


def legible(text: str) -> str:
    """Put the text on one line, and spell a character that no font has as its code point, with a warning."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    missing = {c for c in text if not c.isascii() and font_for(frozenset(c)) is None}
    if missing:
        _warn_once()
    return "".join(f"[{ord(c):04X}]" if c in missing else c for c in text)
