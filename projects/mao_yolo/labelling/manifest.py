"""The file by which a data set says that it is model-labelled, by what, and from which frames."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from mao_yolo.core.class_choice import ClassChoice
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write
from mao_yolo.labelling.footage import Position

VERSION = 1
_ABOUT = "These labels are model-labelled: a teacher model made them. Boxes marked difficult are doubtful."


@dataclass(frozen=True)
class Manifest:
    teacher: str
    """The teacher's name or, for a file, its absolute path."""
    classes: ClassChoice
    sources: dict[str, int]
    """The size in bytes of each image or video, by its absolute path."""
    most_frames: int
    tiled: bool
    passed: int
    """How many frames the sources had."""
    frames: dict[str, Position]
    """The picked frames, by the stem of their files in the data set."""
    problems: list[str]
    """What could not be read."""

    def save(self, path: Path) -> None:
        frames = {name: [str(source), number] for name, (source, number) in self.frames.items()}
        content = {"version": VERSION, "about": _ABOUT, **vars(self), "frames": frames}
        with atomic_write(path) as file:
            file.write(json.dumps(content, indent=1).encode())

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored: dict[str, Any] = json.loads(path.read_bytes())
            if (version := stored.pop("version")) != VERSION:
                raise UserError(
                    f"{path} has format version {version}, and this release reads {VERSION}. "
                    "Upgrade mao-yolo."
                )
            stored.pop("about", None)
            stored["classes"] = {name: tuple(own) for name, own in stored["classes"].items()}
            stored["frames"] = {name: Position(Path(at[0]), at[1]) for name, at in stored["frames"].items()}
            return cls(**stored)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UserError(f"{path} is damaged: {error!r}.") from error

    def differences(
        self, teacher: str, classes: ClassChoice, sources: dict[str, int], frames: int, tile: bool | None
    ) -> list[str]:
        """Name what another job would do differently. One that wants fewer classes can use these labels."""
        same = {
            "teacher": teacher == self.teacher,
            "classes": classes.items() <= self.classes.items(),
            "sources": sources == self.sources,
            "number of frames": frames == self.most_frames,
            "tiles": tile in (None, self.tiled),
        }
        return [name for name, is_same in same.items() if not is_same]
