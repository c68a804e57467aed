"""Gives detections identities that last, with ByteTrack from Roboflow's `trackers`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec

import numpy as np

from mao_yolo.core.arguments import as_number
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.core.suppression import NO_CAP, nms
from mao_yolo.runtime.frames import Frame

_WEAK, _STRONG = 0.25, 0.5
_LOST_SECONDS, _LOST_FRAMES = 1.5, 3
"""A track is given up once its object has been missing for longer than both."""
_SAME_CLASS_IOU, _ANY_CLASS_IOU = 0.5, 0.7
"""Boxes that overlap more than this are one object. A second box would draw a neighbour's track onto it."""


def weak_score(score: float) -> float:
    """Return the score down to which a tracker needs detections, if `score` is the usual threshold."""
    return min(score, _WEAK)


def starting_score(score: float) -> float:
    """Return the score that starts a track. A false start costs more than a late one, so it is higher."""
    return max(score, min(2 * score, _STRONG))


def require_trackers() -> None:
    if find_spec("trackers") is None:
        raise UserError("Tracking needs Roboflow's trackers: pip install --no-deps trackers")


class Tracker:
    """Tracks the objects of one video.

    A track starts at a strong box, is confirmed by a second box in the next frame, and goes on with weak
    ones too. Classes play no part in the matching, so a van that is now a car and now a truck stays one
    track. Its class is the one with the highest sum of scores so far.

    Args:
        rate: how many frames a second `update` gets.
        score: the least score that starts a track.
    """

    def __init__(self, rate: float, score: float = _STRONG) -> None:
        require_trackers()
        from trackers import ByteTrackTracker  # it takes a second to import

        from mao_yolo.runtime.tracking.kalman import SteadyEstimator

        if not as_number("rate", rate, 1e6):
            raise UserError("rate must be above 0.")
        self._tracker = ByteTrackTracker(
            frame_rate=rate,
            track_activation_threshold=as_number("score", score),
            high_conf_det_threshold=score,
            state_estimator_class=SteadyEstimator,
        )
        self._period, self._time = 1 / rate, -1 / rate
        self._votes: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))

    def update(self, found: Detections, time: float | None = None) -> Detections:
        """Return the boxes that are in confirmed tracks, by falling score, with their `track_ids`.

        `time` is the frame's in seconds, and must rise. Without it, no frame is taken to be missing.
        """
        import supervision

        time = self._time + self._period if time is None else time
        # A live source that drops most of its frames must not lose its tracks between two of the others.
        pace = max(self._period, min(time - self._time, _LOST_SECONDS))
        self._tracker.maximum_time_without_update = max(_LOST_SECONDS, _LOST_FRAMES * pace)
        self._time = time

        found = found[np.argsort(-found.scores, kind="stable")]
        found = found[nms(found.boxes, found.class_ids, _SAME_CLASS_IOU, NO_CAP)]
        if len(found.classes) > 1:
            found = found[nms(found.boxes, np.zeros(len(found), int), _ANY_CLASS_IOU, NO_CAP)]
        rows = np.arange(len(found))  # they pass through the tracker in the place of classes
        matched = self._tracker.update(
            supervision.Detections(found.boxes, confidence=found.scores, class_id=rows), timestamp=time
        )
        track_ids = np.zeros(len(found), np.int64)
        if matched.tracker_id is not None and len(matched):
            track_ids[matched.class_id] = matched.tracker_id + 1  # there they count from 0, and none is -1
        return self._vote(replace(found, track_ids=track_ids)[track_ids > 0])

    def _vote(self, found: Detections) -> Detections:
        """Give each box its track's class, and forget the tracks that have ended."""
        if len(found.classes) == 1 or found.track_ids is None:
            return found
        class_ids = found.class_ids.copy()
        for row, (track_id, each) in enumerate(zip(found.track_ids.tolist(), found, strict=True)):
            votes = self._votes[track_id]
            votes[each.class_id] += each.score
            class_ids[row] = max(votes, key=votes.__getitem__)
        for ended in self._votes.keys() - {track.tracker_id + 1 for track in self._tracker.tracks}:
            del self._votes[ended]
        return replace(found, class_ids=class_ids)


def track_videos(
    pairs: Iterable[tuple[Frame, Detections]], stride: int, score: float
) -> Iterator[tuple[Frame, Detections]]:
    """Track each video's objects apart from the others'. `score` starts a track."""
    tracker, previous = None, None
    for frame, found in pairs:
        if frame.video is None:
            raise UserError(
                f"Tracking needs a video, a stream or a camera, and {frame.source or 'this'} is a picture. "
                "For frames of your own, use mao_yolo.Tracker."
            )
        if tracker is None or not frame.follows(previous):
            tracker = Tracker(frame.video.rate / stride, score)
        previous = frame
        yield frame, tracker.update(found, frame.time)
