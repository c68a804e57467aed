"""The tables and sentences of a study's report, from the content of `results.json` alone."""

from collections.abc import Iterable, Sequence
from typing import Any

from mao_yolo.evaluation.differences import LEVEL
from mao_yolo.reports.table_files import Column, Table
from mao_yolo.studies.curves import RULE

Rows = Sequence[dict[str, Any]]

_MOST_NAMED = 6


def _values(rows: Rows, *keys: str, times: float = 1) -> list[Any]:
    """What each row has under those nested keys, or None."""
    values: list[Any] = list(rows)
    for key in keys:
        values = [value.get(key) if value else None for value in values]
    return [value if value is None or times == 1 else value * times for value in values]


def _table(title: str, columns: Iterable[Column], note: str) -> Table:
    """Leaves out the columns that have no figure."""
    return Table(title, [each for each in columns if any(cell is not None for cell in each.cells)], note)


def _measure(results: dict[str, Any]) -> str:
    return results.get("measure", "mAP50")


def _difference_columns(rows: Rows, title: str) -> list[Column]:
    value, low, high, least = (
        _values(rows, "difference", key, times=100) for key in ("value", "low", "high", "detectable")
    )
    verdicts = [found and (found["verdict"] or "one seed: none") for found in _values(rows, "difference")]
    verdicts = [
        f"{verdict}, with another recipe" if verdict and row.get("other_recipe") else verdict
        for verdict, row in zip(verdicts, rows, strict=True)
    ]
    return [
        Column(title, value, "+.1f"),
        Column("From", low, "+.1f"),
        Column("To", high, "+.1f"),
        Column("Verdict", verdicts),
        Column("Detectable", least),
    ]


def _scores(results: dict[str, Any]) -> Table:
    rows, measure = results["rows"], _measure(results)
    size = measure.partition("_")[2]
    quoted = _values(rows, "paper", "mAP50")
    gains = [None, *(each and quoted[0] and each - quoted[0] for each in quoted[1:])]
    columns = [
        Column("Row", _values(rows, "name")),
        Column("Seeds", [len(row.get("seeds", ())) for row in rows], "d"),
        Column("mAP50", _values(rows, "mAP50", times=100)),
        Column("SD", _values(rows, "spread", times=100)),
        Column("mAP", _values(rows, "mAP", times=100)),
        Column("SD of mAP", _values(rows, "spread_mAP", times=100)),
        Column(measure, _values(rows, "per_size", size, times=100)),
        *_difference_columns(rows, "Difference" if measure == "mAP50" else f"Difference in {measure}"),
        Column("mAP", quoted, quoted=True),
        Column("difference", gains, "+.1f", quoted=True),
    ]
    note = "Last checkpoints, in percent."
    if "measure" in results:
        note += " mAP is COCO's, over ten overlaps."
    if len(rows) > 1:
        note += (
            f" Differences are from the first row, in {measure}. Their intervals cover seeds and "
            f"test images, and all hold together with a chance of {LEVEL:.0%}. A true difference as large "
            "as Detectable would get a verdict four times in five."
        )
    if results["paper"]:
        note += f" The paper's mAP is at IoU 0.5. Its figures ({results['paper']}) are from other data, "
        note += "schedules and hardware."
    return _table("Scores", columns, note)


def _noise(results: dict[str, Any]) -> Table:
    rows = [
        *results["rows"],
        *({**x, "name": f"Main effect of {x['name']}"} for x in results["main_effects"]),
    ]
    rows = [row for row in rows if row.get("difference", {}).get("detectable_unpaired") is not None]
    titles = {
        "detectable": "Paired",
        "detectable_unpaired": "Unpaired",
        "detectable_images": "Test images alone",
    }
    columns = [Column(title, _values(rows, "difference", key, times=100)) for key, title in titles.items()]
    note = (
        f"The true difference that would get a verdict four times in five, in points of {_measure(results)}. "
        "The verdicts use Paired, which compares runs with the same seed where rows share two seeds or more. "
        "Unpaired takes the same runs as independent. Test images alone leaves out the seeds' noise, and is "
        "the part that needs more drives or images."
    )
    return _table("Detectable differences", [Column("Row", _values(rows, "name")), *columns], note)


def _curves(rows: Rows) -> Table:
    rows = [row for row in rows if "curve" in row]
    columns = [
        Column("Row", _values(rows, "name")),
        Column("Epochs", _values(rows, "epochs"), "d"),
        Column("Score", _values(rows, "curve", "measure")),
        Column("Change in the last quarter", _values(rows, "curve", "change", times=100), "+.1f"),
        Column("Curve", _values(rows, "curve", "state")),
    ]
    return _table("Convergence", columns, RULE)


def _classes(rows: Rows) -> Table:
    classes = list(dict.fromkeys(name for row in rows for name in row.get("per_class", ())))
    columns = [
        Column("Row", _values(rows, "name")),
        *(Column(name, _values(rows, "per_class", name, times=100)) for name in classes),
        *(
            Column(f"{size.title()} objects", _values(rows, "per_size", size, times=100))
            for size in ("small", "medium", "large")
        ),
        *(Column(name, _values(rows, "paper", name), quoted=True) for name in classes),
    ]
    note = (
        "Means over seeds, in percent. A class has its AP50. A size has COCO's mAP over ten overlaps, "
        "with small below 32x32 and large above 96x96 original pixels."
    )
    return _table("Classes and object sizes", columns, note)


def _cost(rows: Rows) -> Table:
    columns = [
        Column("Row", _values(rows, "name")),
        Column("Parameters", _values(rows, "parameters"), ",d"),
        Column("fp16 MB", _values(rows, "fp16_bytes", times=1e-6)),
        Column("GFLOPs", _values(rows, "gflops"), ".2f"),
        Column("FPS", _values(rows, "speed", "fps")),
        Column("Backend", _values(rows, "speed", "backend")),
        Column("Training minutes", _values(rows, "training_minutes")),
        *(
            Column(f"Loaded: {part}", _values(rows, "pretrained", part, times=100), ".0f")
            for part in ("backbone", "neck", "head")
        ),
        *(Column(key, _values(rows, "paper", key), quoted=True) for key in ("MB", "FPS")),
    ]
    note = (
        "FPS is from array to boxes, one image at a time. Training minutes are the first seed's, without "
        "validation. Loaded is the percentage of parameters that came from pretrained weights."
    )
    if len(set(_values(rows, "speed", "backend")) - {None}) > 1:
        note += " The rows ran in different backends, and FPS can be compared only within one."
    return _table("Cost", columns, note)


def backend_labels(rows: Rows) -> dict[str, str]:
    """Each timed row's name, followed by its backend unless all the rows have the same."""
    backends = {row["name"]: row["speed"]["backend"] for row in rows if "speed" in row}
    mixed = len(set(backends.values())) > 1
    return {name: f"{name} (in {backend})" if mixed else name for name, backend in backends.items()}


def _settings(rows: Rows) -> Table:
    lines = [
        (row["name"], key, *("not set" if value is None else str(value) for value in (own, first)))
        for row in rows
        for key, (first, own) in row.get("differs_in", {}).items()
    ]
    titles = ("Row", "Setting", "Value", "First row's")
    columns = [Column(title, [line[index] for line in lines]) for index, title in enumerate(titles)]
    return _table("Settings that differ", columns, "Every setting in which a row differs from the first.")


def tables(results: dict[str, Any]) -> dict[str, Table]:
    """The report's tables, by the stems of their CSV files."""
    found = {"scores": _scores(results)}
    if any(_values(effects := results["main_effects"], "difference")):
        columns = [Column("Change", _values(effects, "name")), *_difference_columns(effects, "Effect")]
        note = (
            f"The mean {_measure(results)} of the rows with the change, less that of the others, in points."
        )
        found["effects"] = _table("Main effects", columns, note)
    rows = results["rows"]
    found |= {"noise": _noise(results), "convergence": _curves(rows)}
    found |= {"classes": _classes(rows), "cost": _cost(rows), "settings": _settings(rows)}
    return {stem: table for stem, table in found.items() if table.columns}


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def recipe_remarks(rows: Rows) -> list[str]:
    """A sentence for each row that differs from the first in both its network and its recipe."""
    said = []
    for row in rows:
        if keys := row.get("other_recipe"):
            said.append(
                f'"{row["name"]}" differs from the first row in its recipe too ({_some(keys)}), so '
                "its difference cannot be credited to its network."
            )
    return said


def _curve_remarks(rows: Rows) -> list[str]:
    states = {row["name"]: row["curve"]["state"] for row in rows if "curve" in row}
    if unsettled := [f'"{name}" ({state})' for name, state in states.items() if state != "levelled off"]:
        return [f"Not shown to have levelled off, so another length may score otherwise: {_some(unsettled)}."]
    return ["Every row's curve has levelled off."] if states else []


def conclusions(results: dict[str, Any]) -> list[str]:
    """How many differences are beyond noise, what else may explain them, and which runs failed."""
    found = _values([*results["rows"], *results["main_effects"]], "difference")
    judged = [each for each in found if each and each["verdict"]]
    said = []
    if judged:
        real = sum(each["verdict"] != "within noise" for each in judged)
        least = 100 * min(each["detectable"] for each in judged)
        said.append(
            f"Differences beyond noise: {real} of {len(judged)}. The smallest that this study could have "
            f'detected is {least:.1f} points of {_measure(results)}, so "within noise" does not '
            "mean useless."
        )
    elif any(found):
        said.append("There are no verdicts: one seed cannot tell a difference from noise.")
    said += _curve_remarks(results["rows"]) + recipe_remarks(results["rows"])
    return said + [f"Failed: {title}. {reason}" for title, reason in results["failed"].items()]


def remarks(results: dict[str, Any]) -> list[str]:
    """What a reader should know first: the conclusions, and the notes on the rows and their data."""
    return [*conclusions(results), *(f"Note: {note}" for note in results.get("notes", ()))]


def facts(results: dict[str, Any]) -> dict[str, str]:
    """How the study was measured, by headings. Where rows differ, each distinct value is given."""
    rows = [row for row in results["rows"] if "seeds" in row]

    def each(template: str, among: Rows = rows) -> str:
        return "; ".join(dict.fromkeys(template.format(**one) for one in among))

    machines = [machine for row in rows for machine in row["machines"]]
    found = {
        "Data": results["data"],
        "Trained on": each("split {train_split}, {train_images:,} images"),
        "Scored on": each("split {split}, {images:,} images, protocol {protocol}"),
        "Schedule": each("{epochs} epochs at {canvas[0]}x{canvas[1]}, {mapping}"),
        "Settings": " ".join(f"{key}={value}" for key, value in results["settings"].items())
        or "the configs' own",
        "Seeds": ", ".join(dict.fromkeys(seed for row in rows for seed in row["seeds"])),
        "Trained with": each("{hardware}; {versions}", machines),
        "Timed with": each("{speed[backend]}, {speed[dtype]}") + each("; {hardware}", [results["timed_on"]]),
    }
    if blocks := results["blocks"]:
        kind = "whole drives" if blocks["by_drive"] else "neighbouring images, as under two drives are known"
        found["Test images' noise"] = (
            f"from {blocks['count']} blocks of {kind}, which count as {blocks['effective']:.1f} equal ones"
        )
    return found
