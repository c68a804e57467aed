"""What is wrong with a data set, gathered so that it can all be reported at once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from mao_yolo.core.errors import UserError
from mao_yolo.core.text import printable

_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Problem:
    """One finding about one file or folder."""

    file: Path
    message: str
    kind: str
    """A word for the sort of finding. A class's name may follow, so that `summarise` keeps classes apart."""
    fatal: bool = False
    """Whether the data cannot be used until this is settled."""
    boxes: int = 0
    """How many boxes it concerns."""

    def __str__(self) -> str:
        return "\n".join(map(printable, f"{self.file}: {self.message}".split("\n")))

    def to_dict(self) -> dict[str, str | bool]:
        kind = self.kind.partition(" ")[0]
        return {"file": str(self.file), "message": self.message, "kind": kind, "fatal": self.fatal}


class LabelError(UserError):
    """A label file that cannot be read. The message leaves out the file's name, which its catcher knows."""


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "1 box" or "1,200 boxes"."""
    ending = "" if count == 1 else "es" if noun.endswith(("x", "s")) else "s"
    return f"{count:,} {noun}{ending}"


def summarise(problems: Iterable[Problem]) -> list[Problem]:
    """A few findings of each kind, the last of which counts the rest."""
    kinds = defaultdict(list)
    for problem in dict.fromkeys(problems):
        kinds[problem.kind, problem.fatal].append(problem)
    shown = []
    for alike in kinds.values():
        examples, rest = alike[:_EXAMPLES], alike[_EXAMPLES:]
        if rest:
            boxes = sum(problem.boxes for problem in alike)
            total = f", {counted(boxes, 'box')} in all" if boxes else ""
            more = f"{len(rest):,} more like this{total}; `mao-yolo check --all` lists them."
            examples[-1] = replace(examples[-1], message=f"{examples[-1].message}\n{more}")
        shown += examples
    return shown


def raise_fatal(problems: Iterable[Problem]) -> None:
    """Raise one error that lists the fatal problems, if there are any."""
    if fatal := summarise(problem for problem in problems if problem.fatal):
        raise UserError("\n".join(map(str, fatal)))
