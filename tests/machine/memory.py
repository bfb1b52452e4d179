"""What people did, written down without asking the site. Names stand for rows, so it outlives an import."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from tests.machine.language import nonce, secret_words

STATUSES = {"correct": "confirmed", "incorrect": "rejected", "ambiguous": "ambiguous"}


class Verdict(NamedTuple):
    key: str
    judge: str
    session: int  # counted from the first
    pair: tuple[str, str]
    verdict: str
    note: str
    late: bool


@dataclass
class Work:
    """Linguists' work on the dictionary, which they can undo."""

    decisions: dict = field(default_factory=dict)  # pair -> status
    arranged: dict = field(default_factory=dict)  # pair -> True, if they worked on its sense
    definitions: dict = field(default_factory=dict)  # each a word of its own -> True
    spellings: dict = field(default_factory=dict)  # form -> as typed
    other_glosses: dict = field(default_factory=dict)  # likewise -> the pair whose sense was given it
    examples: dict = field(default_factory=dict)  # the step that chose one -> the pair of its sense

    def copy(self):
        return Work(*map(dict, vars(self).values()))

    def revert(self, before, after):
        for now, old, new in zip(*(vars(work).values() for work in (self, before, after)), strict=True):
            for key, _ in old.items() ^ new.items():
                now.pop(key, None)
                now.update({key: old[key]} if key in old else {})


class Memory:
    def __init__(self):
        self._numbers = count()
        self.texts, self.removed = {}, {}  # name -> id -> Sentence
        self.voices, self.judges = [], []
        self.withdrawn, self.erased = set(), set()  # names of all three; what is erased is withdrawn too
        self.found = defaultdict(set)  # pair -> the texts and voices in which a run found it
        self.verdicts = []
        self.closed = set()  # sessions
        self.suggested = {}  # a correction's new word -> its judge, until someone takes it up
        self.work = Work()
        self.places = {}  # a pair that people worked on -> its sense's id and its lexeme's
        self.spoken = {}  # a pair and who said it -> the sound; the oldest first

    def word(self, start):
        return nonce(next(self._numbers), start)

    def secrets(self):
        """What no answer of the site may hold."""
        words = {word for name in self.withdrawn for word in secret_words(name)}
        words |= {word for word, judge in self.suggested.items() if judge in self.withdrawn}
        return words | {name for name in self.withdrawn if not name.startswith("Talq")}

    def take_up(self, *content):
        self.suggested = {word: judge for word, judge in self.suggested.items() if word not in str(content)}

    def shown_sentences(self):
        return {
            (text, id): sentence
            for text, sentences in self.texts.items()
            for id, sentence in sentences.items()
            if not {text, sentence.voice} & self.withdrawn
        }

    def standing(self, *, at_closing=False):
        """The last answer on each card, in the order given."""
        last = {}
        for said in self.verdicts:
            if said.judge not in self.withdrawn and not (at_closing and said.late):
                last.pop((said.judge, said.session, said.pair), None)
                last[said.judge, said.session, said.pair] = said
        return [said for said in last.values() if said.verdict != "undo"]

    def votes(self, session=None, *, at_closing=False):
        """Pair -> judge -> verdict. The last counts, but a late one overrides no newer session's."""
        votes, last = defaultdict(dict), {}
        for said in self.standing(at_closing=at_closing):
            outdated = said.late and said.session < last.get((said.pair, said.judge), 0)
            if said.verdict in STATUSES and session in (None, said.session) and not outdated:
                votes[said.pair][said.judge], last[said.pair, said.judge] = said.verdict, said.session
        return dict(votes)

    def speakers_statuses(self):
        said = {pair: set(verdicts.values()) for pair, verdicts in self.votes().items()}
        return {pair: "disputed" if len(all) > 1 else STATUSES[min(all)] for pair, all in said.items()}

    def statuses(self):
        return self.speakers_statuses() | self.work.decisions

    def update(self, text, sentences):
        """No new version removes what was withdrawn."""
        old = self.texts.get(text, {})
        spared = {id for id, sentence in old.items() if {text, sentence.voice} & self.withdrawn}
        sentences = {id: each for id, each in (old | sentences).items() if id in sentences or id in spared}
        self.texts[text] = sentences
        self._forget_sources(text, kept={sentence.voice for sentence in sentences.values()})

    def remove(self, text):
        self.removed[text] = self.texts.pop(text)
        self._forget_sources(text)

    def _forget_sources(self, text, kept=()):
        for sources in self.found.values():
            sources -= {
                (its_text, voice) for its_text, voice in sources if its_text == text and voice not in kept
            }

    def erase(self, name):
        self.withdrawn.add(name)
        self.erased.add(name)
        self.texts.pop(name, None)
        for sentences in [*self.texts.values(), *self.removed.values()]:
            for id in [id for id, sentence in sentences.items() if sentence.voice == name]:
                del sentences[id]
        self.verdicts = [said for said in self.verdicts if said.judge != name]
        self.spoken = {key: sound for key, sound in self.spoken.items() if key[1] != name}
        self.voices, self.judges = (
            [each for each in all if each != name] for all in (self.voices, self.judges)
        )

    def forget(self, pairs):
        """An owner chose to lose these, and the work on them."""
        self.verdicts = [said for said in self.verdicts if said.pair not in pairs]
        self.spoken = {key: sound for key, sound in self.spoken.items() if key[0] not in pairs}
        for known in (self.work.decisions, self.work.arranged, self.places, self.found):
            for pair in pairs:
                known.pop(pair, None)
        self.work.other_glosses = {
            gloss: pair for gloss, pair in self.work.other_glosses.items() if pair not in pairs
        }
