import collections
import contextlib
import copy
import gc
import math
import pickle
import random
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import pytest

from queenside import Deque, bucket_sort


def test_the_deque_agrees_with_the_standard_one():
    dice, ours, theirs = random.Random(1), Deque(), collections.deque()
    for step in range(20_000):
        push, pop = dice.choice([("front", "left"), ("back", "")])
        if not theirs or dice.random() < 0.6:
            getattr(ours, f"push_{push}")(step)
            getattr(theirs, f"append{pop}")(step)
            assert (ours.front(), ours.back()) == (theirs[0], theirs[-1])
        else:
            assert getattr(ours, f"pop_{push}")() == getattr(theirs, f"pop{pop}")()
    assert (len(ours), list(ours), str(ours)) == (len(theirs), list(theirs), str(list(theirs)))
    assert list(reversed(ours)) == list(reversed(theirs))


@pytest.mark.parametrize("method", ["pop_front", "pop_back", "front", "back"])
def test_an_empty_deque_raises_index_error(method):
    deque = Deque[int]([1])
    deque.clear()
    assert not deque
    with pytest.raises(IndexError, match="empty"):
        getattr(deque, method)()


def test_deques_compare_and_copy_by_content():
    deque = Deque([1, None, "a"])
    assert deque == copy.copy(deque) == pickle.loads(pickle.dumps(deque)) == eval(repr(deque))
    assert deque != Deque([1])
    assert deque != [1, None, "a"]


def test_a_deque_that_holds_itself_prints_copies_and_is_collected():
    witness = set()
    deque, alive = Deque([witness]), weakref.ref(witness)
    deque.push_back(deque)
    twin = copy.deepcopy(deque)
    assert twin.back() is twin
    assert repr(deque) == "Deque([set(), Deque([...])])"
    del deque, witness
    gc.collect()
    assert alive() is None


def test_deeply_nested_deques_are_freed():
    witness = set()
    deque, alive = Deque([witness]), weakref.ref(witness)
    for _ in range(200_000):
        deque = Deque([deque])
    del deque, witness
    assert alive() is None


@pytest.mark.parametrize("container", [list, Deque])
@pytest.mark.parametrize("algorithm", ["tuned", "textbook"])
@pytest.mark.parametrize("size", [0, 1, 500, 20_000])
def test_the_sort_is_stable_and_in_place(container, algorithm, size):
    dice = random.Random(size)
    records = [(round(dice.random() * 0.99, 3), index) for index in range(size)]
    values = container(records)
    assert bucket_sort(values, key=lambda record: record[0], algorithm=algorithm) is None
    assert list(values) == sorted(records)


def test_numbers_that_a_float_cannot_tell_apart_sort_exactly():
    numbers = [2**53 + 1, 2.0**53, math.inf, 10**400 + 1, 10**400, -(10**400), -math.inf, True]
    numbers += [0.0, -0.0, 0, Fraction(1, 3), 1 / 3, Decimal("-1e-4000"), Decimal("0.1"), 0.1]
    for seed in range(20):
        random.Random(seed).shuffle(numbers)
        values = numbers.copy()
        bucket_sort(values)
        assert repr(values) == repr(sorted(numbers))


def test_both_zeros_keep_their_order():
    values = [0.0, -0.0, -1.0, 0.0]
    bucket_sort(values)
    assert repr(values) == "[-1.0, 0.0, -0.0, 0.0]"


@pytest.mark.parametrize(
    ("last", "options", "error", "words"),
    [
        (math.nan, {}, ValueError, "index 2 is NaN"),
        (1.0, {"algorithm": "textbook"}, ValueError, "index 2 is not in"),
        ("0.3", {}, TypeError, "str"),
        (0, {"key": lambda value: 1 / value}, ZeroDivisionError, "zero"),
    ],
)
def test_an_error_loses_nothing(last, options, error, words):
    values = Deque([0.5, 0.25, last])
    with pytest.raises(error, match=words):
        bucket_sort(values, **options)
    assert list(values) == [0.5, 0.25, last]


def test_a_change_during_the_sort_is_reported_and_kept():
    values = Deque([2, 1])
    with pytest.raises(ValueError, match="changed"):
        bucket_sort(values, key=lambda value: values.push_back(0) or value)
    assert list(values) == [2, 1, 0, 0]


@pytest.mark.parametrize("container", [list, Deque])
def test_threads_that_push_pop_and_sort_at_once_lose_nothing(container):
    """Only a Python without the GIL runs them truly at once."""
    values, each = container(), 20_000
    push = getattr(values, "push_back", None) or values.append
    pop = getattr(values, "pop_back", None) or values.pop

    def work(first):
        popped = []
        for number in range(first, first + each):
            push(-number)
            if number % 10:
                popped.append(pop())
            if number % 500 == 0:
                with contextlib.suppress(ValueError):
                    bucket_sort(values)
                gc.collect(0)
        return popped

    with ThreadPoolExecutor(4) as pool:
        popped = [number for some in pool.map(work, range(0, 4 * each, each)) for number in some]
    assert sorted([*popped, *values]) == list(range(1 - 4 * each, 1))


def test_two_threads_print_one_deque_at_once():
    both_inside = threading.Barrier(2, timeout=60)

    class Item:
        def __repr__(self):
            both_inside.wait()
            return "item"

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(str, [Deque([Item()])] * 2)) == ["[item]"] * 2
