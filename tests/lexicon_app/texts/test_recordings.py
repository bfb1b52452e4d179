import io
import os
import sys
from contextlib import closing
from zipfile import ZipFile

import numpy as np
import pytest
import soundfile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.consent.erasing import erase_text, erase_voice
from annotation.consent.withdrawing import withdraw_text, withdraw_voice
from lexicon_app.archives.projects import project_stream
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Record
from lexicon_app.texts import recordings
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.uploads import accept_upload
from tests.planted import sound as tone
from tests.servers import Site

RATE = 48_000


def sound(name):
    """A second each of 200, 400 and 600 Hz."""
    wave = np.concatenate(
        [np.sin(2 * np.pi * pitch * np.arange(RATE) / RATE) / 2 for pitch in (200, 400, 600)]
    )
    buffer = io.BytesIO()
    soundfile.write(buffer, np.column_stack([wave, wave]), RATE, format=name.rsplit(".")[-1])
    return SimpleUploadedFile(name, buffer.getvalue())


def utterance(project, name="story.eaf", **fields):
    return import_records(
        project, name=name, records=[Record(f"api {name}", "fire", **fields)]
    ).corpus.utterances.get()


@pytest.mark.parametrize("name", ["Take 1.wav", "take 1.flac", "TAKE 1.mp3", "story.wav"])
def test_a_clip_is_the_utterances_own_stretch(site, project, name):
    spoken = utterance(project, start_ms=1000, end_ms=2000, recording="Take 1.WAV")
    recordings.add_recordings(project, [sound(name)])
    url = f"/projects/{project.pk}/texts/sentences/{spoken.pk}/audio/"
    samples, rate = soundfile.read(io.BytesIO(site.get(url).content))
    assert len(samples) == rate and np.abs(np.fft.rfft(samples)).argmax() == 400
    part = site.get(url, headers={"Range": "bytes=0-3"})
    assert (part.status_code, part.content) == (206, b"RIFF")


def talk(project, *times):
    """The first voice's sentence, in a recording that the second is on too."""
    records = [
        Record("api", "fire", speaker=f"voice-{number}", start_ms=start, end_ms=end, recording="talk.wav")
        for number, (start, end) in enumerate(times, 1)
    ]
    corpus = import_records(project, name="talk.eaf", records=records).corpus
    recordings.add_recordings(project, [sound("talk.wav")])
    return corpus.utterances.first()


def test_a_clip_is_silent_while_a_withdrawn_voice_talks_over_it(project):
    def heard():
        samples, _ = soundfile.read(io.BytesIO(recordings.clip(project, spoken)))
        return [bool(half_second.any()) for half_second in np.split(samples, 4)]

    spoken = talk(project, (1000, 3000), (500, 1500), (2000, 2500))
    for voice in ("voice-2", "voice-3"):
        withdraw_voice(project, voice, withdrawn=True)
    assert heard() == [False, True, False, True]
    withdraw_voice(project, "voice-2", withdrawn=False)
    assert heard() == [True, True, False, True]


def test_a_recording_is_not_played_whole_with_a_withdrawn_voice_somewhere_in_it(project):
    spoken = talk(project, (None, None), (None, None))
    assert recordings.clip(project, spoken)
    withdraw_voice(project, "voice-2", withdrawn=True)
    assert recordings.clip(project, spoken) == b""


def test_a_sentence_that_withdrawn_voices_cover_has_no_play_button(project):
    spoken = talk(project, (1000, 3000), (500, 2000), (2000, 3500))
    withdraw_voice(project, "voice-2", withdrawn=True)
    assert recordings.playable(project, [spoken]) == {spoken.pk}
    withdraw_voice(project, "voice-3", withdrawn=True)
    assert (recordings.playable(project, [spoken]), recordings.clip(project, spoken)) == (set(), b"")
    withdraw_voice(project, "voice-2", withdrawn=False)
    assert recordings.playable(project, [spoken]) == {spoken.pk}


def test_a_recording_can_be_named_after_its_utterance(project):
    spoken, silent = utterance(project, source_id="s7"), utterance(project, "other.tsv", source_id="s8")
    (recording,) = recordings.add_recordings(project, [sound("S7.wav")])
    assert recordings.playable(project, [spoken, silent]) == {spoken.pk}
    assert recordings.matches(project).counts == {recording.pk: 1}


def test_a_path_inside_a_file_is_never_opened(project, tmp_path):
    (path := tmp_path / "private.wav").write_bytes(sound("private.wav").read())
    assert recordings.clip(project, utterance(project, recording=str(path))) == b""


def test_a_damaged_file_drops_no_good_one(site, project):
    files = [sound("first.wav"), SimpleUploadedFile("notes.wav", b"text"), sound("last.flac")]
    page = site.post(reverse("recordings", args=[project.pk]), {"files": files}, follow=True).text
    assert "notes.wav: this is not" in page and "2 recordings added" in page
    assert [item.name for item in project.recordings.all()] == ["first.wav", "last.flac"]


def test_the_api_takes_many_at_once_and_drops_none_unsaid(api, project):
    url = f"/api/v1/projects/{project.pk}/recordings/"
    assert api.post(url, {"file": [tone("a.wav"), tone("b.wav")]}).status_code == 400
    answer = api.post(f"{url}batch/", {"files": [tone("a.wav"), SimpleUploadedFile("b.wav", b"")]}).json()
    assert [item["name"] for item in answer["recordings"]] == ["a.wav"] and "b.wav" in answer["refused"][0]


def test_too_many_files_are_refused_in_words(site, project, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    answer = site.post(reverse("recordings", args=[project.pk]), {"files": [tone("a.wav"), tone("b.wav")]})
    assert answer.status_code == 400 and "files at a time" in answer.text


@pytest.mark.skipif(os.name == "nt", reason="ulimit")
def test_five_thousand_at_once_with_few_open_files_allowed(tmp_path):
    # Without poll(), as on Windows.
    serve = "import select, runpy; del select.poll; runpy.run_module('lexicon_app', run_name='__main__')"
    program = ("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", sys.executable, "-c", serve)
    with closing(Site(tmp_path, program=program).migrated()) as site:
        browser, data = site.start().create_owner(), tone("a.wav", seconds=0.05).read()
        api = f"{site.url}/api/v1/projects/"
        browser.post(api, json={"name": "Trip"})
        files = [("files", (f"{number}.wav", data)) for number in range(5000)] + [("files", ("x.wav", b"?"))]
        token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        page = browser.post(f"{site.url}/projects/1/texts/recordings/", token, files=files)
        assert "5,000 recordings added" in page.text and "x.wav: this is not" in page.text
        assert len(browser.get(f"{api}1/recordings/?page_size=1000&page=5").json()["results"]) == 1000


def pitch(project, spoken):
    if not (data := recordings.clip(project, spoken)):
        return None
    samples, rate = soundfile.read(io.BytesIO(data))
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


def zoom_text(project, name, end_ms=1000):
    return utterance(project, name, start_ms=0, end_ms=end_ms, recording="ZOOM0001.WAV")


def zoom(project, pitch, seconds=1):
    return recordings.add_recordings(project, [tone("ZOOM0001.WAV", seconds, pitch)])[0]


@pytest.mark.parametrize("order", ["A1B2", "1A2B", "AB12", "12AB", "1AB2", "A12B"])
def test_two_texts_keep_their_own_recordings_of_one_name(project, order):
    spoken = []
    for step in order:
        spoken += [zoom_text(project, f"{step}.eaf")] if step.isalpha() else []
        zoom(project, 200 * int(step)) if step.isdigit() else None
    assert [pitch(project, item) for item in spoken] == [200, 400]


def test_a_text_does_not_get_a_recording_that_it_outlasts(project):
    long, short = zoom_text(project, "long.eaf", 5000), zoom_text(project, "short.eaf")
    zoom(project, 200), zoom(project, 400, seconds=5)
    assert [pitch(project, long), pitch(project, short)] == [400, 200]


def test_the_linguist_can_swap_and_share_recordings(site, api, project):
    frog, first = zoom_text(project, "frog.eaf"), zoom(project, 200)
    rain = zoom_text(project, "rain.eaf")
    assert pitch(project, rain) is None and zoom(project, 200) == first
    assert api.patch(f"/api/v1/projects/{project.pk}/recordings/{first.pk}/", {"corpus": None}, "json").data
    assert [pitch(project, frog), pitch(project, rain)] == [200, 200]
    zoom(project, 400)
    site.post(reverse("rematch_recording", args=[project.pk, first.pk]), {"corpus": rain.corpus_id})
    assert [pitch(project, frog), pitch(project, rain)] == [400, 200]


def test_a_removed_texts_recording_waits_for_it_and_plays_in_no_other(project):
    frog, _ = zoom_text(project, "frog.eaf"), zoom(project, 200)
    rain = zoom_text(project, "rain.eaf")
    remove_corpus(frog.corpus)
    assert pitch(project, rain) is None
    assert pitch(project, zoom_text(project, "frog.eaf")) == 200


def test_erasing_takes_a_recordings_copies_and_not_its_namesakes(project):
    frog, _ = zoom_text(project, "frog.eaf"), zoom(project, 200)
    _, other = zoom_text(project, "rain.eaf"), zoom(project, 400)
    recordings.add_recordings(project, [tone("ZOOM0001.flac", 1, 200)])
    recordings.erase_recordings(project, [frog])
    assert list(project.recordings.all()) == [other]


def test_erasing_takes_a_texts_recording_that_another_is_played_in_place_of(project):
    frog, _ = zoom_text(project, "frog.eaf"), zoom(project, 200)
    recordings.add_recordings(project, [tone("frog.wav", 1, 200)])
    recordings.erase_recordings(project, [frog])
    assert not project.recordings.exists()


def test_the_recording_that_was_matched_last_is_played(project):
    frog = zoom_text(project, "frog.eaf")
    own, stray = recordings.add_recordings(project, [tone("frog.wav", 1, 200), tone("zoom 1.wav", 1, 400)])
    for recording, hertz in [(stray, 400), (own, 200), (stray, 400)]:
        recordings.rematch(recording, frog.corpus)
        assert pitch(project, frog) == hertz


def test_no_match_says_which_name_is_expected_and_can_be_matched_by_hand(site, project):
    frog, untimed = zoom_text(project, "frog.eaf"), utterance(project, "list.tsv", source_id="s1")
    (stray,) = recordings.add_recordings(project, [tone("zoom 1.wav", 1, 200)])
    page = site.get(reverse("recordings", args=[project.pk])).text
    assert "No match" in page and "ZOOM0001.WAV" in page and "list_s1.wav" in page
    with pytest.raises(UserError, match=r"expects: list_s1\.wav"):
        recordings.rematch(stray, untimed.corpus)
    recordings.rematch(stray, frog.corpus)
    assert pitch(project, frog) == 200


def test_an_id_that_two_texts_share_needs_the_texts_name(project):
    frog, rain = (utterance(project, name, source_id="1") for name in ("frog.tsv", "rain.tsv"))
    recordings.add_recordings(project, [sound("1.wav"), sound("rain_1.wav")])
    assert recordings.playable(project, [frog, rain]) == {rain.pk}


@pytest.mark.parametrize("name, with_ids", [("chat_{}.wav", False), ("chat-{}.wav", True), ("{}.wav", True)])
def test_recordings_stay_with_their_sentences_when_those_are_renumbered(project, name, with_ids):
    def update(*words):
        records = [
            Record(word, word, str(number) * with_ids, speaker=word) for number, word in enumerate(words, 1)
        ]
        corpus = import_records(project, name="chat.tsv", records=records, replace=True).corpus
        return [pitch(project, each) for each in corpus.utterances.all()]

    def add(number, hertz):
        return recordings.add_recordings(project, [tone(name.format(number), 1, hertz)])[0]

    update("api", "air", "batu", "kayu")
    first, *_ = [add(number, 200 * number) for number in range(1, 5)]
    assert update("ikan", "api", "air", "batu", "kayu") == [None, 200, 400, 600, 800]
    assert add(1, 200) == first and add(1, 1000) != first
    recordings.rematch(first, project.corpora.get())
    assert update("ikan", "air", "api", "kayu") == [1000, 400, 200, 800]
    erase_voice(project, "api")
    assert update("ikan", "air", "kayu") == [1000, 400, 800]
    assert not project.recordings.filter(pk=first.pk).exists()
    erase_text(project, project.corpora.get())
    assert not project.recordings.exists()


@pytest.mark.parametrize("matched", [True, False])
def test_erasing_a_text_takes_every_take(project, matched):
    hunt = utterance(project, "hunt.tsv", source_id="s31")
    name = "s31.wav" if matched else "hunt_s31.wav"
    _, second = (recordings.add_recordings(project, [tone(name, seconds)])[0] for seconds in (1, 3))
    if matched:
        recordings.rematch(second, hunt.corpus)
    erase_text(project, hunt.corpus)
    assert not project.recordings.exists()


@pytest.mark.parametrize("translated", [True, False])
def test_a_renumbered_sentence_keeps_its_recording_though_it_is_corrected_too(project, translated):
    def update(*words):
        records = [Record(word, word[:3] * translated, str(number)) for number, word in enumerate(words, 1)]
        corpus = import_records(project, name="chat.tsv", records=records, replace=True).corpus
        return [pitch(project, each) for each in corpus.utterances.all()]

    update("rumah", "matahari", "kelapa", "gunung")
    recordings.add_recordings(
        project, [tone(f"chat_{number}.wav", 1, 200 * number) for number in range(1, 5)]
    )
    assert update("rumah", "kelapo", "gunung") == [200, 600, 800]
    assert update("rumah", "sungai", "kelapa", "gunung") == [200, None, 600, 800]


def test_recordings_that_are_dropped_with_an_update_go_by_its_numbers(site, project):
    def drop(words, **pitches):
        table = "transcription\ttranslation\n" + "".join(f"{word}\tthe {word}\n" for word in words)
        files = [tone(f"{name}.wav", 1, hertz) for name, hertz in pitches.items()]
        files.append(SimpleUploadedFile("chat.tsv", table.encode()))
        site.post(reverse("upload", args=[project.pk]), {"files": files})
        corpus = accept_upload(project.uploads.get()).corpus
        return [pitch(project, each) for each in corpus.utterances.all()]

    assert drop(["api", "air"], chat_1=200) == [200, None]
    assert drop(["ikan", "api", "air"], chat_1=400, chat_3=600) == [400, 200, 600]
    assert drop(["batu", "ikan", "api", "air"]) == [None, 400, 200, 600]


SAID = {"api": "Bakri", "air": "Amina", "batu": "Bakri", "kayu": "Bakri"}


@pytest.fixture
def story(project):
    """Gives the text these sentences, numbered from 1, and tells what each plays."""

    def update(*words):
        records = [Record(word, word, str(at), SAID[word]) for at, word in enumerate(words, 1)]
        corpus = import_records(project, name="story.csv", records=records, replace=True).corpus
        return [pitch(project, each) for each in corpus.utterances.visible(project)]

    update(*SAID)
    recordings.add_recordings(project, [tone(f"story_{at}.wav", 1, 200 * at) for at in range(1, 5)])
    return update


def names(project):
    return sorted(project.recordings.values_list("name", flat=True))


def test_a_withdrawn_sentence_whose_number_is_taken_keeps_its_own_recording(project, story):
    withdraw_voice(project, "Amina", withdrawn=True)
    assert story("api", "batu", "kayu") == [200, 600, 800]
    withdraw_voice(project, "Amina", withdrawn=False)
    assert story(*SAID) == [200, 400, 600, 800]
    withdraw_voice(project, "Amina", withdrawn=True)
    story("api", "batu", "kayu")
    erase_voice(project, "Amina")
    assert names(project) == ["story_1.wav", "story_3.wav", "story_4.wav"]


def test_a_removed_sentences_recording_can_be_matched_again(project, story):
    story("api", "batu", "kayu")
    assert story(*SAID) == [200, None, 600, 800]
    recordings.rematch(project.recordings.get(name="story_2.wav"), project.corpora.get())
    assert story(*SAID) == [200, 400, 600, 800]


@pytest.mark.parametrize("removed", ["her sentence", "the text"])
def test_a_voice_can_be_erased_from_the_recordings_of_removed_sentences(site, project, story, removed):
    story("api", "batu", "kayu") if removed == "her sentence" else remove_corpus(project.corpora.get())
    url = reverse("consent", args=[project.pk])
    assert "Amina" in site.get(url).text
    site.post(f"{url}erase/", {"kind": "voice", "id": "Amina", "understood": "on"})
    assert names(project) == ["story_1.wav", "story_3.wav", "story_4.wav"]
    assert "Amina" not in site.get(url).text.partition("Recorded voices")[2]


@pytest.mark.parametrize("withdrawn, kept", [("voice", 3), ("text", 0)])
def test_an_archive_leaves_out_the_withdrawn_recordings_of_a_removed_text(
    transactional_db, project, story, withdrawn, kept
):
    if withdrawn == "voice":
        withdraw_voice(project, "Amina", withdrawn=True)
    else:
        withdraw_text(project, project.corpora.get(), withdrawn=True)
    remove_corpus(project.corpora.get())
    with ZipFile(io.BytesIO(b"".join(project_stream(project)))) as archive:
        assert sum(name.startswith("files/") for name in archive.namelist()) == kept
    assert len(names(project)) == 4
