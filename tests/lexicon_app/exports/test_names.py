import io
import unicodedata
import zipfile

import pytest
import soundfile
from lxml import etree

from annotation.consent.erasing import erase_voice
from annotation.consent.withdrawing import name_voice, withdraw_voice
from annotation.speakers.roster import add_speaker
from lexicon_app.exports.downloads import exported
from lexicon_app.formats.documents import Record
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.recordings import add_recordings
from lexicon_app.texts.voices import NameHider
from tests.lexicon_app.exports.originals import add
from tests.planted import sound

# Made-up words stand for the names.
VOICES = {
    "Kɛ́mì Tálowe": "A",
    "Ana Sipuru": "B",
    "Benuli Sipuru": "Benuli Sipuru",
    "SP1": "C",
    "山川": "D",
    "E": "X",
}


@pytest.mark.parametrize(
    "label, hidden",
    [
        ("TaloweStory.tsv", "AStory.tsv"),
        ("thetalowestory", "theAstory"),
        ("KEMI_TALOWE-2.eaf", "A-2.eaf"),
        ("Talowe, Kemi", "A"),
        ("Kɛ́mìTálowe03", "A03"),
        (unicodedata.normalize("NFD", "of Tálowe"), "of A"),
        ("ktalowe", "A"),
        ("KTStory K.T. kt_004", "AStory A_004"),
        ("as told by AS", "as told by B"),
        ("anastory banana", "Bstory banana"),
        ("BenuliSipuru and Sipuru", "BenuliSipuru and B"),
        ("sp1_12", "C_12"),
        ("山川的故事", "D的故事"),
        ("E-17 Évening.tsv", "E-17 Évening.tsv"),
    ],
)
def test_a_name_is_found_however_it_is_written(label, hidden):
    assert NameHider(VOICES)(label) == hidden


@pytest.mark.parametrize("placeholder", ["Speaker 1", "speaker_A", "Speaker"])
def test_a_placeholder_is_no_name(placeholder):
    hide = NameHider({placeholder: "X", "Ana Child": "Y"})
    assert hide("chol_two_speakers.eaf SA3") == "chol_two_speakers.eaf SA3"
    assert hide(f"tx@{placeholder} ChildStory") == "tx@X YStory"


def add_text(project, name, recording, voices):
    records = [
        Record(
            f"mata {name[0]}",
            "eye",
            f"{voice}{place}",
            voice,
            1000 * place,
            1000 * place + 1000,
            "",
            recording,
        )
        for place, voice in enumerate(voices)
    ]
    import_records(project, name=name, records=records)


def elan(project):
    archive = zipfile.ZipFile(io.BytesIO(exported(project, "elan", {}).getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


def test_an_erased_voice_is_named_nowhere(project):
    add_text(project, "TaloweStory.tsv", "talowe.wav", ["Tálowe", "Sipuru"])
    name_voice(project, "Tálowe", named=True)
    erase_voice(project, "Tálowe")
    files = elan(project)
    everything = b"".join([str(list(files)).encode(), *files.values(), *exported(project, "flextext", {})])
    assert b"Story" in everything
    assert not any(name in everything.lower() for name in (b"lowe", b"sipuru"))


def test_elan_finds_each_renamed_recording_with_withdrawn_voices_silent(project):
    add_text(project, "a.tsv", "Kemi.wav", ["Kemi Talowe", "Sipuru"])
    add_text(project, "b.tsv", "Talowe.wav", ["Kemi Talowe"])
    add_text(project, "c.tsv", "ZOOM0001.wav", ["Kemi Talowe"])
    add_recordings(project, [sound("Kemi.flac", 2), sound("Talowe.wav", 1), sound("ZOOM0001.wav", 1)])
    withdraw_voice(project, "Sipuru", withdrawn=True)
    files = elan(project)
    links = [
        etree.fromstring(content).find("HEADER/MEDIA_DESCRIPTOR").get("RELATIVE_MEDIA_URL")[2:]
        for name, content in files.items()
        if name.endswith(".eaf")
    ]
    assert links[2] == "ZOOM0001.wav" and links[2] not in files
    shared, own = (soundfile.read(io.BytesIO(files[link]))[0] for link in links[:2])
    assert (len(shared), len(own)) == (16000, 8000)
    assert (shared[:8000].any(), shared[8000:].any(), own.any()) == (True, False, True)


def test_texts_whose_recordings_share_a_name_stay_apart(project):
    for name in ("a.tsv", "b.tsv"):
        add_text(project, name, "ZOOM0001.wav", ["Sipuru"])
    assert len(elan(project)) == 2


def test_a_judge_is_not_named_by_a_file(project):
    add_speaker(project, name="Benuli")
    add_speaker(project, name="Oremi", named=True)
    add_text(project, "Benuli and Oremi.tsv", "benuli_2.wav", ["Sipuru"])
    flex = exported(project, "flextext", {}).getvalue()
    assert b"Oremi" in flex and b"benuli" not in flex.lower()
    theirs = flex.replace(b"mata", b"kaki").replace(b"Oremi", b"Benuli")
    add(project, theirs, "own.flextext")
    assert (
        b"benuli" not in (str(elan(project)).encode() + exported(project, "flextext", {}).getvalue()).lower()
    )
