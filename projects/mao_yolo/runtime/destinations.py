"""Settles which files a prediction writes, before it starts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mao_yolo.core.errors import UserError, unknown
from mao_yolo.core.images import IMAGE_SUFFIXES
from mao_yolo.core.video.names import WRITABLE_VIDEO_SUFFIXES
from mao_yolo.runtime.frames import MediaSource
from mao_yolo.runtime.outputs import PREDICTED, RESULT_FORMATS
from mao_yolo.runtime.sources import is_video

_WRITABLE = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")
_RESULT_SUFFIXES = (".json", ".jsonl", ".csv")


@dataclass(frozen=True)
class Destinations:
    formats: Mapping[str, Path] = field(default_factory=dict)
    """The file or folder for each of `RESULT_FORMATS` that was asked for."""
    drawn: Mapping[MediaSource, Path] = field(default_factory=dict)
    """The file for each source's drawn copy."""

    @property
    def files(self) -> list[Path]:
        return [*self.formats.values(), *self.drawn.values()]


def drawn_name(name: Path) -> Path:
    """Return the source's own name, with a suffix added if its format is not a usual one to write."""
    suffixes, fallback = ((".mp4",), ".mp4") if is_video(name) else (_WRITABLE, ".jpg")
    return name if name.suffix.lower() in suffixes else name.with_name(name.name + fallback)


def refuse_to_replace(files: Iterable[Path], sources: Iterable[Path], overwrite: bool) -> None:
    """Raise a `UserError` if a file exists. `overwrite` allows that, except for one of the sources."""
    if not (existing := [file for file in files if file.exists()]):
        return
    inputs = {source.resolve() for source in sources}
    for file in existing:
        if file.resolve() in inputs:
            raise UserError(f"{file} is one of the sources. Write the results to another folder.")
    if not overwrite:
        raise UserError(f"{existing[0]} exists. Choose another folder, or add --overwrite.")


def _refuse_foreign_labels(folder: Path) -> None:
    """The folder is replaced as a whole, so it may hold nothing but an earlier job's label files."""
    files = [each for each in folder.rglob("*") if not each.is_dir() and not each.name.startswith(".")]
    is_ours = (folder / PREDICTED).exists() and all(file.suffix == ".txt" for file in files)
    if folder.is_file() or (files and not is_ours):
        raise UserError(f"{folder} holds more than an earlier prediction's labels. Choose another folder.")


def _single_file(out: Path, save: Sequence[str] | None, sources: Sequence[MediaSource]) -> Destinations:
    if (suffix := out.suffix.lower()) in _RESULT_SUFFIXES:
        kind, *others = wanted = save or [suffix[1:]]
        if others or kind not in RESULT_FORMATS or not RESULT_FORMATS[kind].file_name.endswith(suffix):
            raise UserError(f"{out} cannot hold {' and '.join(wanted)}. Name a folder.")
        return Destinations(formats={kind: out})
    first, *rest = sources
    fits = is_video(out) if is_video(first) else suffix in _WRITABLE
    if rest or not fits or set(save or ()) - {"drawn"}:
        raise UserError(f"{out} can only be the drawn copy of one source of its kind. Name a folder.")
    if is_video(out) and suffix not in WRITABLE_VIDEO_SUFFIXES:
        raise unknown("format to write a video in", suffix, WRITABLE_VIDEO_SUFFIXES)
    return Destinations(drawn={first: out})


def _folder(out: Path, save: Sequence[str], names: Mapping[MediaSource, Path]) -> Destinations:
    formats = {kind: out / RESULT_FORMATS[kind].file_name for kind in save if kind != "drawn"}
    drawn = {source: out / drawn_name(name) for source, name in names.items() if "drawn" in save}
    uses = Counter(drawn.values())
    if "yolo" in formats:
        uses.update(formats["yolo"] / name.with_suffix(".txt") for name in (*names.values(), Path("classes")))
    if "mot" in formats:
        uses.update(formats["mot"] / name.with_suffix(".txt") for name in names.values())
    if shared := [file for file, count in uses.items() if count > 1]:
        raise UserError(f"Two sources would both be written to {shared[0]}. Rename one, or run them apart.")
    return Destinations(formats, drawn)


def choose_destinations(
    out: Path,
    save: Sequence[str] | None,
    names: Mapping[MediaSource, Path],
    overwrite: bool,
    counting: bool = False,
) -> Destinations:
    """Settle what to write where, and refuse to replace anything unasked.

    `out` is a folder, or a file whose suffix says what goes into it. `names` has each source's name from
    `relative_names`. When `counting`, a folder always gets the counts' table and plot.
    """
    for kind in save or ():
        if kind not in (choices := ("drawn", *RESULT_FORMATS)):
            raise unknown("format to save", kind, choices)
        if kind in ("counts", "plot") and not counting:
            raise UserError(f"Saving {kind} needs a line to count at: --line X1,Y1,X2,Y2.")
    is_file = not out.is_dir() and (
        is_video(out) or out.suffix.lower() in {*_RESULT_SUFFIXES, *IMAGE_SUFFIXES}
    )
    in_folder = [*(save or ["drawn", "json"]), *(["counts", "plot"] if counting else [])]
    chosen = _single_file(out, save, list(names)) if is_file else _folder(out, in_folder, names)
    refuse_to_replace(chosen.files, (source for source in names if isinstance(source, Path)), overwrite)
    for kind, target in chosen.formats.items():
        if RESULT_FORMATS[kind].is_folder:
            _refuse_foreign_labels(target)
    return chosen
