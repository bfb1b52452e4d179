from lexicon_app.models.accounts import ApiToken, Attempt, Invitation
from lexicon_app.models.analyses import WordAnalysis
from lexicon_app.models.corpora import Corpus, NamedVoice, Upload, Utterance, WithdrawnVoice
from lexicon_app.models.entries import Attestation, Entry, Spelling, SpellingPair
from lexicon_app.models.history import Alteration, Change
from lexicon_app.models.lexemes import Lexeme, Sense
from lexicon_app.models.projects import Membership, Project, Role
from lexicon_app.models.recordings import Recording
from lexicon_app.models.research import Comparison, Reference, Trial, Tuning
from lexicon_app.models.runs import FoundWord, Parse, Proposal, ProposedForm, ProposedSense, Run, Worker
from lexicon_app.models.slips import Slip
from lexicon_app.models.word_lists import KnownWord, WaitingList, WordList

__all__ = [
    "Alteration",
    "ApiToken",
    "Attempt",
    "Attestation",
    "Change",
    "Comparison",
    "Corpus",
    "Entry",
    "FoundWord",
    "Invitation",
    "KnownWord",
    "Lexeme",
    "Membership",
    "NamedVoice",
    "Parse",
    "Project",
    "Proposal",
    "ProposedForm",
    "ProposedSense",
    "Recording",
    "Reference",
    "Role",
    "Run",
    "Sense",
    "Slip",
    "Spelling",
    "SpellingPair",
    "Trial",
    "Tuning",
    "Upload",
    "Utterance",
    "WaitingList",
    "WithdrawnVoice",
    "WordAnalysis",
    "WordList",
    "Worker",
]
