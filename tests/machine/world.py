"""The project that is being used, the people at it, and how a step is taken."""

import re
from collections import Counter
from functools import cached_property, wraps
from random import Random
from uuid import uuid4

from django.contrib.auth.models import User
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from lexicon_app.models import Entry, Project, Utterance
from tests.machine.browsers import Browser
from tests.machine.memory import Memory

TAKEN = Counter()  # steps that did something, by rule
MOST_TRIES = 6  # of one rule in one project, since Hypothesis often switches most rules off
_COLUMNS = (
    *("uuid", "form", "gloss", "status", "decision", "known", "withdrawn", "replaced_by"),
    *("sense__uuid", "sense__lexeme__uuid", "sense__definition"),
)


class NothingToDo(Exception):
    pass


def step(action):
    """A rule. Its choices depend on what the site shows, so it gets dice in place of strategies."""

    @wraps(action)
    def take(self, seed):
        self.dice = Random(f"{seed} {self.steps}")
        self.steps += 1
        self.tries[action.__name__] += 1
        if self.tries[action.__name__] > MOST_TRIES:
            return
        try:
            action(self)
        except NothingToDo:
            return
        TAKEN[action.__name__] += 1
        self.look_again()
        self.unchecked = True

    del take.__wrapped__
    return rule(seed=st.integers(0, 2**20))(take)


class World(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.memory, self.dice, self.steps, self.unchecked = Memory(), Random(0), 0, False
        self.project_id, self.labels, self.tries = None, {}, Counter()
        self.lately = set()  # the ids of the lexemes that were last worked on
        self.owner = self.new_person()
        self.colleague, self.role = self.new_person(), None
        self.place = None  # the judge who the colleague is
        self.phones = {}  # by judge
        self.under_way = None  # a run's results, yet to be published
        self.waiting = {}  # by name, a previewed file's sentences, and how much had been erased by then
        self.tabs = []  # lexemes' pages that were left open
        self.changes = []  # what linguists did to the dictionary, and could undo

    def new_person(self):
        return Browser(self, User.objects.create(username=uuid4().hex))

    def tell(self, deed):
        note("  # " + re.sub(r"[0-9a-f-]{36}", lambda id: self.labels.get(id[0], id[0]), deed))

    def pick(self, choices):
        if not (choices := list(choices)):
            raise NothingToDo
        return self.dice.choice(choices)

    def some(self, choices, most):
        if not (choices := list(choices)):
            raise NothingToDo
        return self.dice.sample(choices, self.dice.randint(1, min(most, len(choices))))

    def lexeme(self, suitable=lambda lexeme: True):
        """Often one that has just been worked on, since faults lie in sequences."""
        choices = list(filter(suitable, self.lexemes.values()))
        recent = [lexeme for lexeme in choices if lexeme["id"] in self.lately]
        return self.pick(recent if recent and self.chance(0.6) else choices)

    def chance(self, probability):
        return self.dice.random() < probability

    @property
    def linguist(self):
        return self.colleague if self.role in ("linguist", "owner") and self.chance(0.5) else self.owner

    @property
    def project(self):
        return Project.objects.get(pk=self.project_id)

    @cached_property
    def lexemes(self):
        """By id, as the API lists them."""
        listed = self.owner.listed("api/lexemes/")
        for lexeme in listed:
            self.labels[lexeme["id"]] = f"<{lexeme['form']}>"
            self.labels |= {sense["id"]: f"<{sense['gloss']}>" for sense in lexeme["senses"]}
        return {lexeme["id"]: lexeme for lexeme in listed}

    @cached_property
    def entries(self):
        """By pair, from the database, since what is withdrawn must be there too."""
        rows = (
            Entry.objects.filter(project=self.project_id, language="")
            .order_by("id")
            .values_list(*_COLUMNS, named=True)
        )
        self.labels |= {
            str(row.uuid): f"<{row.form} {row.gloss}>" for row in rows if str(row.uuid) not in self.labels
        }
        return {(row.form, row.gloss): row for row in rows}

    @property
    def senses(self):
        return {sense["id"]: sense for lexeme in self.lexemes.values() for sense in lexeme["senses"]}

    def look_again(self):
        for name in ("lexemes", "entries"):
            vars(self).pop(name, None)

    def pair_of(self, entry_id):
        return next(pair for pair, row in self.entries.items() if str(row.uuid) == entry_id)

    def session_ids(self):
        return list(self.project.sessions.order_by("id").values_list("id", flat=True))

    def text_id(self, name):
        return self.project.corpora.get(name=name).pk

    def sentence_id(self, text, id):
        return Utterance.objects.get(corpus__project=self.project_id, corpus__name=text, source_id=id).pk

    def speaker(self, judge):
        return self.project.speakers.get(name=judge)

    def present_judges(self):
        return [judge for judge in self.memory.judges if judge not in self.memory.withdrawn]

    def phone(self, judge):
        """Its `seat` is the address of the judge's cards."""
        if judge not in self.phones:
            speaker, phone = self.speaker(judge), Browser(self)
            phone.get(
                "/join/", code=self.owner.send("post", f"api/speakers/{speaker.pk}/code/").json()["code"]
            )
            phone.seat, phone.cards = f"/judge/{speaker.uuid}/", []
            self.phones[judge] = phone
        return self.phones[judge]


def place_of(row):
    return str(row.sense__uuid), str(row.sense__lexeme__uuid)


def forms_of(lexeme_or_sense):
    return [counted["form"] for counted in lexeme_or_sense["forms"]]
