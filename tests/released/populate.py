"""A site with a row in every table, made from the model-written sample by the site's own functions."""

import io
import wave

from django.contrib.auth.models import Group, Permission, User
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.base import ContentFile
from django.utils import timezone

from annotation.consent import withdrawing
from annotation.judging import inbox, picking, sessions, spoken_notes
from annotation.judging.judgments import record_judgment
from annotation.speakers import roster, spoken_words
from annotation.speakers.codes import issue_code
from induction.analysis import Slip
from lexicon_app.lexicon import deciding, editing, glossing, regrouping, spellings
from lexicon_app.lexicon.articles import article
from lexicon_app.lexicon.concordance import examples
from lexicon_app.models import Attempt, Membership, Role, Run, Worker
from lexicon_app.projects import accounts
from lexicon_app.projects.lifecycle import create_project
from lexicon_app.research import comparisons, references
from lexicon_app.runs import lifecycle
from lexicon_app.runs.workers.attempts import attempt_run
from lexicon_app.spelling import pairs
from lexicon_app.texts import inventory, list_previews, recordings, slips, uploads, word_lists
from lexicon_app.texts.editing import correct_utterance, set_cuts
from lexicon_app.texts.imports import import_file
from lexicon_app.texts.transcribers import Transcribers, project_sentences
from tests.sample import sample_rows
from tests.servers import PASSWORD

ROWS = sample_rows()[:24]


def table(*rows):
    return "".join("\t".join(row) + "\n" for row in rows).encode()


def sound(name, level):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes([level]) * 400)
    return ContentFile(buffer.getvalue(), name)


def populate():
    """Returns the project, and the secrets that a script and a phone would hold."""
    owner = User.objects.create_superuser("owner", password=PASSWORD)
    other = create_project(owner, name="Another project")
    import_file(other, name="other.tsv", data=table(["transcription", "translation"], ["lain", "elsewhere"]))
    project = create_project(owner, name="Sample", language="Indonesian", language_tag="id-fonipa")
    _texts(project)
    _runs(project)
    phone = _judging(project, owner)
    _dictionary(project, owner)
    _withdrawals(project)
    return project, _accounts(project, owner, phone)


def _texts(project):
    rows = [[*row, f"voice-{1 + number // 16}"] for number, row in enumerate(ROWS)]
    header = ["id", "transcription", "translation", "spelling", "speaker"]
    data = table(header, *rows, ["25", "", "A sentence that is skipped.", "", ""])
    corpus = import_file(project, name="sample.tsv", data=data).corpus
    first, second = corpus.utterances.all()[:2]
    set_cuts(first, [5, 7])
    correct_utterance(second, transcription=second.transcription, translation="They build a house.")
    correct_utterance(second, other_translations={"fr": "Ils bâtissent une maison."})
    inventory.change_inventory(project, multigraphs=["ŋg"], merges={"ɛ": "e"})
    uploads.hold_upload(project, "waiting.tsv", table(header[:3], sample_rows()[30][:3]))
    word_lists.import_word_list(project, name="known.tsv", data=table(["form", "gloss"], ["rumah", "house"]))
    waiting = table(["form", "gloss"], ["air", "water"])
    list_previews.hold_list(project, "words", "waiting.tsv", waiting, word_lists.read_word_list)
    pairs.import_pairs(project, "pairs.tsv", table(["phonemes", "spelling"], ["hutan", "hutan"]))
    recordings.add_recordings(project, [sound("1.wav", 100)])
    # A tuning needs twenty references, right or not, so the rest are each one word.
    whole = [[id, transcription.replace(" ", "")] for id, transcription, *_ in ROWS[2:]]
    words = table(["id", "words"], ["2", "məreka məmbaŋun rumah baru"], *whole)
    references.add_references(project, words=("words.tsv", words))


def _runs(project):
    lifecycle.start_run(project)
    matrix = table(["spoken", "a", "e"], ["a", "9", "1"], ["e", "1", "9"])
    comparisons.start_comparison(
        project, models=["joint"], error_rates=[0, 0.1], confusions=("c.tsv", matrix)
    )
    comparisons.start_tuning(project, model="dpseg", rounds=2)
    while run := Run.objects.filter(status=Run.Status.QUEUED).last():
        attempt_run(run.pk)
    assert not Run.objects.exclude(status=Run.Status.DONE).exists(), Run.objects.values("error")
    project.refresh_from_db()


def _judging(project, owner):
    first = roster.add_speaker(project, name="speaker-1", consent="spoken", language="id", named=True)
    second = roster.speaker_for(project.memberships.get())
    entries = list(project.entries.listed()[:6])
    closed = sessions.create_session(project, entries=entries[:4], speakers=[first, second])
    for entry, verdict in zip(entries, ["correct", "incorrect", "ambiguous", "unsure"], strict=False):
        record_judgment(first, entry=entry.uuid, verdict=verdict, assistant=owner, seconds=2.5)
        record_judgment(second, entry=entry.uuid, verdict="correct", note="Said with a long vowel: aː")
    sessions.close_session(closed)
    remark, _ = record_judgment(
        first, entry=entries[1].uuid, verdict="incorrect", reason="wrong_meaning", corrected_gloss="tree"
    )
    spoken_notes.save_note(remark, sound("note.wav", 160))
    inbox.handle(remark, user=owner, outcome="corrected")
    picking.add_picked(project, entries[4:])
    sessions.create_session(project, entries=entries[:3])
    deciding.adjudicate(entries[2], user=owner, decision="correct", note="Asked again.")
    spoken_words.save_word(entries[0], speaker=first, upload=sound("word.wav", 150))
    spellings.type_spelling(project, entries[0].form, "typed")
    issue_code(first)
    return first


def _dictionary(project, owner):
    first, second, third = project.lexemes.filter(shown=True, status="unjudged").order_by("rank")[:3]
    regrouping.merge_lexemes(first, [second], user=owner)
    current = article(third)
    sense, face = current.meanings[0][:2]
    chosen = [example.utterance.pk for example in examples(project, [face], 1)[face.pk]]
    changes = {"id": sense.uuid, "definition": "A definition.", "part_of_speech": "noun", "examples": chosen}
    changes["other_meanings"] = {"fr": {"gloss": "mot", "definition": "Un mot d'essai."}}
    editing.edit_lexeme(third, user=owner, version=current.version, senses=[changes], homonym=2)
    utterance = project.corpora.get().utterances.get(position=3)
    glossing.gloss_word(utterance, user=owner, start=0, text=utterance.transcription[:3], gloss="a piece")
    attempt_run(lifecycle.start_run(project).pk)
    project.refresh_from_db()
    transcribers = Transcribers(project)
    sentences = dict(project_sentences(project, transcribers))
    slips.save_slips(
        project, slips.locate_slips([Slip(0, 0, 5, tuple("utan"), "forest", 0.9)], sentences, transcribers)
    )
    slips.resolve_slip(project, slips.slips_of(project).get(), "kept")


def _withdrawals(project):
    withdrawing.name_voice(project, "voice-1", named=True)
    withdrawing.withdraw_voice(project, "voice-2", withdrawn=True)
    withdrawing.withdraw_judge(project, roster.add_speaker(project, name="speaker-2"), withdrawn=True)
    for run in project.runs.filter(status__in=Run.ACTIVE):
        lifecycle.cancel_run(run)


def _accounts(project, owner, speaker):
    linguist = User.objects.create_user("linguist", password=PASSWORD)
    Membership.objects.create(project=project, user=linguist, role=Role.LINGUIST)
    accounts.invite(project, Role.SPEAKER)
    permission = Permission.objects.first()
    linguist.user_permissions.add(permission)
    linguist.groups.add(group := Group.objects.create(name="team"))
    group.permissions.add(permission)
    Attempt.objects.create(key="0" * 64)
    Worker.objects.create(name="laptop:1", seen=timezone.now())
    phone = SessionStore()
    phone["codes"] = {str(speaker.uuid): speaker.code_digest}
    phone.set_expiry(100 * 365 * 24 * 3600)
    phone.save()
    return {"token": accounts.create_token(owner, "script")[1], "phone": phone.session_key}
