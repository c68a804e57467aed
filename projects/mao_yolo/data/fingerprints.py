"""Recognising a picture by its content, whatever its file is called.

A fingerprint is a row of 262 bytes: a grey 16x16 thumbnail, the picture's width and height, and where its
objects are if they are too small to show in the thumbnail. Two pictures are the same if their thumbnails
differ by no more than saving or resizing would cause. The largest difference decides, not the mean, so a
fixed camera's frame in which one person has moved is another picture.
"""

import base64
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from mao_yolo.core.annotations import Annotation
from mao_yolo.core.batches import batched
from mao_yolo.core.boxes import Size
from mao_yolo.core.cores import usable_cores
from mao_yolo.core.images import ImageError, read_reduced
from mao_yolo.core.progress import progress_bar
from mao_yolo.core.resampling import size_of
from mao_yolo.core.threads import ordered_map

_SIDE = 16
_CELLS = _SIDE * _SIDE
_BYTES = _CELLS + 6
_LEAST_PIXELS = 80
"""A JPEG is decoded at a half, a quarter or an eighth of its size, while its short side keeps this many."""
_MOST_THREADS = 8

_LEAF = 48
"""The search compares a picture with at most this many others at a time."""
_MARGIN = 6
"""A picture whose cell is within this many grey levels of a branching point is sought in both branches."""
_DETOURS = 2
"""How often that may happen on one path. The limit keeps the search fast among very similar pictures."""


def fingerprint(image: np.ndarray) -> np.ndarray:
    """Return the (262,) uint8 fingerprint of (H, W, 3) BGR pixels."""
    return _fingerprint(image, size_of(image), 1)


def fingerprint_files(paths: Sequence[Path | None]) -> np.ndarray:
    """Return the (N, 262) uint8 fingerprints of image files. One that cannot be read matches nothing."""
    batches = list(batched(paths, 16))
    workers = min(usable_cores(), _MOST_THREADS)
    done = ordered_map(lambda batch: [_of_file(path) for path in batch], batches, workers)
    return stack([row for rows in progress_bar(done, "Comparing images", len(batches)) for row in rows])


def stack(rows: Sequence[np.ndarray | None]) -> np.ndarray:
    """Join single fingerprints into an (N, 262) array. None stands for a picture that matches nothing."""
    nothing = np.zeros(_BYTES, np.uint8)
    return np.array([nothing if row is None else row for row in rows], np.uint8).reshape(-1, _BYTES)


def with_objects(
    fingerprints: np.ndarray, boxes: Iterable[np.ndarray | None], relative: bool = False
) -> np.ndarray:
    """Return fingerprints that tell apart pictures whose only differences are objects smaller than a cell.

    Their last two bytes are the mean centre of such a picture's objects, 255 if it has none, and else 0.

    Args:
        boxes: each picture's (N, 4) xyxy, or None if they are not known.
        relative: whether those are shares of the picture, and not pixels.
    """
    marked = fingerprints.copy()
    for row, size_wh, xyxy in zip(marked, _sizes(fingerprints).tolist(), boxes, strict=True):
        if xyxy is None or not all(size_wh):
            continue
        (width, height), corners = (1, 1) if relative else size_wh, xyxy.tolist()
        if not corners:
            row[-2:] = 255
        elif all(abs((x2 - x1) * (y2 - y1)) * _CELLS < width * height for x1, y1, x2, y2 in corners):
            centre = xyxy.reshape(-1, 2).mean(axis=0) / (width, height)
            row[-2:] = np.rint(1 + 250 * centre.clip(0, 1))
    return marked


def fingerprint_annotations(annotations: Sequence[Annotation]) -> np.ndarray:
    """Return the fingerprints of labelled images."""
    return with_objects(fingerprint_files([a.image for a in annotations]), (a.boxes for a in annotations))


def pack(fingerprints: np.ndarray) -> str:
    """Encode fingerprints as text, for a checkpoint or a JSON file."""
    return base64.b64encode(zlib.compress(fingerprints.tobytes(), 1)).decode("ascii")


def unpack(text: str) -> np.ndarray:
    """Decode what `pack` returned."""
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), np.uint8).reshape(-1, _BYTES)


def find_same(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """For each of `these` fingerprints, return the index of the same picture among `those`, or -1."""
    found = np.full(len(these), -1)
    for mine, theirs in _candidates(these, those):
        mine = mine[found[mine] < 0]
        rows, columns = _close_pairs(these[mine], those[theirs])
        same = is_same(these[mine[rows]], those[theirs[columns]])
        found[mine[rows[same]]] = theirs[columns[same]]
    return found


def same_pairs(fingerprints: np.ndarray) -> list[tuple[int, int]]:
    """Return pairs of rows that are the same picture: for each picture, its closest few copies."""
    pairs: set[tuple[int, int]] = set()
    for mine, theirs in _candidates(fingerprints, fingerprints):
        rows, columns = _close_pairs(fingerprints[mine], fingerprints[theirs])
        found = np.sort([mine[rows], theirs[columns]], axis=0)
        found = found[:, found[0] != found[1]]
        pairs.update(zip(*found[:, is_same(*fingerprints[found])].tolist(), strict=True))
    return sorted(pairs)


def thumbnails(fingerprints: np.ndarray) -> np.ndarray:
    """Return the (N, 16, 16) grey thumbnails."""
    return fingerprints[:, :_CELLS].reshape(-1, _SIDE, _SIDE)


def is_same(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Compare two (N, 262) arrays row by row, and return (N,) bool."""
    cells = first[:, :_CELLS].astype(np.float32)
    change = cells - second[:, :_CELLS]
    short_side = np.minimum(_sizes(first), _sizes(second)).min(axis=1)
    cell_pixels = np.maximum(short_side, _SIDE) / _SIDE
    ordered = np.sort(np.abs(change), axis=1)
    # Resizing without smoothing changes all the cells a little, where a moving object changes a few.
    resized = (_sizes(first) != _sizes(second)).any(axis=1)
    aliasing = resized * np.minimum(ordered[:, : _CELLS * 15 // 16].mean(axis=1), 24 / cell_pixels)
    contrast = cells.std(axis=1)
    places = first[:, -2:].astype(int), second[:, -2:].astype(int)
    moved = places[0].any(axis=1) & places[1].any(axis=1) & (abs(places[0] - places[1]) > 3).any(axis=1)
    return (
        (short_side > 0)
        & ~(moved & change.any(axis=1))
        & (ordered[:, -1] <= 2 + 16 / cell_pixels + 8 * aliasing)
        & (np.abs(change.mean(axis=1)) <= 2)
        & (change.std(axis=1) <= np.minimum(0.7 * contrast, _largest_deviation(contrast)))
    )


def _largest_deviation(contrast: np.ndarray) -> np.ndarray:
    """How far a copy's cells may deviate from those of a thumbnail with that standard deviation."""
    return 1.5 + 0.12 * contrast


def _sizes(fingerprints: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(fingerprints[:, _CELLS:-2]).view("<u2")


def _close_pairs(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows of `first` that may have a copy in `second`, and the nearest four there for each."""
    a, b = (rows[:, :_CELLS].astype(np.float32) - 128 for rows in (first, second))
    squares = ((a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T) / _CELLS
    nearest = np.argsort(squares, axis=1, kind="stable")[:, :4]
    limit = _largest_deviation(a.std(axis=1)) ** 2 + 4
    rows, ranks = np.nonzero(np.take_along_axis(squares, nearest, axis=1) <= limit[:, None])
    return rows[::-1], nearest[rows, ranks][::-1]


def _candidates(these: np.ndarray, those: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield indices into both arrays, in blocks of pictures that are alike enough to be compared.

    This is a k-d tree that is searched while it is built. It branches on the cell that varies most, so among
    a fixed camera's frames it looks at the places where things move.
    """
    mine, theirs = (np.flatnonzero(_sizes(rows)[:, 0]) for rows in (these, those))
    pending = [(mine, np.zeros(len(mine), np.int8), theirs)]
    while pending:
        mine, detours, theirs = pending.pop()
        if not (len(mine) and len(theirs)):
            continue
        if len(theirs) <= _LEAF:
            yield mine, theirs
            continue
        spread = those[theirs[:: len(theirs) // _LEAF], :_CELLS].var(axis=0, dtype=np.float32)
        if not spread.any():
            spread = np.ptp(those[theirs, :_CELLS], axis=0)
        if not spread.any():
            yield mine, theirs[:_LEAF]
            continue
        cell = spread.argmax()
        values = those[theirs, cell]
        middle = (int(values.min()) + int(values.max())) // 2 + 0.5
        offset = these[mine, cell] - middle
        may_cross = (np.abs(offset) < _MARGIN) & (detours < _DETOURS)
        for own, side in ((offset < 0, values < middle), (offset > 0, values > middle)):
            taken = own | may_cross
            pending.append((mine[taken], (detours + ~own)[taken], theirs[side]))


def _of_file(path: Path | None) -> np.ndarray | None:
    try:
        status = path and path.stat()
    except OSError:
        return None
    return _of_version(path, (status.st_size, status.st_ino, status.st_ctime_ns)) if status else None


@lru_cache(2**17)  # a split, a checkpoint and each row of a study all ask about the same files
def _of_version(path: Path, version: tuple[int, ...]) -> np.ndarray | None:
    try:
        return _fingerprint(*read_reduced(path, _LEAST_PIXELS))
    except ImageError:
        return None


def _fingerprint(pixels: np.ndarray, size_wh: Size, scale: int) -> np.ndarray:
    """Each of the pixels covers `scale` by `scale` of a picture of that size."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    while min(grey.shape) >= 2 * _LEAST_PIXELS:  # halving is by far OpenCV's fastest way to average
        if any(short := [int(side % 4 == 1) for side in grey.shape]):  # their halves would round down
            grey = cv2.copyMakeBorder(grey, 0, short[0], 0, short[1], cv2.BORDER_REPLICATE)
        grey, scale = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 2 * scale
    cells = _weights(size_wh[1], scale) @ grey.astype(np.float32) @ _weights(size_wh[0], scale).T
    size = np.minimum(size_wh, 2**16 - 1).astype("<u2").view(np.uint8)
    return np.concatenate([np.rint(cells).astype(np.uint8).ravel(), size, np.zeros(2, np.uint8)])


@lru_cache(512)
def _weights(length: int, scale: int) -> np.ndarray:
    """How much each pixel along one side counts in each cell. The cells overlap, which evens out noise."""
    edges = np.minimum(np.arange(0, length + scale, scale), length) * _SIDE / length
    centres, widths = (edges[1:] + edges[:-1]) / 2, np.diff(edges)
    reach = max(1, widths[0])
    weights = np.maximum(0, reach - np.abs(centres - np.arange(0.5, _SIDE)[:, None])) * widths
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
