"""The speakers' screens in each browser engine, against a site in this process."""

import pytest

from annotation.judging.sessions import create_session
from annotation.models import Judgment, SpokenNote
from annotation.speakers.roster import update_speaker
from annotation.speakers.spoken_words import save_word
from lexicon_app.texts.recordings import add_recordings
from tests.browser.cards import standing
from tests.planted import sound

pytestmark = pytest.mark.django_db(transaction=True)

WATCH_PLAYER = """
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () { window.player = this; return play.call(this) };
"""


@pytest.fixture
def recording(tmp_path):
    (path := tmp_path / "note.wav").write_bytes(sound(seconds=1).read())
    return path


def test_words_and_sentences_are_heard(phone, project, entries, speakers):
    add_recordings(project, [sound("t0.wav", seconds=2)])
    save_word(entries[1], speaker=speakers[1], upload=sound(seconds=1))
    create_session(project, entries=[entries[1]])
    phone.driver.get(f"{phone.lease.url}/join/?code=wrong")
    phone.seen("#code-error")
    phone.look("join")
    phone.join(speakers[0])
    phone.card()
    phone.look("card")
    phone.run(WATCH_PLAYER)
    for button, seconds in [("#listen", 1), ("#examples button:not([hidden])", 2)]:
        phone.run("window.player = null")
        phone.press(button)
        phone.until(lambda: phone.run("return player.ended"))
        assert phone.run("return player.currentTime") == pytest.approx(seconds, abs=0.2)
    assert not phone.shows("#silent")


def test_two_speakers_go_offline_and_come_back(phone, session, speakers, recording):
    first, second = speakers[0], update_speaker(speakers[1], language="fr")
    phone.join(second)
    phone.join(first)
    given = {first: [phone.answer("correct")]}
    phone.until(first.judgments.exists)

    phone.lease.close()
    mistake = phone.answer("incorrect")
    phone.card()
    phone.press("#undo")
    assert phone.card() == mistake[:2]
    phone.attach(recording)
    phone.run("document.getElementById('voice-heard').play()")
    phone.until(lambda: phone.find("#voice-heard").get_property("ended"))
    phone.find("#note").send_keys("tʰalo")
    phone.look("say-more")
    given[first].append(phone.answer("ambiguous"))
    phone.hand_to(second)
    phone.reads("[data-verdict=unsure]", "Je ne sais pas")
    assert not phone.find("#undo").is_enabled()
    given[second] = [phone.answer("unsure")]
    phone.reads("#pending b", "4")
    phone.press("#who")
    phone.look("offline")

    phone.lease.move(2)
    phone.until(lambda: not phone.shows("#pending"))
    assert {each: standing(each) for each in given} == {each: sorted(its) for each, its in given.items()}
    noted = SpokenNote.objects.get().judgment
    assert (noted.speaker, noted.note, Judgment.objects.count()) == (first, "tʰalo", 5)


def test_a_new_address_after_the_browser_was_closed(phone, session, speakers, recording):
    first, second = speakers[:2]
    phone.join(second)
    phone.join(first)
    phone.card()
    phone.lease.close()
    phone.attach(recording)
    given = {first: sorted([phone.answer("correct"), phone.answer("incorrect")])}
    phone.hand_to(second)
    given[second] = [phone.answer("ambiguous")]
    phone.reads("#pending b", "3")
    phone.close()

    phone.lease.move(3)
    phone.start()
    phone.join(first)
    phone.seen("#collect")
    phone.look("new-address")
    phone.press("#collect")
    phone.reads("#collected b", "2")
    phone.reads("#uncollected b", "1")
    phone.reads("#count", "2 / 12")
    phone.card()
    phone.look("collected")
    phone.until(SpokenNote.objects.exists)
    phone.join(second)
    phone.press("#collect")
    phone.until(lambda: Judgment.objects.count() == 3)
    assert {each: standing(each) for each in given} == given
    assert SpokenNote.objects.get().judgment.verdict == "correct"


def test_a_new_address_is_typed_into_the_open_tab(phone, session, speakers, recording):
    phone.join(speakers[0])
    phone.card()
    phone.lease.move(3)
    phone.attach(recording)
    given = [phone.answer("correct")]
    phone.press("#who")
    phone.seen("#new-address").send_keys(phone.lease.host)
    old = phone.driver.current_window_handle
    phone.press("#elsewhere button")
    (new,) = phone.until(lambda: set(phone.driver.window_handles) - {old})
    phone.driver.switch_to.window(new)
    phone.type_code(speakers[0])
    phone.reads("#collected b", "1")
    phone.until(SpokenNote.objects.exists)
    assert standing(speakers[0]) == given
    phone.driver.switch_to.window(old)
    phone.until(lambda: phone.driver.current_url == f"{phone.lease.url}/join/")
