"""What the readers of all forms share: resolving names, checking numbers and gathering the rows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from shlex import quote

import numpy as np

from mao_yolo.core.annotations import LEFT_OUT, Split
from mao_yolo.core.boxes import box_wh
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation.flat import Found
from mao_yolo.evaluation.ids import image_ids


class Collector:
    """Gathers the detections of one split from any number of files."""

    def __init__(
        self, split: Split, class_map: Mapping[str, str | None], notify: Callable[[str], None]
    ) -> None:
        self.split, self.notify = split, notify
        self.labels: dict[str, int] = {}
        """Each name that a result file may use, and its class or `LEFT_OUT`."""
        for annotation in split.annotations:
            self.labels.update(zip(annotation.names, annotation.labels.tolist(), strict=True))
        self.labels |= {name: label for label, name in enumerate(split.classes)}
        for old, new in class_map.items():
            if new is None or new in self.labels:
                self.labels.setdefault(old, LEFT_OUT if new is None else self.labels[new])
        self.images = {str(number): place for place, number in enumerate(image_ids(split))}
        self.images |= {annotation.id: place for place, annotation in enumerate(split.annotations)}
        self._left_out: Counter[str] = Counter()
        self._parts = [(np.zeros(0, int), np.zeros(0, int), np.zeros((0, 5)))]

    def add(self, file: Path, ids: Sequence[str], names: Sequence[str], values: np.ndarray) -> None:
        """Take N detections: their images, their classes, and (N, 5) xyxy boxes with scores."""
        try:
            images = np.array([self.images[name] for name in ids], int)
        except KeyError as error:
            raise UserError(
                f'{file}: image "{error.args[0]}" is not in the split "{self.split.name}". '
                "Choose the split that these results are for with --split."
            ) from None
        try:
            labels = np.array([self.labels[name] for name in names], int)
        except KeyError as error:
            name = error.args[0]
            raise UserError(
                f'{file}: class "{name}" is not among the classes ({", ".join(self.split.classes)}). '
                f"To merge it, add --class-map {quote(name + '=CLASS')}; "
                f"to leave it out, --class-map {quote(name + '=')}."
            ) from None
        valid = np.isfinite(values).all(1) & (box_wh(values[:, :4]) >= 0).all(1)
        if not valid.all():
            row = int(valid.argmin())
            raise UserError(
                f"{file}: detection {row + 1}, a {names[row]} in image {ids[row]}, has a box of negative "
                "width or height, or a value that is not finite. Check the order of its numbers."
            )
        kept = labels != LEFT_OUT
        self._left_out.update(names[row] for row in np.flatnonzero(~kept).tolist())
        self._parts.append((images[kept], labels[kept], values[kept]))

    def detections(self) -> list[Detections]:
        if self._left_out:
            counts = ", ".join(f"{count:,} {name}" for name, count in self._left_out.most_common())
            self.notify(f"Detections of classes that are not being scored are left out: {counts}.")
        images, labels, values = map(np.concatenate, zip(*self._parts, strict=True))
        return Found(images, values[:, :4], labels, values[:, 4]).by_image(self.split)
