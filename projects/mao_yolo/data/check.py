"""Everything that can be found wrong with a data set, and its statistics, in one pass."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mao_yolo.core.anchors import USUAL_ANCHORS
from mao_yolo.core.annotations import LEFT_OUT, Annotation, Split
from mao_yolo.core.boxes import Size, box_wh
from mao_yolo.core.cores import usable_cores
from mao_yolo.core.images import ImageError, image_size, read_and_check
from mao_yolo.core.mapping import STRIDE, Focus, Letterbox
from mao_yolo.core.resampling import size_of
from mao_yolo.data.anchors import SMALLEST, coverage
from mao_yolo.data.canvas import canvas_box_sizes, canvas_for
from mao_yolo.data.dataset import Dataset, fingerprint_samples
from mao_yolo.data.fingerprints import fingerprint, stack
from mao_yolo.data.focus import RECIPE
from mao_yolo.data.formats import FORMATS
from mao_yolo.data.listing import SampleFiles
from mao_yolo.data.problems import Problem, counted
from mao_yolo.data.related import Clusters, Relations, find_relations
from mao_yolo.data.splits import overlap
from mao_yolo.data.splitter import neighbour_warnings

_LONG_SIDE = 640
_PERCENTILES = (5, 50, 95)
_MOST_THREADS = 8


@dataclass
class CheckReport:
    """What `check` found."""

    dataset: Dataset
    records: dict[SampleFiles, Annotation]
    problems: list[Problem]
    statistics: dict[str, Any]
    focus: Focus | None = None
    """The mapping that a focus config would fit to the training split, if one would help."""

    @property
    def usable(self) -> bool:
        return not any(problem.fatal for problem in self.problems)

    def to_dict(self) -> dict[str, Any]:
        problems = [problem.to_dict() for problem in self.problems]
        return {**self.statistics, "usable": self.usable, "problems": problems}


def check_dataset(dataset: Dataset, canvas_wh: Size | None = None) -> CheckReport:
    """Read every label file and, unless the data set is `labels_only`, decode every image.

    Box sizes are judged on `canvas_wh`, or else on the canvas that training would choose.
    """
    listing = dataset.source
    images = [] if dataset.labels_only else [sample.image for sample in listing.samples if sample.image]
    with ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS)) as pool:
        decoded = dict(zip(images, pool.map(_decode, images), strict=True))

    def decoded_size(path: Path) -> Size:
        if path not in decoded:
            return image_size(path)
        if size_wh := decoded[path].size_wh:
            return size_wh
        raise ImageError(path, decoded[path].fault)

    def fingerprints_of(samples: Sequence[SampleFiles]) -> np.ndarray:
        pictures = stack([decoded[sample.image].fingerprint if sample.image else None for sample in samples])
        return fingerprint_samples(listing, samples, pictures)

    reading = dataset.read(listing.samples, decoded_size)
    plan = dataset.make_plan(fingerprints_of if images else None)
    problems = [*dataset.findings, *dataset.leaks, *plan.problems, *reading.problems]
    problems += [problem for listed in listing.split_problems.values() for problem in listed]
    own = {name: listing.splits[name] for name in (plan.train, plan.val, plan.test) if name in listing.splits}
    for first, second in combinations(own, 2):
        problems += overlap(listing, own, first, second)
    if images:
        problems += [
            Problem(path, one.fault, "cut-image")
            for path, one in decoded.items()
            if one.size_wh and one.fault
        ]
        if len(own) < 2 and plan.relations and len(plan.splits.get("all", ())) == len(listing.samples):
            relations = plan.relations
        else:
            relations = find_relations(listing.samples, fingerprints_of(listing.samples))
        problems += _duplicates(listing.samples, relations, own)
        if not any(problem.kind == "leak" for problem in problems):
            problems += neighbour_warnings(listing.root, relations, own)
    problems += _repeated_boxes(reading.records)

    everything = Split("all", dataset.classes, list(reading.records.values()))
    backgrounds = sum(not sample.is_labelled for sample in listing.samples)
    statistics = {
        "format": dataset.format,
        "preset": dataset.preset,
        "images": len(listing.samples),
        "splits": {name: len(samples) for name, samples in listing.splits.items()},
        "unlabelled": {"background": backgrounds, "left_out": len(listing.unlabelled) - backgrounds},
        **_count(everything, in_pixels=not FORMATS[dataset.format].relative_boxes),
    }
    if not statistics["boxes"] and not any(problem.fatal for problem in problems):
        message = "has no boxes to train on. Export the labels again, and check --class-map if you gave one."
        problems.append(Problem(listing.root, message, "no-boxes", fatal=True))
    mapping = None
    if sizes := [record.size_wh for record in everything.annotations if record.size_wh]:
        follows_data, canvas_wh = canvas_wh is None, canvas_wh or canvas_for(sizes, _LONG_SIDE)
        statistics["image_sizes"] = {f"{w}x{h}": count for (w, h), count in Counter(sizes).most_common(5)}
        statistics["canvas"], too_small = _on_canvas(reading.records, everything, canvas_wh)
        problems += too_small
        trained_on = [reading.records[each] for each in plan.splits[plan.train] if each in reading.records]
        step = STRIDE if follows_data and any(each.size_wh for each in trained_on) else None
        mapping, statistics["focus"] = RECIPE(trained_on, canvas_wh, step)
    problems.sort(key=lambda problem: not problem.fatal)
    focus = mapping if isinstance(mapping, Focus) else None
    return CheckReport(dataset, reading.records, list(dict.fromkeys(problems)), statistics, focus)


class _Decoded(NamedTuple):
    """What is kept of a decoded image. One that cannot be used has only a `fault`."""

    size_wh: Size | None
    fingerprint: np.ndarray | None
    fault: str = ""


def _decode(path: Path) -> _Decoded:
    try:
        image, is_cut = read_and_check(path)
    except ImageError as error:
        return _Decoded(None, None, error.reason)
    fault = "lacks its last bytes, and is used as far as it goes." if is_cut else ""
    return _Decoded(size_of(image), fingerprint(image), fault)


def _duplicates(
    samples: Sequence[SampleFiles], relations: Relations, splits: Mapping[str, Sequence[SampleFiles]]
) -> Iterator[Problem]:
    """Each file that shows the same picture as an earlier one."""
    split_of = {sample.image: name for name, part in splits.items() for sample in part}
    clusters = Clusters(samples)
    clusters.join(relations.same)
    seen: dict[int, dict[str | None, Path]] = defaultdict(dict)
    for sample in samples:
        if len(cluster := clusters.of[sample]) == 1 or not (path := sample.image):
            continue
        copies, split = seen[id(cluster)], split_of.get(path)
        if split and (other := next((name for name in copies if name not in (split, None)), None)):
            message = f'is in "{split}", and the same picture as {copies[other]} in "{other}". This leaks.'
            yield Problem(path, message, "duplicate-across-splits")
        elif copies and not sample.is_frame:  # a video may well stand still
            yield Problem(path, f"is the same picture as {next(iter(copies.values()))}.", "duplicate")
        copies.setdefault(split, path)


def _repeated_boxes(records: dict[SampleFiles, Annotation]) -> Iterator[Problem]:
    for sample, record in records.items():
        distinct = {(name, *box) for name, box in zip(record.names, record.boxes.tolist(), strict=True)}
        if extra := len(record.names) - len(distinct):
            message = f"image {record.id}: {counted(extra, 'box')} given twice; a detector finds only one."
            yield Problem(sample.labels, message, "repeated-box", boxes=extra)


def _count(split: Split, in_pixels: bool) -> dict[str, Any]:
    """Boxes for each class and their sizes. Without `in_pixels`, only images of known size have any."""
    records = split.annotations
    labels = np.concatenate([np.zeros(0, int), *(record.labels for record in records)])
    sizes = box_wh(np.concatenate([np.zeros((0, 4)), *(record.boxes for record in records)]))
    known = [in_pixels or bool(record.size_wh) for record in records]
    measured = np.repeat(np.array(known, bool), np.array([len(record.labels) for record in records], int))
    names = np.array([name for record in records for name in record.names], object)
    counts = np.bincount(labels[labels != LEFT_OUT], minlength=len(split.classes))
    box_sizes = {}
    for index in np.unique(labels[measured & (labels != LEFT_OUT)]):
        widths, heights = np.percentile(sizes[measured & (labels == index)], _PERCENTILES, axis=0).round(1).T
        box_sizes[split.classes[index]] = {"width": widths.tolist(), "height": heights.tolist()}
    return {
        "empty_images": sum(bool((record.labels == LEFT_OUT).all()) for record in records),
        "boxes": int(counts.sum()),
        "classes": dict(zip(split.classes, counts.tolist(), strict=True)),
        "ignored": sum(int(record.ignored.sum()) for record in records),
        "left_out": dict(Counter(names[labels == LEFT_OUT]).most_common()),
        "box_sizes": box_sizes,
    }


def _on_canvas(
    records: dict[SampleFiles, Annotation], split: Split, canvas_wh: Size
) -> tuple[dict[str, Any], list[Problem]]:
    """Anchor coverage, and the boxes that are too small to learn."""
    wh = canvas_box_sizes(split, Letterbox(canvas_wh))
    owners = [sample for sample, one in records.items() if one.size_wh for _ in range(one.wanted.sum())]
    tiny = Counter(owners[index] for index in np.flatnonzero(wh.min(axis=1) < SMALLEST))
    fault = f"under {SMALLEST:g} px across at {canvas_wh[0]}x{canvas_wh[1]}, too small to learn"
    problems = [
        Problem(
            sample.labels, f"image {sample.id}: {counted(count, 'box')} {fault}.", "too-small", boxes=count
        )
        for sample, count in tiny.items()
    ]
    usual = np.array(list(USUAL_ANCHORS.values()))
    with_p2 = coverage(wh, usual)
    return {
        "size": list(canvas_wh),
        "too_small": tiny.total(),
        "coverage": coverage(wh, usual[1:]).overall,
        "coverage_with_p2": with_p2.overall,
        "coverage_by_stride": dict(zip(map(str, USUAL_ANCHORS), with_p2.per_level, strict=True)),
    }, problems
