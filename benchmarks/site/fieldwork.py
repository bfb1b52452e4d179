"""The seeded project after a season's work, so that every page and export has its share of it to show."""

from collections import Counter
from collections.abc import Sequence
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction

from annotation.judging import inbox, spoken_notes
from annotation.models import Handling, Judgment
from annotation.speakers.recording_list import prompts
from annotation.speakers.spoken_words import save_word
from benchmarks.site import projects
from benchmarks.site.projects import Row
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Mapping, Record
from lexicon_app.formats.writers import content, elan, flextext, lift
from lexicon_app.formats.writers.output import as_file
from lexicon_app.lexicon.glossing import gloss_word
from lexicon_app.models import Corpus, Project, Reference, Sense, Slip
from lexicon_app.storage import bulk
from lexicon_app.texts import word_lists
from lexicon_app.texts.imports import import_file, import_records
from lexicon_app.texts.passages import passages
from lexicon_app.texts.transcribers import Transcribers

FURTHER = "fr"  # its translations and glosses are the English ones in capitals


@transaction.atomic
def build(owner: User, rows: Sequence[Row]) -> Project:
    project = projects.build(owner, rows, _add_texts)
    corpus = project.corpora.earliest("id")
    _gloss_further(project)
    _list_in_flex(project)
    _gloss_words(corpus, owner)
    _find_slips(corpus)
    _remark(project, owner)
    _record(project)
    first = zip(corpus.utterances.values_list("id", flat=True)[: len(rows) // 10], rows, strict=False)
    references = ((id, *row[1:], "") for id, row in first)
    bulk.insert(Reference, ("utterance", "transcription", "translation", "words", "links"), references)
    return project


def elan_file(rows: Sequence[Row]) -> bytes:
    return elan.documents(_texts(rows, glossed=False))[0][1]


def flextext_file(rows: Sequence[Row]) -> bytes:
    return flextext.write(_texts(rows, glossed=True))


def lift_file(rows: Sequence[Row]) -> bytes:
    """An entry for each form, with its sentence's first word as the gloss."""
    glosses = {form: row[2].split()[0] for row in rows for form in row[3].split()}
    words = [content.Headword(uuid4(), form, (), [content.Sense(uuid4(), glosses[form])]) for form in glosses]
    return lift.write(content.Dictionary("Lexicon", content.Languages("es"), words))


def _texts(rows: Sequence[Row], *, glossed: bool) -> content.Texts:
    """Each form has the gloss that the run links it to most often."""
    linked = Counter(pair for row in rows for pair in zip(row[3].split(), row[2].split(), strict=False))
    usual = dict(pair for pair, _ in reversed(linked.most_common()))

    def words(row: Row) -> list[content.Word]:
        return [content.Word([form], usual.get(form, ""), True) for form in row[3].split() if glossed]

    lines = [content.Utterance(words(row), row[2], source_id=row[0], typed=row[1]) for row in rows]
    return content.Texts("Stories", content.Languages("es"), lines)


def _add_texts(project: Project, records: Sequence[Record], rows: Sequence[Row]) -> Corpus:
    """A table in two languages, then a twentieth from ELAN, and a twentieth that was glossed in FLEx."""
    part = len(rows) // 20
    both = [each._replace(other_translations={FURTHER: each.translation.upper()}) for each in records]
    corpus = import_records(project, name="text.tsv", records=both[: -2 * part]).corpus
    tiers = Mapping("tx@unknown", "ft@unknown")
    import_file(project, name="session.eaf", data=elan_file(rows[-2 * part : -part]), mapping=tiers)
    import_file(project, name="stories.flextext", data=flextext_file(rows[-part:]))
    return corpus


def _gloss_further(project: Project) -> None:
    """Every other confirmed sense."""
    senses = list(project.senses.filter(status="confirmed").order_by("id").values_list("gloss", "id"))[::2]
    typed = [(bulk.as_json({FURTHER: {"gloss": gloss.upper()}}), id) for gloss, id in senses]
    bulk.update(Sense, ["other_meanings"], typed)


def _list_in_flex(project: Project) -> None:
    """FLEx's lexicon, in place of the table, has what the table had and what the glossed text has."""
    data = as_file(export(project, "lift", status="kept", kind="known")).read()
    word_lists.remove_word_list(project.word_lists.get())
    word_lists.import_word_list(project, name="flex.lift", data=data.replace(b"Fieldlex", b"SIL.FLEx", 1))


def _gloss_words(corpus: Corpus, user: User) -> None:
    """Every word of five sentences."""
    project = corpus.project
    for passage in passages(project, list(corpus.utterances.all()[:30]), Transcribers(project))[25:]:
        for piece in passage.pieces:
            gloss = piece.word.gloss or "thing"
            gloss_word(passage.utterance, user=user, start=piece.start, text=piece.text, gloss=gloss)


def _find_slips(corpus: Corpus) -> None:
    """In one sentence of fifty."""
    Slip.objects.bulk_create(
        Slip(utterance_id=id, transcription=text, start=0, typed=text[0], reading="o", probability=0.5)
        for id, text in list(corpus.utterances.values_list("id", "transcription"))[49::50]
    )


def _remark(project: Project, user: User) -> None:
    """On one verdict in twenty. Half have been read."""
    ids = list(Judgment.objects.visible(project).order_by("id").values_list("id", flat=True))[::20]
    bulk.update(Judgment, ["note", "corrected_gloss"], [("Only children say it.", "toy", id) for id in ids])
    Handling.objects.bulk_create(Handling(judgment_id=id, user=user, outcome="read") for id in ids[::2])
    spoken_notes.save_note(inbox.remarks(project)[0], projects.sound("note.wav"))


def _record(project: Project) -> None:
    """The commonest tenth of the confirmed words."""
    listed, speaker = prompts(project), project.speakers.all()[0]
    for number, prompt in enumerate(listed[: len(listed) // 10]):
        entry = project.entries.filter(form=prompt.form).earliest("id")
        save_word(entry, speaker=speaker, upload=projects.sound("word.wav", number))
