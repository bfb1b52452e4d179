"""Everything that a run reads, as it stood at one moment."""

import hashlib
from dataclasses import dataclass

from django.db.models import Q, Value

from induction.control import PREPARING, Control
from induction.corpus import Pair, Sentence, spell
from induction.lexemes import KnownLexeme
from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.formats.word_meanings import is_grammar
from lexicon_app.lexicon.articles import articles
from lexicon_app.models import Entry, Project, Utterance, WordAnalysis
from lexicon_app.models.corpora import visible_in
from lexicon_app.models.entries import IN_USE
from lexicon_app.runs.listed_lexemes import with_listed
from lexicon_app.storage.snapshots import snapshot
from lexicon_app.texts.analyses import with_analysed_words
from lexicon_app.texts.transcribers import Transcribers, project_sentences


@dataclass(frozen=True)
class Inputs:
    revision: int
    transcribers: Transcribers
    sentences: dict[int, Sentence]  # by utterance id
    known: list[Pair]
    rejected: list[Pair]
    spellings: dict[int, str]  # by utterance id, of those that have one
    translations: dict[int, str]  # by utterance id, as typed
    sources: dict[int, tuple[int, str]]  # by utterance id, its corpus and voice
    lexemes: list[KnownLexeme]
    judged: list[int]  # the entries that had a verdict or a decision
    grammar: frozenset[str] = frozenset()  # the forms that files gloss with labels alone

    def digest(self) -> str:
        digest = hashlib.sha256(
            repr((self.known, self.rejected, self.lexemes, [*self.spellings.values()])).encode()
        )
        for phonemes, translation, cuts, segmented, _ in self.sentences.values():
            digest.update(f"{' '.join(phonemes)}\t{' '.join(translation)}\t{cuts}{segmented}\n".encode())
        return digest.hexdigest()


@snapshot()
def read_inputs(project: Project, control: Control) -> Inputs:
    project.refresh_from_db()
    transcribers = Transcribers(project)
    sentences: dict[int, Sentence] = {}
    for id, sentence in project_sentences(project, transcribers):
        control.report(PREPARING, 0)  # which stops a cancelled run
        sentences[id] = sentence
    if not sentences:
        raise UserError(
            "No sentence has any phonemes. Check which column or tier was taken as the transcription."
        )

    def pairs(rows: list[tuple[str, str]]) -> list[Pair]:
        return sorted(
            {Pair(phonemes, gloss) for form, gloss in rows if (phonemes := transcribers.word(form))}
        )

    entries = project.entries.in_use().filter(withdrawn=False).values_list("form", "gloss")
    rejected = pairs(list(entries.filter(status=Entry.Status.REJECTED)))
    # A phrase is no reason to join its words.
    confirmed = entries.filter(status=Entry.Status.CONFIRMED, replaced_by=None).exclude(form__contains=" ")
    listed = project.known_words.values_list("form", "gloss")
    analyses = WordAnalysis.objects.filter(visible_in(project, "utterance__"), entry__sense__isnull=False)
    glossed = entries.filter(pk__in=analyses.values("entry"), replaced_by=None)
    # A word that was confirmed in an earlier language is still a word.
    earlier = project.entries.filter(
        ~IN_USE, status=Entry.Status.CONFIRMED, replaced_by=None, withdrawn=False
    )
    words = (
        earlier.exclude(form__contains=" ")
        .exclude(form__in=confirmed.values("form"))
        .values_list("form", Value(""))
    )
    refused = set(rejected)
    known = [pair for pair in pairs([*listed, *confirmed, *glossed, *words]) if pair not in refused]
    rows = Utterance.objects.visible(project).values_list(
        "id", "spelling", "translation", "corpus", "speaker", named=True
    )
    return Inputs(
        project.revision,
        transcribers,
        with_analysed_words(project, sentences, transcribers),
        known,
        rejected,
        spellings={row.id: row.spelling for row in rows if row.spelling},
        translations={row.id: row.translation for row in rows},
        sources={row.id: (row.corpus, row.speaker) for row in rows},
        lexemes=_known_lexemes(project, transcribers),
        judged=list(project.entries.exclude(status=Entry.Status.UNJUDGED).values_list("id", flat=True)),
        grammar=_grammar(project, transcribers, known),
    )


def _grammar(project: Project, transcribers: Transcribers, known: list[Pair]) -> frozenset[str]:
    """One that people have also given a meaning is a homograph. A word list may just repeat the label."""
    analyses = WordAnalysis.objects.filter(visible_in(project, "utterance__"), entry=None, uploaded=True)
    rows = analyses.values_list("utterance__corpus", "text", "gloss").distinct()
    labelled = {
        (spell(transcribers[corpus].phonemes(text)), clean_gloss(gloss))
        for corpus, text, gloss in rows
        if is_grammar(gloss)
    }
    meant = {pair.form for pair in known if pair.gloss and (pair.form, pair.gloss) not in labelled}
    return frozenset(form for form, _ in labelled) - meant


def _is_theirs(entry: Entry) -> bool:
    return entry.held or entry.glossed


def _known_lexemes(project: Project, transcribers: Transcribers) -> list[KnownLexeme]:
    """Those that people confirmed, arranged or glossed, then the word lists' other headwords."""

    def read(form: str) -> str:
        return " ".join(spell(transcribers.word(word)) for word in form.split())

    theirs = project.entries.in_use().filter(Q(held=True) | Q(glossed=True)).values("sense__lexeme")
    lexemes = []
    for article in articles(
        project,
        project.lexemes.filter(pk__in=theirs, shown=True)
        .exclude(status=Entry.Status.REJECTED)
        .order_by("id"),
    ):
        held = [meaning for meaning in article.kept if any(map(_is_theirs, meaning.entries))]
        forms = {entry.form for meaning in held for entry in meaning.entries if _is_theirs(entry)} & set(
            article.other_forms
        )
        glosses = tuple(meaning.sense.gloss for meaning in held)
        lexemes.append(
            KnownLexeme(
                tuple(map(read, [article.lexeme.form, *sorted(forms)])), glosses, article.lexeme.shown_stem
            )
        )
    return with_listed(project, transcribers, lexemes)
