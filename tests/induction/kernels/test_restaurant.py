import math
from collections import Counter

import numpy as np
import pytest

from induction.kernels import counts, hyperparameters, restaurant


def partitions(customers, discount, strength):
    """Every order of arrival at one restaurant, as (table sizes, probability)."""
    found = [((), 1.0)]
    for seated in range(customers):
        grown = []
        for sizes, chance in found:
            chance /= seated + strength
            grown.append(((*sizes, 1), chance * (strength + discount * len(sizes))))
            for table, size in enumerate(sizes):
                grown.append(((*sizes[:table], size + 1, *sizes[table + 1 :]), chance * (size - discount)))
        found = grown
    return found


def test_reseating_visits_table_counts_as_often_as_their_posterior():
    random, base = np.random.default_rng(0), 0.3
    franchise = restaurant.new_franchise(1, 1, 5, [(0.4, 2.0)])
    for _ in range(5):
        restaurant.seat(franchise, 0, 7, 3, base, random)
    visits, exact = np.zeros(6), np.zeros(6)
    for _ in range(6000):
        restaurant.unseat(franchise, 7, 3, random)
        restaurant.seat(franchise, 0, 7, 3, base, random)
        visits[franchise.restaurants[:, restaurant.TABLES].sum()] += 1
    for sizes, chance in partitions(5, 0.4, 2.0):
        exact[len(sizes)] += chance * base ** len(sizes)
    assert visits / visits.sum() == pytest.approx(exact / exact.sum(), abs=0.03)


def test_a_hierarchy_sums_to_one_and_empties_completely():
    random = np.random.default_rng(1)
    franchise = restaurant.new_franchise(20, 4, 400, [(0.5, 1.0), (0.2, 3.0)])
    meals = [(np.array([0, random.integers(1, 4)]), int(random.integers(5))) for _ in range(200)]
    drawn = sum(restaurant.seat_chain(franchise, contexts, 1, dish, 0.2, random) for contexts, dish in meals)
    total = sum(restaurant.chain_probability(franchise, meals[0][0], 1, dish, 0.2) for dish in range(5))
    assert total == pytest.approx(1)
    assert (
        sum(restaurant.unseat_chain(franchise, contexts, 1, dish, random) for contexts, dish in meals)
        == drawn
    )
    assert (franchise.dishes[:, 0] == counts.EMPTY).all()
    assert (franchise.restaurants[:, 0] == counts.EMPTY).all()
    assert not franchise.groups[:, restaurant.COPIES].any()


@pytest.mark.parametrize("discount", [0.0, 0.4])
def test_the_probability_of_a_seating_is_that_of_its_arrivals(discount):
    for sizes, chance in partitions(4, discount, 2.0):
        histogram = np.array(list(Counter(sizes).items()))
        seats = hyperparameters.Seating(np.array([[4, 1]]), np.array([[len(sizes), 1]]), histogram)
        assert seats.log_probability(discount, 2.0) == pytest.approx(math.log(chance))


def test_sampled_parameters_find_the_ones_that_made_the_data():
    random = np.random.default_rng(2)
    franchise = restaurant.new_franchise(40, 40, 8000, [(0.6, 5.0)])
    for customer in range(8000):
        restaurant.seat(franchise, 0, customer % 40, 0, 1.0, random)
    franchise.parameters[0] = 0.1, 500
    for _ in range(40):
        hyperparameters.resample(franchise, [0], random)
    assert franchise.parameters[0, 0] == pytest.approx(0.6, abs=0.06)
    assert franchise.parameters[0, 1] == pytest.approx(5, abs=2.5)


def test_growing_keeps_the_seating_and_undo_restores_it():
    random, contexts = np.random.default_rng(3), np.array([0, 1])
    franchise = restaurant.new_franchise(0, 0, 0, [(0.5, 1.0), (0.2, 3.0)], journal=60)

    def state():
        sizes = [hyperparameters.seating(franchise, level).sizes.tolist() for level in (0, 1)]
        return sizes, [restaurant.chain_probability(franchise, contexts, 1, dish, 0.05) for dish in range(20)]

    for customer in range(100):
        before = state()
        franchise = restaurant.with_room(franchise, 2)
        assert state() == before
        restaurant.seat_chain(franchise, contexts, 1, customer % 20, 0.05, random)
    franchise, before = restaurant.with_room(franchise, 60), state()
    restaurant.mark(franchise)
    for dish in range(15):
        restaurant.unseat_chain(franchise, contexts, 1, dish, random)
        restaurant.seat_chain(franchise, contexts, 1, 19, 0.05, random)
    assert state() != before
    restaurant.undo(franchise)
    assert state() == before
