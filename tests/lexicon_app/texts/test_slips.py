import pytest

from annotation.consent.withdrawing import withdraw_text
from induction import analysis
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Record
from lexicon_app.models import Slip
from lexicon_app.runs.lifecycle import start_run
from lexicon_app.texts.editing import correct_utterance, set_cuts
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.slips import locate_slips, resolve_slip, save_slips, slips_of
from lexicon_app.texts.transcribers import Transcribers, project_sentences
from tests.sample import sample_rows


def sentence(project, text, **reading):
    return import_records(
        project, name="text", records=[Record(text, "a house")], **reading
    ).corpus.utterances.get()


def find(project, *spans):
    transcribers = Transcribers(project)
    found = [analysis.Slip(0, start, end, tuple(reading), "house", 0.9) for start, end, reading in spans]
    save_slips(project, locate_slips(found, dict(project_sentences(project, transcribers)), transcribers))
    return list(slips_of(project).filter(outcome="waiting"))


@pytest.mark.parametrize(
    ("text", "spacing", "span", "corrected"),
    [
        ("i n i r u n a h", "phonemes", (3, 8, "rumah"), "i n i r u m a h"),
        ("r u m a i n i", "phonemes", (0, 4, "rumah"), "r u m a h i n i"),
        ("r u u m a h i n i", "phonemes", (0, 6, "rumah"), "r u m a h i n i"),
        ("Lumah-ɲa baru.", "words", (0, 7, "rumahɲa"), "Rumah-ɲa baru."),
        ("ini rumaha-ɲa!", "words", (3, 11, "rumahɲa"), "ini rumah-ɲa!"),
    ],
)
def test_accepting_rewrites_only_the_slip_and_undo_restores_it(project, text, spacing, span, corrected):
    utterance = sentence(project, text, spacing=spacing)
    (slip,) = find(project, span)
    for outcome, expected in [("accepted", corrected), ("accepted", corrected), ("waiting", text)]:
        resolve_slip(project, slip, outcome)
        utterance.refresh_from_db()
        assert utterance.transcription == expected


def test_ignored_tones_are_kept(project):
    sentence(project, "í n i r ú n à h", spacing="phonemes")
    change_inventory(project, ignore_tone=True)
    project.refresh_from_db()
    assert [slip.reading for slip in find(project, (3, 8, "rumah"))] == ["r ú m à h"]
    assert [slip.reading for slip in find(project, (3, 8, "romeh"))] == ["r ó m è h"]
    assert [slip.reading for slip in find(project, (3, 8, "runkh"))] == ["r ú n k h"]


def test_two_slips_in_one_sentence_keep_their_places_and_the_cuts(project, api):
    utterance = sentence(project, "r u m a b a l u", spacing="phonemes")
    set_cuts(utterance, [4])
    find(project, (0, 4, "rumah"), (4, 8, "baru"))
    address = f"/api/v1/projects/{project.pk}/"
    for slip in api.get(f"{address}slips/").json()["results"]:
        assert (
            api.patch(f"{address}slips/{slip['id']}/", {"outcome": "accepted"}).json()["outcome"]
            == "accepted"
        )
    words = api.get(f"{address}utterances/{utterance.pk}/").json()["words"]
    assert [word["form"] for word in words] == ["rumah", "baru"]


def test_a_word_kept_as_typed_is_not_asked_about_again(project):
    sentence(project, "r u n a h", spacing="phonemes")
    resolve_slip(project, find(project, (0, 5, "rumah"))[0], "kept")
    assert not find(project, (0, 5, "rumah"))


def test_a_slip_lapses_with_a_correction_and_with_any_withdrawal(project):
    utterance = sentence(project, "r u n a h", spacing="phonemes")
    (slip,) = find(project, (0, 5, "rumah"))
    correct_utterance(utterance, transcription="a p i r u n a h")
    with pytest.raises(UserError, match="has changed"):
        resolve_slip(project, slip, "accepted")
    assert find(project, (3, 8, "rumah"))
    other = import_records(project, name="other", records=[Record("r u m a h")]).corpus
    withdraw_text(project, other, withdrawn=True)
    assert not Slip.objects.exists()


def test_a_kept_slip_gives_away_no_withdrawn_word(project, site):
    sentence(project, "r u n a h", spacing="phonemes")
    resolve_slip(project, *find(project, (0, 5, "rumah")), "kept")
    other = import_records(project, name="other", records=[Record("r u m a h")]).corpus
    withdraw_text(project, other, withdrawn=True)
    page = site.get(f"/projects/{project.pk}/texts/slips/?show=kept").text
    assert "r u n a h" in page and "r u m a h" not in page and not find(project, (0, 5, "rumah"))


def test_a_run_finds_a_planted_slip_and_one_click_mends_it(project, site, finish):
    records = [Record(row[1], row[2]) for row in sample_rows()]
    place = next(place for place, record in enumerate(records) if "m ə r e k a" in record.transcription)
    right = records[place].transcription
    records[place] = records[place]._replace(transcription=right.replace("m ə r e k a", "m ə l e k a"))
    utterance = import_records(project, name="text", records=records).corpus.utterances.all()[place]
    finish(start_run(project))
    slip, address = utterance.slips.get(), f"/projects/{project.pk}/texts/slips/"
    assert "<mark>m ə l e k a</mark>" in site.get(address).text
    site.post(f"{address}{slip.uuid}/", {"outcome": "accepted"})
    utterance.refresh_from_db()
    assert utterance.transcription == right
