"""Tracks, counts and speed on PETS 2009 S2.L1, beside Ultralytics' `track`.

    pip install -e .[peers]
    python benchmarks/video.py --pets FOLDER --weights yolov5n.pt --adapted RUN --work-dir DIR [--only PART]

FOLDER holds s2l1.avi and MOT's gt.txt. RUN is what `mao-yolo adapt` made from frames 1 to 400. The first run
trains and exports the peer and writes the test videos, all of which stay in DIR.
"""

import argparse
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import av
import cv2
import numpy as np
import peers
import race_ultralytics

from mao_yolo import Detector, Tracker, api
from mao_yolo.core.boxes import Size, iou
from mao_yolo.core.video.layer import clear_layer
from mao_yolo.core.video.reading import VideoReader
from mao_yolo.core.video.writing import VideoWriter
from mao_yolo.runtime.frames import Frame

SCORED = range(400, 600)
"""The frames that are scored, counted from 0."""
LINES_X, MARGIN = (300, 400, 500), 10
PETS_CANVAS, WIDE_CANVAS = (640, 480), (640, 384)
LARGE_FRAMES, STAGE_FRAMES = 150, 60
PEER_EPOCHS = 3
"""Few, since the peer's speed needs real boxes to track, but not its best accuracy."""
Tracks = list[tuple[np.ndarray, np.ndarray]]
"""Each frame's identities and xyxy boxes."""


def cut(source: Path, out: Path, frames: range, size_wh: Size | None = None) -> Path:
    """Write some frames without loss, or enlarged and in H.264 with x264's defaults, as a camera might."""
    if not out.exists():
        partial_file = out.with_stem("partial")
        with VideoReader(source) as video, av.open(str(partial_file), "w") as file:
            stream = file.add_stream("libx264" if size_wh else "ffv1", round(video.rate))
            encoder = stream.codec_context
            encoder.width, encoder.height = size_wh or (768, 576)
            for index, frame in enumerate(islice(video.frames(), frames.start, frames.stop)):
                picture = frame.picture.reformat(encoder.width, encoder.height, interpolation="BICUBIC")
                picture.pts, picture.pict_type = index, 0
                file.mux(stream.encode(picture))
            file.mux(stream.encode())
        partial_file.rename(out)
    return out


def true_tracks(path: Path) -> Tracks:
    rows = np.loadtxt(path, delimiter=",")
    frames = (rows[rows[:, 0] == number + 1] for number in SCORED)
    return [(own[:, 1], np.hstack([own[:, 2:4], own[:, 2:4] + own[:, 4:6]]) - 1) for own in frames]


def true_crossings(tracks: Tracks, x: int) -> int:
    """Count the centres that go from `MARGIN` on one side of a vertical line to as far on the other."""
    sides: dict[float, float] = {}
    count = 0
    for ids, boxes in tracks:
        for track_id, offset in zip(ids, (boxes[:, 0] + boxes[:, 2]) / 2 - x, strict=True):
            if abs(offset) >= MARGIN:
                count += bool(sides.get(track_id, np.sign(offset)) != np.sign(offset))
                sides[track_id] = np.sign(offset)
    return count


def mot_scores(truth: Tracks, found: Tracks) -> str:
    import motmetrics

    events = motmetrics.MOTAccumulator(auto_id=True)
    for (true_ids, true_boxes), (ids, boxes) in zip(truth, found, strict=True):
        overlaps = iou(true_boxes[:, None], boxes[None])
        events.update(true_ids, ids, np.where(overlaps >= 0.5, 1 - overlaps, np.nan))
    scores = motmetrics.metrics.create().compute(events, metrics=["idf1", "mota", "num_switches"]).iloc[0]
    return f"IDF1 {100 * scores.idf1:.1f}, MOTA {100 * scores.mota:.1f}, {scores.num_switches:.0f} switches"


def peer_tracks(results: list[Any], work: Path) -> Tracks:
    """Run Ultralytics' ByteTrack, with its own settings, on our detections."""
    peer = peers.import_ultralytics(work)

    from ultralytics.engine.results import Boxes
    from ultralytics.trackers.byte_tracker import BYTETracker

    settings = peer.utils.YAML.load(peer.utils.ROOT / "cfg/trackers/bytetrack.yaml")
    tracker, tracks = BYTETracker(peer.utils.IterableSimpleNamespace(**settings)), []
    for result in results:
        rows = np.column_stack([result.found.boxes, result.found.scores, result.found.class_ids])
        tracked = tracker.update(Boxes(rows, result.size_wh[::-1])).reshape(-1, 8)
        tracks.append((tracked[:, 4], tracked[:, :4]))
    return tracks


def accuracy(args: argparse.Namespace) -> None:
    """Frames 401 to 600, scored by py-motmetrics."""
    clip = cut(args.pets / "s2l1.avi", args.work_dir / "scored.mkv", SCORED)
    truth, lines = true_tracks(args.pets / "gt.txt"), [(x, 576, x, 0) for x in LINES_X]
    print(f"true crossings at x = {LINES_X}: {[true_crossings(truth, x) for x in LINES_X]}")
    for name, model, size in (
        ("COCO", args.weights, PETS_CANVAS),
        ("adapted", args.adapted / "last.pth", None),
    ):
        run = partial(api.predict, model, clip, classes="person", size=size)
        ours = run(line=lines)
        tracks = [(result.found.track_ids, result.found.boxes) for result in ours.results]
        crossings = [count.forward.total() + count.backward.total() for count in ours.counts]
        print(f"{name}, ours: {mot_scores(truth, tracks)}, crossings {crossings}")
        theirs = peer_tracks(run(score=0.1).results, args.work_dir)  # 0.1 is what its `track` asks for
        print(f"{name}, Ultralytics' ByteTrack: {mot_scores(truth, theirs)}", flush=True)


def our_contenders(
    work: Path, races: dict[str, tuple[Path, Size | None, Size]]
) -> dict[Any, peers.Contender]:
    """`api.predict`, on a model that is open already, as the peer's is."""

    def track(backend: Any, size: Size | None, drawn: bool) -> Callable[[Path], int]:
        out = {"out": work / "ours.mp4", "overwrite": True} if drawn else {}
        options = {"classes": "person", "size": size, "track": True, "keep_results": False, **out}
        return lambda path: api.predict(backend, path, **options).frames

    backends = {race: Detector(model, "cpu", size=size).backend for race, (model, size, _) in races.items()}
    return {
        (race, drawn, "ours"): (None, track(backend, races[race][1], drawn))
        for race, backend in backends.items()
        for drawn in (False, True)
    }


def peer_contenders(
    work: Path, races: dict[str, tuple[Path, Size | None, Size]]
) -> dict[Any, peers.Contender]:
    """YOLOv5nu in OpenVINO with ByteTrack, its fastest tracker, one frame at a time and in batches."""
    peer = peers.import_ultralytics(work)

    import torch

    def track(model: Any, canvas_wh: Size, batch: int, drawn: bool) -> Callable[[Path], int]:
        options = {"imgsz": canvas_wh[::-1], "batch": batch, "device": "cpu", "tracker": "bytetrack.yaml"}
        options |= {"save": drawn, "project": work / "drawn", "exist_ok": True, "verbose": False}
        options["rect"] = False  # or the export for batches would run a 4:3 frame at 224x160, not 384x160

        def run(path: Path) -> int:
            boxes = []
            for result in model.track(path, stream=True, **options):
                torch.set_num_threads(1)  # its idle threads would be in OpenVINO's way
                boxes.append(len(result.boxes))
            assert sum(boxes) >= len(boxes), "the peer must have real boxes to track"
            return len(boxes)

        return run

    found: dict[Any, peers.Contender] = {}
    for race, (*_, canvas_wh) in races.items():
        for batch in (1, 8):
            name = "peer_{}x{}_{}".format(*canvas_wh, batch)
            if not (folder := work / f"{name}_openvino_model").exists():
                exported = {"imgsz": canvas_wh[::-1], "batch": batch, "dynamic": batch > 1, "device": "cpu"}
                peer.YOLO(shutil.copy("last.pt", f"{name}.pt")).export(format="openvino", **exported)
            model = peer.YOLO(folder, task="detect")
            for drawn in (False, True):
                found[race, drawn, f"Ultralytics, batch {batch}"] = (
                    None,
                    track(model, canvas_wh, batch, drawn),
                )
    return found


def peer(args: argparse.Namespace) -> None:
    """Trains YOLOv5nu on the labels that `adapt` made."""
    if not (args.work_dir / "last.pt").exists():
        if not (data := args.work_dir / "labels").exists():
            api.convert(args.adapted / "labels", to="yolo", out=data)
        race_ultralytics.train(args.work_dir, data / "data.yaml", args.weights, PEER_EPOCHS, True, 0)


def race_table(args: argparse.Namespace) -> dict[str, tuple[Path, Path, Size | None, Size]]:
    """Each race's video, our model, our fixed canvas and the peer's canvas."""
    source, adapted, work = args.pets / "s2l1.avi", args.adapted / "last.pth", args.work_dir
    own_canvas = Detector(adapted, "cpu", tune=False).mapping.canvas_wh
    enlarged = partial(cut, source, frames=range(SCORED.start, SCORED.start + LARGE_FRAMES))
    wide = enlarged(work / "wide.mp4", size_wh=(1920, 1080))
    large = enlarged(work / "large.mp4", size_wh=(1440, 1080))
    return {
        "PETS, adapted model against 640x480": (source, adapted, None, PETS_CANVAS),
        "1920x1080, COCO weights, both at 640x384": (wide, args.weights, WIDE_CANVAS, WIDE_CANVAS),
        "1440x1080, adapted model, both at 640x384": (large, adapted, WIDE_CANVAS, WIDE_CANVAS),
        "1440x1080, adapted model, both at {}x{}".format(*own_canvas): (large, adapted, None, own_canvas),
    }


def stage_costs(path: Path, detector: Detector, out: Path) -> dict[str, float]:
    """Take a video through one stage after another, and return each stage's CPU milliseconds a frame."""
    costs = {}

    def timed(stage: str, function: Callable[..., Any], *inputs: Iterable[Any]) -> list[Any]:
        start = time.process_time()
        results = list(islice(map(function, *inputs), STAGE_FRAMES))
        costs[stage] = 1000 * (time.process_time() - start) / len(results)
        return results

    def track(candidates: Any, prepared: Any) -> Any:
        found = detector.postprocess(candidates, prepared[1], detector.suppression)
        return tracker.update(found[found.labels == "person"])

    with VideoReader(path, 1) as video:
        frames, tracker = timed("decoding", lambda frame: frame, video), Tracker(video.rate)
    detector(frames[0].bgr())
    convert = partial(Frame.of_video, source=path, mapping=detector.mapping)
    canvases = timed("converting and scaling", lambda frame: detector.preprocess(convert(frame)), frames)
    candidates = timed("network", lambda each: detector.backend.run(each[0], detector.suppression), canvases)
    tracks, layer = (
        timed("suppression and tracker", track, candidates, canvases),
        clear_layer(frames[0].size_wh),
    )
    with VideoWriter(out, frames[0], 1) as writer:
        timed("drawing and encoding", lambda f, found: writer.write(f, found.draw(layer, 2)), frames, tracks)
    return costs


def stages(args: argparse.Namespace) -> None:
    """CPU milliseconds a frame, on one thread."""
    cv2.setNumThreads(1)
    for race, (video, model, size, _) in race_table(args).items():
        costs = stage_costs(video, Detector(model, "cpu", size=size, threads=1), args.work_dir / "ours.mp4")
        print(f"{race}: " + ", ".join(f"{stage} {ms:.1f}" for stage, ms in costs.items()), flush=True)


def speed(args: argparse.Namespace) -> None:
    """Frames a second from a file to tracks, with the models open and warm."""
    source, work, table = args.pets / "s2l1.avi", args.work_dir, race_table(args)
    races, warm = {race: rest for race, (_, *rest) in table.items()}, cut(source, work / "few.mkv", range(16))
    with ExitStack() as stack:
        entries = [
            entry
            for library in (our_contenders, peer_contenders)
            for entry in peers.entered(stack, library, [], work, races)
        ]
        for race, (video, *_) in table.items():
            for drawn in (False,) if video == source else (False, True):
                own = [(process, key) for process, key in entries if key[:2] == (race, drawn)]
                rates: dict[str, list[float]] = {key[2]: [] for _, key in own}
                for process, key in own:
                    process.submit(peers.throughput, key, warm).result()
                for process, key in own * args.rounds:
                    time.sleep(0.1)  # lets the last one's threads stop spinning
                    rates[key[2]] += process.submit(peers.throughput, key, video).result()
                ours, *theirs = medians = [median(each) for each in rates.values()]
                cells = "; ".join(f"{name} {rate:.1f}" for name, rate in zip(rates, medians, strict=True))
                print(f"{race}{', drawn' * drawn}: {cells}: {ours / max(theirs):.2f}x", flush=True)


PARTS = {part.__name__: part for part in (peer, accuracy, speed, stages)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for flag in ("--pets", "--weights", "--adapted", "--work-dir"):
        parser.add_argument(flag, type=lambda text: Path(text).absolute(), required=True)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    args.work_dir.mkdir(parents=True, exist_ok=True)
    for name in args.only:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        PARTS[name](args)


if __name__ == "__main__":
    main()
