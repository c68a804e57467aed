"""What planning found out about a study's rows, said once for the whole study."""

from collections.abc import Mapping
from pathlib import Path

from mao_yolo.studies.plan import PlannedRow


def _without_parents(note: str, row: PlannedRow) -> str:
    """The data's folders go by their names alone, so that a report can be shared."""
    data = row.data.source
    folders = data.root, data.images, row.overrides.get("data.root"), row.overrides.get("data.images")
    for folder in sorted(map(str, filter(None, folders)), key=len, reverse=True):
        if Path(folder).is_absolute():
            note = note.replace(folder, Path(folder).name)
    return note


def study_notes(rows: Mapping[str, PlannedRow]) -> list[str]:
    """Each distinct note once. One that does not concern every row starts with the rows that it does."""
    concerned: dict[str, list[str]] = {}
    for name, row in rows.items():
        for note in dict.fromkeys(_without_parents(note, row) for note in row.notes):
            concerned.setdefault(note, []).append(f'"{name}"')
    return [
        note if len(names) == len(rows) else f"Row{'s' if names[1:] else ''} {', '.join(names)}: {note}"
        for note, names in concerned.items()
    ]
