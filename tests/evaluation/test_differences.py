import numpy as np
import pytest
from scipy import stats

from mao_yolo.core.annotations import Annotation, Split
from mao_yolo.evaluation import Matched
from mao_yolo.evaluation.differences import Blocks, differences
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


def test_where_images_add_nothing_it_is_welchs_interval():
    a, b = np.array([0.60, 0.62, 0.65]), np.array([0.70, 0.71, 0.74, 0.69])
    (found,) = differences({"a": np.tile(a, (5, 1)).T, "b": np.tile(b, (5, 1)).T}, [B_LESS_A], EQUAL)
    welch = stats.ttest_ind(b, a, equal_var=False).confidence_interval()
    assert (found.low, found.high, found.verdict) == (
        pytest.approx(welch.low),
        pytest.approx(welch.high),
        "better",
    )


def test_where_seeds_add_nothing_it_is_the_t_interval_over_drives():
    gains = np.array([0.01, -0.02, 0.05, 0.03])
    b = np.tile([gains.mean(), *((gains.sum() - gains) / 3)], (2, 1))
    (found,) = differences({"a": 0 * b, "b": b}, [B_LESS_A], EQUAL)
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(gains, 0).confidence_interval())
    assert found.verdict == "within noise"
    assert found.detectable == pytest.approx(stats.sem(gains) * (3.1824 + 0.9785), rel=1e-3)


def test_one_seed_gives_no_verdict():
    scores = {"a": np.full((3, 5), 0.1), "b": np.full((1, 5), 0.9)}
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
        (found,) = differences({"a": np.zeros((3, len(row))), "b": np.array([row] * 3)}, [B_LESS_A], blocks)
        margins.append(found.high - found.value)
    assert margins == pytest.approx(
        [0.12706 / 2**0.5, 0.12706 / 2**0.5, 0.04303 / 3**0.5], rel=1e-3
    )  # t tables


def simulate(rng, gains, seed_noise, drive_noise):
    """Three seeds of each row. A row suits each drive in its own way, and a gain finds more objects."""
    drive = np.repeat(np.arange(len(DRIVES)), DRIVES)
    split, images = split_of([f"drive{each}" for each in drive]), np.arange(len(drive))
    blocks, ease = Blocks.of([split]), rng.normal(0, 0.7, len(DRIVES))[drive] + rng.normal(0, 1, len(drive))
    scores = {}
    for row, gain in enumerate(gains):
        suits, seeds = rng.normal(0, drive_noise, len(DRIVES))[drive], []
        for _ in range(3):
            found = 0.5 + gain + ease + suits + rng.normal(0, seed_noise) + rng.normal(0, 0.3, len(drive))
            order = np.argsort(-(confidence := np.concatenate([found, rng.normal(-1, 1, len(drive))])))
            true = order < len(drive)
            matches = Matches(confidence[order], order % len(drive), true, ~true, images)
            seeds.append(blocks.scores(split, Matched("voc12", ("a",), {(): [matches]})))
        scores[row] = np.array(seeds)
    return [
        each.verdict
        for each in differences(scores, [{row: 1, 0: -1} for row in range(1, len(gains))], blocks)
    ]


@pytest.mark.parametrize(("seed_noise", "drive_noise"), [(0.1, 0), (0.05, 0.15), (0, 0.3)])
def test_without_a_true_difference_few_studies_claim_one(seed_noise, drive_noise):
    rng = np.random.default_rng(0)
    verdicts = [simulate(rng, [0, 0, 0], seed_noise, drive_noise) for _ in range(100)]
    assert np.mean([set(each) != {"within noise"} for each in verdicts]) <= 0.05


@pytest.mark.parametrize(("gains", "verdict"), [([-1.2, 0], "better"), ([0, -1.2], "worse")])
def test_a_difference_of_about_twenty_points_is_found(gains, verdict):
    rng = np.random.default_rng(0)
    assert [simulate(rng, gains, 0.05, 0.1) for _ in range(25)].count([verdict]) >= 20
