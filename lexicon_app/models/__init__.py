from lexicon_app.models.accounts import ApiToken, Attempt, Invitation
from lexicon_app.models.corpora import Corpus, NamedVoice, Upload, Utterance, WithdrawnVoice
from lexicon_app.models.entries import Change, Entry, Spelling, SpellingPair
from lexicon_app.models.projects import Membership, Project, Role
from lexicon_app.models.recordings import Recording
from lexicon_app.models.research import Comparison, Reference, Trial, Tuning
from lexicon_app.models.runs import FoundWord, Parse, Proposal, Run, Worker
from lexicon_app.models.word_lists import KnownWord, WordList

__all__ = [
    "ApiToken",
    "Attempt",
    "Change",
    "Comparison",
    "Corpus",
    "Entry",
    "FoundWord",
    "Invitation",
    "KnownWord",
    "Membership",
    "NamedVoice",
    "Parse",
    "Project",
    "Proposal",
    "Recording",
    "Reference",
    "Role",
    "Run",
    "Spelling",
    "SpellingPair",
    "Trial",
    "Tuning",
    "Upload",
    "Utterance",
    "WithdrawnVoice",
    "WordList",
    "Worker",
]
