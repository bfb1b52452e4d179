from collections import Counter

import numpy as np

from induction.kernels import counts


def test_a_full_table_agrees_with_a_counter_through_additions_and_removals():
    random = np.random.default_rng(0)
    keys = [counts.pack(high, low) for high in range(7) for low in range(6)]
    table, expected = counts.new_table(len(keys)), Counter()
    for key in random.choice(keys, 3000).tolist():
        amount = -1 if expected[key] and random.random() < 0.7 else 1
        expected[key] += amount
        assert counts.add(table, key, amount) == expected[key]
    assert {key: counts.get(table, key) for key in keys} == expected
    assert dict(table[table[:, 0] != counts.EMPTY].tolist()) == +expected


def test_clearing_forgets_every_key():
    table = counts.new_table(2)
    counts.add(table, 5, 3)
    counts.clear(table)
    assert (table == counts.new_table(2)).all()


def test_sequences_have_distinct_keys_that_are_never_negative():
    level, keys = [0], [0]
    for _ in range(4):
        level = [counts.extend(key, item) for key in level for item in range(-1, 9)]
        keys += level
    assert len(set(keys)) == len(keys)
    assert min(keys) >= 0
