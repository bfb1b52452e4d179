import numpy as np
import pytest

from induction.control import Control
from induction.pipeline import induce
from induction.registry import MODELS
from tests.induction.planted import plant

SENTENCES = plant(sentences=40, words=60).sentences


class Cancelled(Exception):
    pass


@pytest.mark.parametrize("model", MODELS)
def test_reports_progress_can_be_cancelled_and_repeats_from_its_seed(model):
    done = []
    first = induce(SENTENCES, model=model, control=Control(7, 1, lambda _, share: done.append(share)))
    assert done == sorted(done) and 0 <= done[0] < 0.2 and 0.8 < done[-1] <= 1
    assert len(set(done)) >= 5

    again = induce(SENTENCES, model=model, control=Control(7, threads=2))
    assert np.array_equal(first.analysis.cuts, again.analysis.cuts)
    assert (first.links, first.lexicon, first.analysis.trace) == (
        again.links,
        again.lexicon,
        again.analysis.trace,
    )

    reached = []

    def cancel(stage, share):
        reached.append(share)
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        induce(SENTENCES, model=model, control=Control(7, 1, cancel))
    assert reached[-2] <= 0.3 < reached[-1] < 0.8
