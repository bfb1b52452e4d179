import re

import pytest
from django.test import Client
from django.urls import reverse

from annotation.judging.deck import HAND, next_cards
from annotation.judging.judgments import record_judgment
from annotation.judging.seats import Seat
from annotation.judging.sessions import close_session, create_session
from annotation.models import Judgment
from annotation.speakers.codes import issue_code, revoke_code
from annotation.speakers.spoken_words import save_word
from lexicon_app.models import Utterance
from lexicon_app.projects.credentials import GUESSES
from lexicon_app.texts.recordings import add_recordings
from tests.planted import sound


def post(client, seat, entry, **fields):
    verdict = {"entry": str(entry.uuid), "verdict": "correct", **fields}
    return client.post(seat.url("verdicts"), verdict, content_type="application/json")


def test_the_code_on_the_page_joins_however_it_is_typed(site, project, speakers):
    page = site.post(reverse("speaker_code", args=[project.pk, speakers[0].pk])).text
    code = re.search(r'id="code">(.*?)<', page)[1]
    assert "speaker-1" in Client().get("/join/", {"code": code.lower().replace("-", " ")}, follow=True).text
    speakers[0].refresh_from_db()
    assert code.replace("-", "") not in str(vars(speakers[0]))


def test_guesses_are_limited(speakers):
    phone, code = Client(headers={"Accept-Language": "fr"}), issue_code(speakers[0])
    for number in range(GUESSES):
        assert phone.get("/join/", {"code": f"WRONG{number}"}).status_code == 400
    refusal = phone.get("/join/", {"code": code})
    assert refusal.status_code == 429
    assert "Attendez cinq minutes" in refusal.text


@pytest.mark.parametrize("change", [revoke_code, issue_code])
def test_a_revoked_or_replaced_code_shuts_out_that_speaker_alone(
    phone_of, session, entries, speakers, change
):
    phone = phone_of(*speakers[:2])
    change(speakers[0])
    assert [post(phone, Seat(each), entries[0]).status_code for each in speakers] == [403, 200, 403]
    assert phone.get(Seat(speakers[0]).url("deck")).status_code == 403
    assert Judgment.objects.get().speaker == speakers[1]


def test_leaving_a_phone(phone_of, speakers):
    phone = phone_of(*speakers[:2])
    page = phone.post(reverse("leave_phone"), {"speaker": speakers[0].uuid}, follow=True).text
    assert ("speaker-1" in page, "speaker-2" in page) == (False, True)
    assert phone.get(Seat(speakers[0]).url()).status_code == 403


def test_assisting_records_both_and_is_for_that_linguist_alone(
    site, signed_in, member, owner, session, entries, speakers
):
    seat, fellow = Seat(speakers[0], owner), member("speaker-4", "speaker")
    assert post(site, Seat(speakers[0]), entries[0]).status_code == 403
    assert post(signed_in(member("linguist", "linguist")), seat, entries[0]).status_code == 403
    for user in (fellow, member("outsider")):
        assert post(signed_in(user), Seat(speakers[0], user), entries[0]).status_code == 403
    assert post(site, seat, entries[0]).status_code == 200
    assert list(Judgment.objects.values_list("speaker", "assistant")) == [(speakers[0].pk, owner.pk)]


def test_a_deck_is_the_same_whatever_the_model_and_others_think(project, phone_of, entries, speakers, judge):
    phone, url = phone_of(speakers[0]), Seat(speakers[0]).url("deck")
    before = phone.get(url).json()["cards"]
    judge(speakers[1], entries[0], "incorrect", note="no", corrected_gloss="face")
    project.entries.update(rank=1, confidence=0.1, frequency=77)
    assert phone.get(url).json()["cards"] == before
    card = next(card for card in before if card["form"] == "tʰalo")
    assert len(card["examples"]) == 3
    assert all(
        ["tʰalo", True] in each["words"] and ["water", True] in each["translation"]
        for each in card["examples"]
    )


def test_a_verdict_that_lands_while_a_hand_is_dealt_adds_no_card(project, phone_of, speakers, monkeypatch):
    def overtaken(*arguments):
        faces = next_cards(*arguments)
        record_judgment(speakers[0], entry=faces[0].entry.uuid, verdict="correct")
        return faces

    create_session(project, entries=[project.entries.create(form=form, gloss="word") for form in "abc"])
    monkeypatch.setattr("annotation.judging.api.phone.next_cards", overtaken)
    hand = phone_of(speakers[0]).get(Seat(speakers[0]).url("deck")).json()
    assert (hand["total"], hand["left"], len(hand["cards"])) == (3, 3, 3)


def test_a_long_deck_comes_in_hands(project, phone_of, speakers):
    entries = [project.entries.create(form=f"ba{number}", gloss="word") for number in range(HAND + 5)]
    create_session(project, entries=entries)
    phone, url = phone_of(speakers[0]), Seat(speakers[0]).url("deck")
    first = phone.get(url).json()
    second = phone.get(url, {"after": first["cards"][-1]["id"]}).json()
    assert (first["left"], first["more"], second["more"]) == (HAND + 5, True, False)
    assert sorted(card["form"] for card in first["cards"] + second["cards"]) == sorted(
        entry.form for entry in entries
    )


def test_a_speaker_hears_and_judges_only_their_own_cards(project, phone_of, entries, speakers):
    create_session(project, entries=entries[1:2], speakers=speakers[:1])
    theirs = create_session(project, entries=entries[10:11], speakers=speakers[1:2]).cards.get()
    add_recordings(project, [sound("t0.wav"), sound("s0.wav")])
    save_word(entries[1], speaker=speakers[2], upload=sound("word.flac"))
    phone, seat = phone_of(speakers[0]), Seat(speakers[0])
    (card,) = phone.get(seat.url("deck")).json()["cards"]
    for url in (card["audio"], card["examples"][0]["audio"]):
        assert phone.get(url).content.startswith(b"RIFF")
    story = Utterance.objects.get(source_id="s0")
    for card_id in (card["id"], theirs.pk):
        assert phone.get(seat.url("card_example", card_id=card_id, utterance_id=story.pk)).status_code == 404
    assert post(phone, seat, entries[10]).status_code == 400


def test_a_verdict_after_closing_is_kept_and_flagged(phone_of, session, entries, speakers):
    phone = phone_of(speakers[0])
    close_session(session)
    assert post(phone, Seat(speakers[0]), entries[0], key="k").json() == {"key": "k", "late": True}
    assert phone.get(Seat(speakers[0]).url("deck")).json()["cards"] == []


def test_bad_verdicts_are_refused(phone_of, session, entries, speakers):
    phone, seat = phone_of(speakers[0]), Seat(speakers[0])
    for fields in [
        {"verdict": "yes"},
        {"note": "\0"},
        {"sequence": 2**70},
        {"session": 999},
        {"seconds": "nan"},
    ]:
        assert post(phone, seat, entries[0], **fields).status_code == 400
    for body in (b"\xff", b"[]", b"null", b"[" * 100_000):
        assert phone.post(seat.url("verdicts"), body, content_type="application/json").status_code == 400
    assert not Judgment.objects.exists()


def test_a_verdict_and_a_deck_take_few_queries(
    phone_of, session, entries, speakers, django_assert_max_num_queries
):
    phone, seat = phone_of(speakers[0]), Seat(speakers[0])
    with django_assert_max_num_queries(21 + 2):  # two are the transaction's
        assert post(phone, seat, entries[0]).status_code == 200
    with django_assert_max_num_queries(20):
        assert len(phone.get(seat.url("deck")).json()["cards"]) == 11


def test_each_speaker_on_a_phone_keeps_their_language(phone_of, speakers):
    speakers[1].language = "id"
    speakers[1].save()
    phone = phone_of(*speakers)
    phone.get(Seat(speakers[0]).url(), {"language": "es"})
    languages = [re.search('<html lang="(.*?)"', phone.get(Seat(each).url()).text)[1] for each in speakers]
    assert languages == ["es", "id", "en"]


def test_the_joining_page_is_in_the_language_of_those_who_joined(phone_of, speakers):
    def language(phone, **query):
        return re.search('<html lang="(.*?)"', phone.get("/join/", query).text)[1]

    for speaker, own in zip(speakers, ["id", "id", "fr"], strict=True):
        speaker.language = own
        speaker.save()
    assert language(phone_of(*speakers)) == "en"
    phone = phone_of(*speakers[:2])
    assert language(phone) == "id"
    for speaker in speakers:
        revoke_code(speaker)
    assert language(phone) == "id"
    assert language(phone, language="es") == "es"
