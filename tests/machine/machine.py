"""All the rules, and the checks that follow each of them."""

from contextlib import suppress
from itertools import cycle, islice
from random import Random

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant

from tests.machine.checks import alike, figures, kept, leaks
from tests.machine.rules.editing import Editing
from tests.machine.rules.glossing import Glossing
from tests.machine.rules.languages import Languages
from tests.machine.rules.runs import Runs
from tests.machine.rules.sifting import Sifting
from tests.machine.rules.speaking import Speaking
from tests.machine.rules.texts import Texts
from tests.machine.world import NothingToDo


class Fieldwork(Texts, Runs, Sifting, Editing, Glossing, Speaking, Languages):
    @initialize(seed=st.integers(0, 2**20))
    def begin(self, seed):
        assume(seed)  # Hypothesis begins with the simplest example, which is one rule over and over
        self.dice = Random(seed)
        self.project_id = self.owner.send("post", "/api/v1/projects/", name="Fieldwork").json()["id"]
        self.add_text()
        self.add_text()
        self.add_judges()
        self.publish(self.begin_run())
        self.open_session()
        self.comparisons, self.searches = (
            cycle(self.dice.sample(probes, len(probes)))
            for probes in (figures.PROBES + alike.PROBES + kept.PROBES, leaks.PROBES)
        )

    @invariant()
    def promises_hold(self):
        """The checks that need further requests take turns."""
        if not self.unchecked:
            return
        self.unchecked = False
        searches = islice(self.searches, 2 if self.memory.withdrawn else 1)
        for check in [*kept.CHECKS, *figures.CHECKS, *leaks.CHECKS, next(self.comparisons), *searches]:
            with suppress(NothingToDo):
                check(self)
