"""An uploaded text's own glosses become word analyses and known lexemes, and reach the next run."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.consent.erasing import erase_text, erase_voice
from annotation.consent.withdrawing import withdraw_text, withdraw_voice
from induction.control import Control
from induction.lexemes import KnownLexeme
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.languages.switching import switch_language
from lexicon_app.lexicon.glossing import gloss_word
from lexicon_app.models import WordAnalysis
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.runs.lifecycle import start_run
from lexicon_app.signals import words_glossed
from lexicon_app.texts.editing import correct_utterance, remove_corpus
from lexicon_app.texts.imports import import_file, import_records
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.passages import progress
from lexicon_app.texts.transcribers import Transcribers
from tests.grouped import dictionary, run_with
from tests.shared_data import shared

# Model-written. The second speaker's sentence has the only child, and the last is not glossed.
TABLE = """id\ttranscription\tmorphemes\tglosses\ttranslation\tspeaker
1\tNalata kimo tesu.\tnala-ta kimo tesu\tdog-PL sleep PROG\tdogs are sleeping\tA
2\tnala borira\tnala bori =ra\tdog see =also\tdog sees\tA
3\tsepa kimo\tsepa kimo\tchild sleep\tchild sleeps\tB
4\tnalata luma\t\t\tdogs house\tA
"""


def upload(project, table=TABLE, spacing="words"):
    return import_file(project, name="dogs.tsv", data=table.encode(), spacing=spacing).corpus


def words(project):
    project.refresh_from_db()
    found = lines(project, list(project.corpora.get().utterances.visible(project)), Transcribers(project))
    return [[(word.form, word.gloss, word.meaning.source) for word in line.words] for line in found]


def headwords(project):
    return sorted((form, senses[0][1]) for form, senses in dictionary(project).values())


def test_glosses_become_analyses_and_lexemes_and_the_run_fills_the_gaps(project):
    upload(project)
    first, second, _, last = words(project)
    assert first == [
        ("nalata", "dog", "uploaded"),
        ("kimo", "sleep", "uploaded"),
        ("tesu", "PROG", "uploaded"),
    ]
    assert second[1] == ("borira", "see", "uploaded")
    assert last == [("nalata", "dog", "known"), ("luma", "", None)]
    assert headwords(project) == [("borira", "see"), ("kimo", "sleep"), ("nala", "dog"), ("sepa", "child")]
    assert KnownLexeme(("nala", "nalata"), ("dog",), "nala") in read_inputs(project, Control()).lexemes
    run_with(project, [("nalata", {"dogs": ["nalata"]}), ("luma", {"house": ["luma"]})])
    assert words(project)[0] == first and words(project)[3] == [last[0], ("luma", "house", "guess")]


def test_a_new_version_changes_only_its_own_analyses(project, owner):
    corpus = upload(project)
    gloss_word(corpus.utterances.get(position=3), user=owner, start=5, text="kimo", gloss="rest")
    before = set(WordAnalysis.objects.values_list("pk", "uuid")), dictionary(project)
    revision = project.revision
    upload(project)
    assert (set(WordAnalysis.objects.values_list("pk", "uuid")), dictionary(project)) == before
    upload(project, TABLE.replace("child sleep\t", "baby doze\t"))
    assert words(project)[2] == [("sepa", "baby", "uploaded"), ("kimo", "rest", "chosen")]
    assert set(WordAnalysis.objects.values_list("uuid", flat=True)) == {uuid for _, uuid in before[0]}
    assert ("sepa", "baby") in headwords(project) and project.revision > revision
    remove_corpus(corpus)
    assert headwords(project) == [("kimo", "rest")]


def test_without_word_breaks_they_give_the_cuts(project):
    upload(
        project,
        TABLE.replace("Nalata kimo tesu.", "nalatakimotesu").replace("nala borira", "nalabɔrira"),
        "none",
    )
    first, second, *_ = read_inputs(project, Control()).sentences.values()
    assert (first.cuts, first.segmented, second.cuts, second.segmented) == ([6, 10], True, [4], False)


def test_a_withdrawn_texts_glosses_vouch_for_no_word_of_another(project):
    corpus = upload(project)
    import_records(project, name="other", records=[Record("kimo tesu", "sleep now")], spacing="words")
    for withdrawn in (True, False):
        withdraw_text(project, corpus, withdrawn=withdrawn)
        assert project.lexemes.filter(form="kimo", shown=True).exists() != withdrawn
    kimo = project.entries.get(form="kimo")
    kimo.attestations.create(corpus=project.corpora.get(name="other"))  # as a run would
    for withdrawn in (True, False):
        withdraw_text(project, corpus, withdrawn=withdrawn)
        assert project.lexemes.filter(form="kimo", known=True).exists() != withdrawn


def test_they_are_withdrawn_and_erased_with_their_sentences(project):
    corpus = upload(project)
    withdraw_voice(project, "B", withdrawn=True)
    upload(project, TABLE.replace("child sleep\t", "baby sleep\t"))
    assert [form for form, _ in headwords(project)] == ["borira", "kimo", "nala"]
    withdraw_voice(project, "B", withdrawn=False)
    assert ("sepa", "baby") in headwords(project)
    erase_voice(project, "B")
    assert not project.entries.filter(form="sepa").exists()
    erase_text(project, corpus)
    assert not project.entries.exists() and not project.lexemes.exists()


def test_the_preview_proposes_them_and_they_can_be_left_out(site, project):
    file = SimpleUploadedFile("dogs.tsv", TABLE.encode())
    page = site.post(reverse("upload", args=[project.pk]), {"files": file}, follow=True)
    assert '<option value="glosses" selected>glosses (7)' in page.text and "dog-PL" in page.text
    site.post(page.request["PATH_INFO"], {"glosses": ""})
    assert project.corpora.get().size == 4 and not WordAnalysis.objects.exists()
    assert upload(project).mapping["glosses"] == ""


def test_field_files_show_their_own_glosses_titles_and_ids(site, project):
    def page(name):
        corpus = import_file(project, name="file", data=shared(f"formats/{name}").read_bytes()).corpus
        return " ".join(site.get(reverse("corpus", args=[project.pk, corpus.pk])).text.split())

    text = page("eaf/sanzhi_glossed.eaf")
    assert "M-die.PFV-PRET-CVB" in text and "Edit sanzhi_asabali_0004" in text
    assert project.entries.get(form="webč'ible").sense.gloss == "die"
    assert "<h1>103 Singo a&#x27;i</h1>" in page("flextext/aingae_103.xml")


def test_glosses_that_find_no_word_are_reported(project, site):
    assert not upload(project).doubts
    for _ in range(2):
        corpus = upload(project, TABLE.replace("sepa kimo\tchild", "uuu kimo\tchild"))
    page = site.get(reverse("corpus", args=[project.pk, corpus.pk])).text
    assert page.count("<td>sentence 3</td>") == page.count("1 of the 7 glossed words were not found") == 1


def test_the_api_gives_a_files_morphemes(project, api):
    first = upload(project).utterances.first()
    word = api.get(f"/api/v1/projects/{project.pk}/utterances/{first.pk}/glosses/").json()[0]
    assert (word["text"], word["gloss"], word["choice"]) == ("Nalata", "dog", None)
    assert [part["gloss"] for part in word["in_file"]["morphemes"]] == ["dog", "PL"]


def test_a_word_glossed_with_a_label_is_no_gap_but_an_unknown_one_is(project, finish):
    rows = [
        f"{noun} tesu wanu\t{noun} tesu wanu\t{gloss} FRUS xx\t{gloss} hunts quickly"
        for noun, gloss in [("nala", "dog"), ("sepa", "child"), ("bori", "man"), ("luma", "cat")]
    ]
    rows += ["nala tesu\t\t\tdog hunts", "sepa wanu\t\t\tchild quickly", "tesu\t\t\thunts"]
    upload(project, "\n".join(["transcription\tmorphemes\tglosses\ttranslation", *rows]))
    assert finish(start_run(project)).status == "done"
    forms = set(project.entries.values_list("form", flat=True))
    assert "wanu" in forms and "tesu" not in forms
    assert words(project)[4][1] == ("tesu", "", None)


def test_a_sentence_that_is_only_a_remark_leaves_nothing_to_do(project):
    table = "".join(TABLE.splitlines(keepends=True)[:4]) + "5\t[inaudible]\t\t\tunclear\tA\n"
    found = progress(upload(project, table), Transcribers(project))
    assert (found.uncut, found.share) == (0, 1)


def test_long_sentences_go_fewer_to_a_transaction(project):
    cells = ["nalata kimo " * 25, "nala-ta kimo " * 25, "dog-PL sleep " * 25, "dogs are sleeping", "A"]
    rows, sizes = ["\t".join([str(id), *cells]) for id in range(5, 25)], []

    def count(words, **_):
        sizes.append(len(words))

    words_glossed.connect(count)
    upload(project, TABLE + "\n".join(rows))
    words_glossed.disconnect(count)
    assert sum(sizes) > 1000 and max(sizes) < 500


@pytest.mark.parametrize(
    ("said", "morphemes", "glosses"), [("sepalo", "sepa", "child"), ("sepakimo", "sepa kimo", "child sleep")]
)
def test_a_one_word_sentence_is_not_cut_by_its_old_morphemes(project, said, morphemes, glosses):
    corpus = upload(project, TABLE + f"5\t{morphemes}\t{morphemes}\t{glosses}\ta child\tA\n")
    correct_utterance(corpus.utterances.last(), transcription=said)
    assert words(project)[4] == [] and not [*read_inputs(project, Control()).sentences.values()][-1].cuts
    upload(project, TABLE + f"5\t{said}\t{morphemes}\t{glosses}\ta child\tA\n")
    assert [form for form, *_ in words(project)[4]] == [said]


def test_they_outrank_flexs_after_the_language_was_changed_and_changed_back(project):
    corpus = upload(project)
    for tag in ("fr", "en"):
        switch_language(project, tag)
    before = list(WordAnalysis.objects.values_list("text", "morphemes"))
    worked_on = export(project, "flextext").replace(b"child sleeps", b"child dozes")
    assert import_file(project, name="dogs.flextext", data=worked_on).corpus == corpus
    assert list(WordAnalysis.objects.values_list("text", "morphemes")) == before


def test_a_version_that_came_in_another_language_gives_its_glosses_on_changing_back(project):
    upload(project)
    switch_language(project, "fr")
    upload(project, TABLE.replace("child sleep\t", "baby sleep\t"))
    switch_language(project, "en")
    assert words(project)[2][0] == ("sepa", "baby", "uploaded")


def test_changing_the_language_and_back_respells_no_glossed_word(project):
    upload(project)
    change_inventory(project, merges={"k": "q"})
    before = headwords(project)
    for tag in ("fr", "en"):
        switch_language(project, tag)
    assert headwords(project) == before
