import math
from collections import Counter

import pytest

import queenside


def test_the_interval_holds_the_count_and_is_no_number():
    found = queenside.approximate_count(12, samples=500, seed=1)
    assert found.log10_low < math.log10(14_200) < found.log10_high < found.log10_low + 0.06
    assert str(found).startswith("about 1.4")
    with pytest.raises(TypeError):
        int(found)


def test_a_run_to_a_time_limit_can_be_repeated():
    reports = []
    found = queenside.approximate_count(9, time_limit=0.5, progress=reports.append)
    assert reports[-1].fraction == 1
    assert queenside.approximate_count(9, samples=found.samples, seed=found.seed) == found


def test_too_little_time_gives_no_interval():
    with pytest.raises(TimeoutError, match="unknown"):
        queenside.approximate_count(1000, time_limit=0)


def test_uniform_solutions_come_about_equally_often():
    seen = Counter(queenside.find(5, uniform=True, seed=seed) for seed in range(1000))
    assert set(seen) == set(queenside.solutions(5))
    assert all(70 < times < 130 for times in seen.values())
    assert queenside.find(8, uniform=True, seed=1).tolist() == [1, 7, 5, 0, 2, 4, 6, 3]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: queenside.approximate_count(1001), "1000"),
        (lambda: queenside.approximate_count(8, samples=9), "at least 10"),
        (lambda: queenside.approximate_count(8, samples=10, time_limit=1), "not both"),
        (lambda: queenside.find(1001, uniform=True), "1000"),
        (lambda: queenside.find(8, uniform=True, first=True), "both"),
    ],
)
def test_what_is_out_of_range_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
