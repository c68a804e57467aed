import numpy as np
import pytest
from scipy import stats

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.core.detections import Detections
from mao_yolo.evaluation import Matched
from mao_yolo.evaluation.differences import Blocks, differences, match_for
from mao_yolo.evaluation.matches import Matches

DRIVES = (150, 110, 70, 45, 30, 20, 13, 8)
EQUAL = Blocks({}, True, np.ones(4))
B_LESS_A = {"b": 1, "a": -1}


def split_of(groups):
    box = np.array([[0.0, 0, 1, 1]])
    images = [
        Annotation(f"{i:04}", None, None, box, np.zeros(1, int), ("a",), group=g)
        for i, g in enumerate(groups)
    ]
    return Split("val", ("a",), images)


def seeds(scores, first=0):
    """A row that scores the same without any one block."""
    return {seed: np.full(5, score) for seed, score in enumerate(scores, first)}


def test_where_images_add_nothing_it_is_the_paired_t_interval():
    a, b = [0.60, 0.62, 0.65], [0.62, 0.645, 0.668]
    (found,) = differences({"a": seeds(a), "b": dict(reversed(seeds(b).items()))}, [B_LESS_A], EQUAL)
    assert (found.low, found.high) == pytest.approx(stats.ttest_rel(b, a).confidence_interval())
    assert found.verdict == "better" and found.detectable_images == pytest.approx(0, abs=1e-6)
    welch = stats.ttest_ind(b, a, equal_var=False)
    factor = stats.t.ppf([0.975, 0.8], welch.df).sum()
    assert welch.pvalue > 0.3 and found.detectable_unpaired == pytest.approx(0.021 / welch.statistic * factor)


def test_the_pairing_holds_where_it_gives_the_wider_interval():
    a, b = [0.60, 0.61, 0.62], [0.66, 0.65, 0.64]
    (found,) = differences({"a": seeds(a), "b": seeds(b)}, [B_LESS_A], EQUAL)
    assert stats.ttest_ind(b, a, equal_var=False).pvalue < 0.01
    assert found.verdict == "within noise" and found.detectable > found.detectable_unpaired


def test_without_two_seeds_in_common_it_is_welchs_interval():
    a, b = [0.60, 0.62, 0.65], [0.70, 0.71, 0.74, 0.69]
    (found,) = differences({"a": seeds(a), "b": seeds(b, first=2)}, [B_LESS_A], EQUAL)
    welch = stats.ttest_ind(b, a, equal_var=False).confidence_interval()
    assert (found.low, found.high) == pytest.approx(welch) and found.verdict == "better"


def test_unequal_seeds_are_paired_as_far_as_they_go():
    a, b = np.array([0.60, 0.62, 0.65, 0.61]), np.array([0.70, 0.73, 0.74])
    (found,) = differences({"a": seeds(a), "b": seeds(b)}, [B_LESS_A], EQUAL)
    variance = a.var(ddof=1) / 4 + b.var(ddof=1) / 3 - 2 * np.cov(a[:3], b)[0, 1] * 3 / (4 * 3)
    variance += 3 * (a[:3].var(ddof=1) - a.var(ddof=1)) / 4**2  # the shared seeds measure their own terms
    assert found.value == pytest.approx(b.mean() - a.mean())
    assert found.high - found.value == pytest.approx(4.3027 * variance**0.5, rel=1e-4)


def test_a_main_effect_is_a_t_interval_over_each_seeds_own_effect():
    table = np.random.default_rng(0).normal(0.6, 0.01, (4, 3))
    weights = np.array([-0.5, 0.5, -0.5, 0.5])
    (found,) = differences(dict(enumerate(map(seeds, table))), [dict(enumerate(weights))], EQUAL)
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(weights @ table, 0).confidence_interval()
    )


def test_where_seeds_add_nothing_it_is_the_t_interval_over_drives():
    gains = np.array([0.01, -0.02, 0.05, 0.03])
    b = np.tile([gains.mean(), *((gains.sum() - gains) / 3)], (2, 1))
    (found,) = differences({"a": dict(enumerate(0 * b)), "b": dict(enumerate(b))}, [B_LESS_A], EQUAL)
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(gains, 0).confidence_interval())
    assert found.verdict == "within noise"
    assert found.detectable == pytest.approx(stats.sem(gains) * (3.1824 + 0.9785), rel=1e-3)
    assert found.detectable_images == pytest.approx(found.detectable)


def test_the_images_part_stays_whatever_the_seeds_add():
    gains = np.array([0.01, -0.02, 0.05, 0.03])
    b = np.array([gains.mean(), *((gains.sum() - gains) / 3)])
    scores = {"a": seeds([0, 0, 0]), "b": {0: b - 0.02, 1: b, 2: b + 0.02}}
    (found,) = differences(scores, [B_LESS_A], EQUAL)
    assert found.detectable_images == pytest.approx(stats.sem(gains) * (3.1824 + 0.9785), rel=1e-3)
    # Variances of 2.229e-4 with 3 degrees of freedom and 1.333e-4 with 2 have 4.99 together.
    assert found.detectable == pytest.approx(3.5625e-4**0.5 * (2.572 + 0.920), rel=1e-3)


def test_small_objects_are_counted_and_scored_alone():
    """Each drive has a small and a large object, but the last has no small one. One small one is missed."""
    boxes = np.array([[0.0, 0, 20, 20], [100, 100, 300, 300]])
    labelled, detected = [boxes, boxes, boxes[1:]], [boxes, boxes[1:], boxes[1:]]
    images = [
        Annotation(str(i), None, None, own, np.zeros(len(own), int), ("a",) * len(own), group=str(i))
        for i, own in enumerate(labelled)
    ]
    split = Split("val", ("a",), images)
    found = [Detections(own, np.ones(len(own)), np.zeros(len(own), int), ("a",)) for own in detected]
    blocks = Blocks.of([split], "mAP_small")
    assert blocks.sizes.tolist() == [1, 1, 0] and blocks.effective == 2
    scores = blocks.scores(split, match_for("mAP_small", split, found, "voc12"), "mAP_small")
    assert scores == pytest.approx([51 / 101, 0, 1, 51 / 101])


def test_one_seed_gives_no_verdict():
    scores = {"a": seeds([0.1] * 3), "b": seeds([0.9])}
    (found,) = differences(scores, [B_LESS_A], EQUAL)
    assert (found.value, found.low, found.verdict) == (pytest.approx(0.8), None, None)


def test_blocks_are_whole_drives_or_else_neighbours():
    many = Blocks.of([split_of([f"drive{i % 50:02}" for i in range(200)])])
    assert many.by_drive and len(many.sizes) == 20 and set(many.sizes) == {8, 12}
    none = Blocks.of([split_of([None] * 40)])
    assert not none.by_drive and list(none.of_unit.values()) == [i // 2 for i in range(40)]


def test_fewer_drives_never_give_more_confidence():
    margins = []
    for drives in (1, 2, 3):
        blocks = Blocks.of([split_of([f"drive{i * drives // 60}" for i in range(60)])])
        assert len(blocks.sizes) == max(drives, 2)
        gains = np.linspace(-1, 1, len(blocks.sizes))  # on each block, with a standard deviation of 1 point
        gains = 0.02 + 0.01 * gains / gains.std(ddof=1)
        row = [gains.mean(), *((gains.sum() - gains) / (len(gains) - 1))]
        scores = {
            "a": dict.fromkeys(range(3), np.zeros(len(row))),
            "b": dict.fromkeys(range(3), np.array(row)),
        }
        (found,) = differences(scores, [B_LESS_A], blocks)
        margins.append(found.high - found.value)
    assert margins == pytest.approx(
        [0.12706 / 2**0.5, 0.12706 / 2**0.5, 0.04303 / 3**0.5], rel=1e-3
    )  # t tables


def simulate(rng, gains, seed_noise, drive_noise, shared_noise=0):
    """Three seeds of each row. A row suits each drive in its own way, and a gain finds more objects.

    `shared_noise` is the luck that a seed brings to all rows alike.
    """
    drive = np.repeat(np.arange(len(DRIVES)), DRIVES)
    split, images = split_of([f"drive{each}" for each in drive]), np.arange(len(drive))
    blocks, ease = Blocks.of([split]), rng.normal(0, 0.7, len(DRIVES))[drive] + rng.normal(0, 1, len(drive))
    scores, lucks = {}, rng.normal(0, shared_noise, 3)
    for row, gain in enumerate(gains):
        suits, runs = rng.normal(0, drive_noise, len(DRIVES))[drive], []
        for luck in lucks:
            found = 0.5 + gain + ease + suits + rng.normal(luck, seed_noise) + rng.normal(0, 0.3, len(drive))
            order = np.argsort(-(confidence := np.concatenate([found, rng.normal(-1, 1, len(drive))])))
            true = order < len(drive)
            matches = Matches(confidence[order], order % len(drive), true, ~true, images)
            runs.append(blocks.scores(split, Matched("voc12", ("a",), {(): [matches]})))
        scores[row] = dict(enumerate(runs))
    return [
        each.verdict
        for each in differences(scores, [{row: 1, 0: -1} for row in range(1, len(gains))], blocks)
    ]


@pytest.mark.parametrize("noise", [(0.1, 0, 0), (0.05, 0.15, 0), (0, 0.3, 0), (0.05, 0.05, 0.3)])
def test_without_a_true_difference_few_studies_claim_one(noise):
    rng = np.random.default_rng(0)
    verdicts = [simulate(rng, [0, 0, 0], *noise) for _ in range(100)]
    assert np.mean([set(each) != {"within noise"} for each in verdicts]) <= 0.05


def claims(rng, counts, correlation, image_noise, gain=0):
    """Whether a study of normal scores on 20 blocks gives any verdict. `counts` are its rows' seeds.

    With four rows it is factorial, and the rows with the first change share more luck than the others.
    """
    lucks, scores = rng.normal(0, 0.5**0.5, (3, max(counts))), {}
    for row, count in enumerate(counts):
        on_blocks = rng.normal(0, image_noise * 20**0.5, 20)
        images = np.array([on_blocks.mean(), *((on_blocks.sum() - on_blocks) / 19)])
        shared = lucks[0] + lucks[1 + (len(counts) == 4 and row % 2)]
        own = correlation**0.5 * shared[:count] + rng.normal(0, (1 - correlation) ** 0.5, count)
        scores[row] = dict(enumerate(row * gain + own[:, None] + images))
    contrasts = [{row: 1, 0: -1} for row in range(1, len(counts))]
    if len(counts) == 4:
        contrasts += [dict(enumerate(np.array(signs) / 2)) for signs in ([-1, 1, -1, 1], [-1, -1, 1, 1])]
    found = differences(scores, contrasts, Blocks({}, True, np.ones(20)))
    return any(each.verdict in ("better", "worse") for each in found)


@pytest.mark.parametrize("correlation", [0, 0.9])
@pytest.mark.parametrize("counts", [(3, 3, 3), (5, 3, 2), (3, 3, 3, 3), (3, 3, 3, 1)])
def test_false_verdicts_stay_rare_where_seeds_are_most_of_the_noise(counts, correlation):
    rng, image_noise = np.random.default_rng(0), 0.4 * (1 - correlation) ** 0.5
    assert np.mean([claims(rng, counts, correlation, image_noise) for _ in range(300)]) <= 0.05


def test_a_difference_below_the_seeds_spread_is_found_where_they_are_correlated():
    rng = np.random.default_rng(0)
    assert np.mean([claims(rng, (3, 3), 0.99, 0.02, gain=0.7) for _ in range(50)]) >= 0.8


@pytest.mark.parametrize(("gains", "verdict"), [([-1.2, 0], "better"), ([0, -1.2], "worse")])
def test_a_difference_of_about_twenty_points_is_found(gains, verdict):
    rng = np.random.default_rng(0)
    assert [simulate(rng, gains, 0.05, 0.1) for _ in range(25)].count([verdict]) >= 20
