"""A table that can be written as Markdown, CSV and LaTeX, with a user's text escaped in each."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

Cell = str | int | float | None

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
_LATEX |= {mark: f"\\{mark}" for mark in "&%$#_{}"}


def inert(text: str) -> str:
    """Escapes a CSV cell that starts like a formula, which a spreadsheet would otherwise run."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


@dataclass(frozen=True)
class Column:
    title: str
    cells: Sequence[Cell]
    spec: str = ".1f"
    """The format of its numbers."""
    quoted: bool = False
    """Whether its figures are a paper's, and not measured here."""

    @property
    def heading(self) -> str:
        return f"Paper's {self.title}" if self.quoted else self.title

    @property
    def is_text(self) -> bool:
        return any(isinstance(cell, str) for cell in self.cells)

    def texts(self) -> list[str]:
        return [
            "" if cell is None else cell if isinstance(cell, str) else format(cell, self.spec)
            for cell in self.cells
        ]


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    note: str = ""

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.texts() for column in self.columns), strict=True))

    def _lines(self) -> list[Sequence[str]]:
        return [[column.heading for column in self.columns], *self.rows]

    def markdown(self) -> str:
        header, *rows = (f"| {' | '.join(map(markdown_text, line))} |" for line in self._lines())
        rule = "|" + "".join("---|" if column.is_text else "--:|" for column in self.columns)
        return "\n".join(
            [f"## {markdown_text(self.title)}\n", header, rule, *rows, "", markdown_text(self.note)]
        )

    def csv(self) -> str:
        cells = (
            [
                inert(cell) if isinstance(cell, str) else cell and round(cell, 4)
                for cell in (c.heading, *c.cells)
            ]
            for c in self.columns
        )
        csv.writer(text := io.StringIO()).writerows(zip(*cells, strict=True))
        return text.getvalue()

    def latex(self) -> str:
        """Needs the package booktabs."""
        header, *rows = (" & ".join(map(_latex_text, line)) + r" \\" for line in self._lines())
        shape = "".join("l" if column.is_text else "r" for column in self.columns)
        caption = _latex_text(f"{self.title}. {self.note}")
        start = [r"\begin{table}", r"\centering", rf"\caption{{{caption}}}", rf"\begin{{tabular}}{{{shape}}}"]
        body = [r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        return "\n".join([*start, *body, r"\end{tabular}", r"\end{table}"])


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<!\w)_|_(?!\w)", r"\\\g<0>", " ".join(text.split()))


def _latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))
