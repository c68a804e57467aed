import json

import numpy as np
import pytest
from hypothesis import given, settings

from evaluation.scenes import KITTI, annotation, detections, random_scenes, scene, seeds
from mao_yolo.core.annotations import Split
from mao_yolo.core.boxes import iou
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation import PROTOCOLS, evaluate, flat, match

CAR = ("Car", 0, 0, 50, 50)


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(("objects", "found"), [([], []), ([CAR], []), ([], [(*CAR, 0.9)])])
def test_nothing_to_match_scores_zero_in_plain_json(protocol, objects, found):
    result = evaluate(*scene(objects, found, KITTI), protocol).to_json()
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    assert [result[key] for key in ("protocol", "mAP50", "precision", "recall", "f1")] == [
        protocol,
        0,
        0,
        0,
        0,
    ]


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("objects", [[], [("DontCare", 500, 0, 600, 50)]])
def test_detections_in_an_image_without_objects_are_false(protocol, objects):
    split = Split("val", KITTI, [annotation("1", [CAR], KITTI), annotation("2", objects, KITTI)])
    found = [detections([(*CAR, 0.8)], KITTI), detections([(*CAR, 0.9)], KITTI)]
    scores = evaluate(split, found, protocol)
    assert (scores.precision, scores.recall) == (0.5, 1)


@pytest.mark.parametrize("protocol", PROTOCOLS)
@settings(max_examples=15)
@given(seed=seeds)
def test_resampling_equals_scoring_the_drawn_images(protocol, seed):
    split, found = random_scenes(seed, flags=["difficult"])
    counts = np.random.default_rng(seed).multinomial(len(split), [1 / len(split)] * len(split))
    drawn = np.repeat(np.arange(len(split)), counts)
    again = evaluate(
        Split("val", KITTI, [split.annotations[i] for i in drawn]), [found[i] for i in drawn], protocol
    )
    assert match(split, found, protocol).resampled(counts).scores().to_json() == again.to_json()


@given(seeds)
def test_pairs_found_in_pieces_are_all_the_pairs(seed):
    split, found = random_scenes(seed)
    found, objects = flat.Found.of(split, found).ranked(), flat.Objects.of(split)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flat, "_PAIRS_AT_ONCE", 7)
        pairs = flat.overlapping(found, objects, 0.5)
    together = (found.images[:, None] == objects.images) & (found.labels[:, None] == objects.labels)
    expected = np.argwhere(together & (iou(found.boxes[:, None], objects.boxes) >= 0.5))
    np.testing.assert_array_equal(np.c_[pairs.found, pairs.objects], expected)


def test_mismatched_arguments_are_refused():
    split, found = scene([CAR], [])
    with pytest.raises(UserError, match="Did you mean voc12"):
        evaluate(split, found, "voc2012")
    with pytest.raises(ValueError, match="not 2"):
        evaluate(split, found * 2, "voc12")
    with pytest.raises(ValueError, match="Dog"):
        evaluate(split, [Detections.empty(("Dog",))], "voc12")
