import io
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.judging import judgments, picking, sessions, spoken_notes
from annotation.speakers import roster, spoken_words
from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.regrouping import mark_lexemes
from lexicon_app.projects import accounts
from lexicon_app.research import comparisons
from lexicon_app.texts import recordings, uploads, word_lists


def sound(name):
    buffer = io.BytesIO()
    soundfile.write(buffer, np.zeros(800), 8000, format="WAV")
    return SimpleUploadedFile(name, buffer.getvalue())


@pytest.fixture
def full(project, corpus, run, owner, member, finish):
    """A project with one of everything, and `values` for every parameter of a route."""
    linguist, colleague = member("linguist", "linguist"), member("colleague", "speaker")
    speaker, bystander = (roster.add_speaker(project, name=name) for name in ("private-name", "bystander"))
    entry = project.entries.listed().first()
    utterance = examples(project, [entry], 1)[entry.pk][0].utterance
    (recording,) = recordings.add_recordings(project, [sound(f"{utterance.source_id}.wav")])
    spoken_words.save_word(entry, speaker=speaker, upload=sound("word.wav"))
    session = sessions.create_session(project, entries=[entry])
    judgment, _ = judgments.record_judgment(speaker, entry=entry.uuid, verdict="correct", note="private-note")
    spoken_notes.save_note(judgment, sound("note.wav"))
    _, (card,) = picking.add_picked(project, [project.entries.listed().last()])
    change = mark_lexemes(project, [entry.sense.lexeme], user=owner, kind="name")
    corpus.utterances.update(hand_cuts=[2])
    comparison = comparisons.start_comparison(project, models=["joint"])
    trial = finish(comparison.runs.get())
    tuning = comparisons.start_tuning(project, model="dpseg")
    word_list = word_lists.import_word_list(project, name="list.tsv", data=b"form\tgloss\napi\tfire\n")
    accounts.invite(project, "speaker")
    place = {"transcription": utterance.transcription, "start": 0, "typed": utterance.transcription[0]}
    slip = utterance.slips.create(**place, reading="a", probability=0.9)
    ids = {
        ("slip_uuid", "slips/uuid"): slip.uuid,
        ("corpus_id", "corpora/pk"): corpus.pk,
        ("utterance_id", "utterances/pk"): utterance.pk,
        ("word_list_id", "word-lists/pk"): word_list.pk,
        ("recording_id", "recordings/pk"): recording.pk,
        ("run_id", "runs/pk"): run.pk,
        ("session_id", "sessions/pk"): session.pk,
        ("speaker_id", "speakers/pk"): speaker.pk,
        ("comparison_id", "comparisons/pk"): comparison.pk,
        ("token_id", "tokens/pk"): accounts.create_token(owner, "private-token")[0].pk,
        ("uuid", "entry_uuid"): entry.uuid,
        ("lexeme_uuid", "lexemes/uuid"): entry.sense.lexeme.uuid,
        ("first_card", "last_card"): card,
        ("tuning/run_id", "tunings/run_id"): tuning.pk,
        ("<int:comparison_id>/runs/run_id",): trial.pk,
    }
    values = {name: value for names, value in ids.items() for name in names} | {
        "project_id": project.pk,
        "upload_id": uploads.hold_upload(project, "new.tsv", b"transcription\ttranslation\napi\tfire\n").pk,
        "membership_id": project.memberships.get(user=colleague).pk,
        "invitation_id": project.invitations.get().pk,
        "speaker_uuid": speaker.uuid,
        "assistant_id": owner.pk,
        "card_id": session.cards.get().pk,
        "sense_uuid": entry.sense.uuid,
        "change_uuid": change.uuid,
        "judgment_id": judgment.pk,
        "action": "accept",
        "name": "csv",
        "table": "judgments",
        **dict.fromkeys(["secret", "uidb64", "token"], "guess"),
    }
    return SimpleNamespace(
        values=values,
        linguist=linguist,
        colleague=colleague,
        bystander=bystander,
        entry=entry,
        utterance=utterance,
    )
