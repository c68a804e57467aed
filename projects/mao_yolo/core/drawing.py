"""Boxes and labels on images. Images are BGR, and every `draw_` function and `grid` return a new one."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mao_yolo.core.boxes import Size, area, clip, intersection
from mao_yolo.core.fonts import font_for, legible
from mao_yolo.core.resampling import size_of

Colour = tuple[int, int, int]

PALETTE = (
    *("#ff4d4d", "#1ea7ff", "#ffd21f", "#2fd46b", "#c56bff", "#ff8c1a", "#19e0d2", "#ff6ec7", "#b4e61e"),
    *("#5b6cff", "#b5651d", "#00897b", "#ffb3a7", "#8e24aa", "#9ad7ff", "#827717", "#c2185b", "#c8ffc8"),
    *("#0d47a1", "#f5deb3", "#b0b0b0"),
)
_PAPER: Colour = (32, 32, 32)
_GAP = 4


def colour_of(class_id: int) -> Colour:
    """Return a class's colour as BGR. `LEFT_OUT`, as the last of the palette, is grey."""
    red, green, blue = bytes.fromhex(PALETTE[class_id % len(PALETTE)][1:])
    return blue, green, red


@lru_cache(maxsize=64)
def _font(file: str | None, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)


@lru_cache(maxsize=4096)
def _tag(text: str, size: int, colour: Colour) -> np.ndarray:
    """Render text on a patch of colour. Pillow does it, because OpenCV's own font lacks most scripts."""
    text = legible(text)
    file = None if text.isascii() else font_for(frozenset(text)) or font_for(frozenset(max(text)))
    font = _font(file, size)
    margin = max(size // 6, 1)
    tag = Image.new("RGB", (round(font.getlength(text)) + 2 * margin, size + 2 * margin), colour)
    ink = "black" if np.dot(colour, (0.114, 0.587, 0.299)) > 125 else "white"
    ImageDraw.Draw(tag).text((margin, margin + round(size * 0.8)), text, ink, font, anchor="ls")
    return np.asarray(tag)


def _paste(image: np.ndarray, patch: np.ndarray, left: int, top: int) -> None:
    window = image[top : top + patch.shape[0], left : left + patch.shape[1]]
    window[:] = patch[: window.shape[0], : window.shape[1]]


def _place(box: np.ndarray, tag_wh: Size, image_wh: Size, taken: np.ndarray) -> np.ndarray:
    """Return the xyxy place near a box where its tag hides least.

    `taken` holds the N boxes and then their N tags. Hiding a small box, or a tag, costs most.
    """
    (left, top, right, bottom), (width, height) = box.tolist(), tag_wh
    corners = [
        (x, y)
        for rows in range(4)
        for y in (top - (rows + 1) * height, bottom + rows * height)
        for x in (left, right - width)
    ]
    distance = np.arange(len(corners))
    inside = np.minimum(corners, np.subtract(image_wh, tag_wh)).clip(0)
    spots = np.hstack([inside, inside + tag_wh])
    reach = np.concatenate([spots[:, :2].min(0), spots[:, 2:].max(0)])
    near = np.flatnonzero(intersection(reach, taken))
    weights = np.where(near < len(taken) // 2, 1, 4) / area(taken[near])
    hidden = (intersection(spots[:, None], taken[near]) * weights).sum(1)
    return spots[(hidden + 0.012 * distance).argmin()]


def pen_sizes(image_wh: Size, least_width: int = 1) -> tuple[int, int]:
    """Return the width of lines and the height of text that suit an image, in pixels."""
    scale = (image_wh[0] * image_wh[1]) ** 0.5
    return max(round(scale / 450), least_width), max(round(scale / 55), 11)


def write_text(
    image: np.ndarray, text: str, corner_xy: tuple[int, int], size: int, colour: Colour = _PAPER
) -> int:
    """Put text on a patch into the image itself, moved inside if need be. Return the patch's height."""
    tag = _tag(text, size, colour)
    left, top = np.minimum(corner_xy, np.subtract(size_of(image), size_of(tag))).clip(0).tolist()
    _paste(image, tag, left, top)
    return len(tag)


def draw_boxes(
    image: np.ndarray,
    boxes: np.ndarray,
    texts: Sequence[str] | None,
    class_ids: Sequence[int] | np.ndarray,
    least_width: int = 1,
) -> np.ndarray:
    """Outline boxes (N, 4) xyxy in their classes' colours, each with its text if any.

    Outlines lie outside the boxes, and a text moves aside, on a leader line, rather than cover an object.
    Earlier boxes have the first choice of place.
    """
    drawn, image_wh = image.copy(), size_of(image)
    line, size = pen_sizes(image_wh, least_width)
    grown = np.rint(boxes).reshape(-1, 4) + np.array([-line, -line, line, line])
    frames = clip(grown, image_wh).astype(int)
    colours = [colour_of(int(class_id)) for class_id in class_ids]
    for (left, top, right, bottom), colour in zip(frames.tolist()[::-1], colours[::-1], strict=True):
        for inset in range(line):
            cv2.rectangle(drawn, (left + inset, top + inset), (right - 1 - inset, bottom - 1 - inset), colour)
    taken, tags = np.vstack([frames, np.zeros_like(frames)]), []
    for index, text in enumerate(texts or ()):
        if text:
            tag = _tag(text, size, colours[index])
            spot = taken[len(frames) + index] = _place(frames[index], size_of(tag), image_wh, taken)
            start = ((frames[index, :2] + frames[index, 2:]) // 2).clip(spot[:2], spot[2:] - 1)
            end = start.clip(frames[index, :2], frames[index, 2:] - 1)
            cv2.line(drawn, start.tolist(), end.tolist(), colours[index])
            tags.append((tag, *spot[:2].tolist()))
    for tag, left, top in reversed(tags):
        _paste(drawn, tag, left, top)
    return drawn


def grid(images: Sequence[np.ndarray], columns: int, captions: Sequence[str] | None = None) -> np.ndarray:
    """Lay out one or more images in rows, unscaled, each under its caption."""
    columns = min(columns, len(images))
    width = max(image.shape[1] for image in images)
    size = max(width // 60, 14)
    rows = []
    for first in range(0, len(images), columns):
        cells = images[first : first + columns]
        tags = [_tag(text, size, _PAPER) for text in (captions or ())[first : first + columns]]
        band = _GAP + max((len(tag) for tag in tags), default=0)
        row = np.full((band + max(map(len, cells)), columns * (width + _GAP) + _GAP, 3), _PAPER, np.uint8)
        for column, cell in enumerate(cells):
            left = _GAP + column * (width + _GAP)
            _paste(row, cell, left, band)
            if tags:
                _paste(row, tags[column][:, :width], left, _GAP)
        rows.append(row)
    return np.vstack([*rows, np.full_like(rows[0], _PAPER, shape=(_GAP, *rows[0].shape[1:]))])
