"""Joins the images that result files name to those of a split."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from mao_yolo.core.annotations import Split
from mao_yolo.core.errors import UserError
from mao_yolo.core.file_names import ByEnding, parts_of, stem_of
from mao_yolo.evaluation.ids import image_ids, image_parts

OUTSIDE = -1
"""The position of an image that is not in the split."""


class ImageIndex:
    """Gives the positions in the split of the images that results mean."""

    def __init__(self, split: Split) -> None:
        self.split = split
        self._ids = {str(number): place for place, number in enumerate(image_ids(split))}
        self._ids |= {annotation.id: place for place, annotation in enumerate(split.annotations)}

    @cached_property
    def _parts(self) -> list[list[str]]:
        return [image_parts(annotation) for annotation in self.split.annotations]

    @cached_property
    def _names(self) -> ByEnding[int]:
        return ByEnding((parts, place) for place, parts in enumerate(self._parts))

    @cached_property
    def _numbers(self) -> ByEnding[int]:
        """Ultralytics calls the image 000012.jpg 12."""
        stems = (stem_of(parts[-1]) for parts in self._parts)
        return ByEnding(([stem.lstrip("0") or "0"], at) for at, stem in enumerate(stems) if stem.isdecimal())

    def _named(self, name: str) -> list[int]:
        parts = parts_of(name) or [name]
        found = self._names.find(parts) or self._numbers.find(parts)
        same_case = [place for place in found if stem_of(self._parts[place][-1]) == stem_of(parts[-1])]
        return same_case or found

    def _shared_ending(self, name: str, place: int) -> tuple[int, bool, bool]:
        """How well a name fits an image: by the folders that they share, then by the stem and the suffix."""
        theirs, ours = parts_of(name) or [name], self._parts[place]
        same = [a == b for a, b in zip(theirs[-2::-1], ours[-2::-1], strict=False)]
        return [*same, False].index(False), stem_of(theirs[-1]) == stem_of(ours[-1]), theirs[-1] == ours[-1]

    def by_name(self, source: Path, names: Iterable[str]) -> dict[str, int]:
        """Joins file names by their endings. Of several that end like one image, the closest is that one."""
        places, claims = {}, defaultdict(list)
        for name in dict.fromkeys(names):
            found = self._named(name)
            if len(found) > 1:
                first, second = ("/".join(self._parts[place]) for place in found[:2])
                raise UserError(
                    f'{source}: image "{name}" could be {first} or {second}. '
                    "Name the results' images with their folders."
                )
            places[name] = OUTSIDE
            for place in found:
                claims[place].append(name)
        for place, rivals in claims.items():
            if len(rivals) > 1:
                rivals.sort(key=lambda name: self._shared_ending(name, place), reverse=True)
                if self._shared_ending(rivals[0], place) == self._shared_ending(rivals[1], place):
                    raise UserError(
                        f'{source}: "{rivals[0]}" and "{rivals[1]}" could both be the image '
                        f"{'/'.join(self._parts[place])}. Keep the results of one of them."
                    )
            places[rivals[0]] = place
        return places

    def by_id_or_name(self, source: Path, texts: Iterable[str], *, ids_first: bool) -> dict[str, int]:
        """Joins texts that are either all ids or all names.

        The preferred reading gives way only if it fails where the other finds every image, or finds none.
        """
        by_id = {text: self._ids.get(text, OUTSIDE) for text in dict.fromkeys(texts)}
        as_ids = [place != OUTSIDE for place in by_id.values()]
        if ids_first and all(as_ids):
            return by_id
        as_names = [bool(self._named(text)) for text in by_id]
        if not all(as_names) and (ids_first or all(as_ids) or not any(as_names)):
            return by_id
        return self.by_name(source, by_id)

    def not_in_split(self, source: Path, name: str) -> UserError:
        example = self.split.annotations[0]
        return UserError(
            f'{source}: image "{name}" is not in the split "{self.split.name}", whose first is '
            f"{self._parts[0][-1]} with the id {example.id}. "
            "Choose the split that these results are for with --split."
        )
