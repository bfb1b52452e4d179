"""A second opinion on whole spellings: a small neural network that reads each word from right to left.

It predicts a symbol's segment from a wide window of symbols and from the segments after it. Its hidden
layer is shared by all symbols, so with thousands of words it finds patterns that counts do not.
"""

import math
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.control import Control
from induction.jit import kernel
from induction.transliteration.context import softmax, surround

_SYMBOLS = range(-5, 7)
_PAIRS = (-2, -1, 0, 1)  # offsets of adjacent symbols read as one
_SEGMENTS = (1, 2, 3)
_PAIR_ROWS = 4093
_HIDDEN = 192
_EPOCHS = 6
_RATE = 0.025


class Network(NamedTuple):
    labels: Ints  # as in `Context`
    inputs: Floats  # float32[features, hidden]
    outputs: Floats  # float32[segments, hidden]


def train_network(symbols: Ints, starts: Ints, segments: Ints, labels: Ints, control: Control) -> Network:
    random = control.generator()
    features, size = _features(symbols, starts, segments, labels)
    inputs, outputs = (0.05 * random.standard_normal((n, _HIDDEN), np.float32) for n in (size, labels[-1]))
    network = Network(labels, inputs, outputs)
    rates = np.linspace(_RATE, 0, _EPOCHS * len(symbols), dtype=np.float32).reshape(_EPOCHS, -1)
    for epoch in range(_EPOCHS):
        order = random.permutation(len(symbols))
        _run(network, features[order], symbols[order], segments[order], rates[epoch])
        control.report("Learning irregular spellings", (epoch + 1) / _EPOCHS)
    return network


def score_words(network: Network, symbols: Ints, starts: Ints, segments: Ints) -> Floats:
    """The log probability of each word's segments."""
    features, _ = _features(symbols, starts, segments, network.labels)
    scores = _run(network, features, symbols, segments, np.zeros(len(symbols), np.float32))
    return np.add.reduceat(scores, starts[:-1])


def _features(symbols: Ints, starts: Ints, segments: Ints, labels: Ints) -> tuple[Ints, int]:
    """The rows of `inputs` that each place adds up, and how many rows there are."""
    near = surround(symbols + 1, starts)
    after = surround(segments + 1, starts)
    columns = [(near(step), len(labels)) for step in _SYMBOLS]
    columns += [((near(step) * len(labels) + near(step + 1)) % _PAIR_ROWS, _PAIR_ROWS) for step in _PAIRS]
    columns += [(after(step), labels[-1] + 1) for step in _SEGMENTS]
    features, size = np.empty((len(symbols), len(columns)), np.int32), 0
    for column, (values, rows) in enumerate(columns):
        features[:, column] = values + size
        size += rows
    return features, size


def _run(network: Network, features: Ints, symbols: Ints, segments: Ints, rates: Floats) -> Floats:
    scores = np.empty(len(symbols))
    room = np.empty((3, max(_HIDDEN, np.diff(network.labels).max())), np.float32)
    _pass(network, features, symbols, segments, rates, room, scores)
    return scores


@kernel
def _pass(
    network: Network, features: Ints, symbols: Ints, segments: Ints, rates: Floats, room: Floats, out: Floats
) -> None:
    """Score each place, and take a step of gradient descent where its rate is not 0."""
    labels, inputs, outputs = network
    hidden, gradient = room[0, :_HIDDEN], room[1, :_HIDDEN]
    for i in range(len(symbols)):
        first = labels[symbols[i]]
        errors = room[2, : labels[symbols[i] + 1] - first]
        _forward(inputs, outputs[first:], features[i], hidden, errors)
        out[i] = math.log(errors[segments[i] - first] + 1e-30)
        if rates[i] > 0:
            errors[segments[i] - first] -= 1
            _backward(inputs, outputs[first:], features[i], hidden, errors, gradient, rates[i])


@kernel
def _forward(inputs: Floats, outputs: Floats, features: Ints, hidden: Floats, out: Floats) -> None:
    hidden[:] = 0
    for feature in features:
        for k in range(len(hidden)):
            hidden[k] += inputs[feature, k]
    for k in range(len(hidden)):
        hidden[k] = max(hidden[k], np.float32(0))
    for label in range(len(out)):
        total = np.float32(0)
        for k in range(len(hidden)):
            total += hidden[k] * outputs[label, k]
        out[label] = total
    softmax(out)


@kernel
def _backward(
    inputs: Floats,
    outputs: Floats,
    features: Ints,
    hidden: Floats,
    errors: Floats,
    gradient: Floats,
    rate: float,
) -> None:
    gradient[:] = 0
    for label in range(len(errors)):
        if abs(errors[label]) > 0.005:
            step = rate * errors[label]
            for k in range(len(hidden)):
                gradient[k] += step * outputs[label, k]
                outputs[label, k] -= step * hidden[k]
    for k in range(len(hidden)):
        gradient[k] *= hidden[k] > 0
    for feature in features:
        for k in range(len(hidden)):
            inputs[feature, k] -= gradient[k]
