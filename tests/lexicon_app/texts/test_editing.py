import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from lexicon_app.exports.texts import analysed_utterances
from lexicon_app.formats.documents import Record
from lexicon_app.runs.lifecycle import start_run
from lexicon_app.texts import editing
from lexicon_app.texts.hand_cuts import carried
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.revisions import stored_utterances
from lexicon_app.texts.transcribers import Transcribers


def add(project, text):
    return import_records(
        project, name="text", records=[Record(text, "eats sugar", "1")], replace=True
    ).corpus


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("nala/kimo/tesu", "nyala/kimo/tesu"),
        ("nala/kimo/tesu", "nala/gimo/tesu"),
        ("nala/kimo/tesu", "ala/imo/tesun"),
        ("nala/kimo/tesu", "nalan/kimo/tesu"),
        ("nala /kimo", "nala /akimo"),
        ("n a /k i /t u", "m b a /k i /t u ŋ"),
    ],
)
def test_cuts_keep_their_places_in_a_corrected_text(before, after):
    def parted(text):
        places = [place for place, letter in enumerate(text) if letter == "/"]
        return [place - number for number, place in enumerate(places)], text.replace("/", "")

    assert carried(*parted(before), parted(after)[1]) == parted(after)[0]


def test_a_new_version_of_the_file_moves_the_cuts_too(project):
    utterance = add(project, "makangula").utterances.get()
    editing.set_cuts(utterance, [5])
    add(project, "dimakangula")
    utterance.refresh_from_db()
    assert (utterance.hand_cuts, utterance.cuts_outdated) == ([7], True)


def test_a_word_can_end_inside_a_multigraph(api, project):
    utterance = add(project, "makangula").utterances.get()
    change_inventory(project, multigraphs=["ng"], merges={"ng": "ŋ"})
    url = f"/api/v1/projects/{project.pk}/utterances/{utterance.pk}/"
    answer = api.patch(url, {"words": ["makan", "gula"]}, "json").json()
    assert [word["form"] for word in answer["words"]] == ["makan", "gula"]
    assert answer["phonemes"] == [*"makangula"]


def test_marks_on_a_sentence_that_changed_meanwhile_are_refused_and_the_typing_kept(site, project):
    utterance = add(project, "makangula").utterances.get()
    posted = {"phonemes": "m a k a n", "cuts": "2", "transcription": "makangula", "translation": "typed here"}
    page = site.post(reverse("cut", args=[project.pk, utterance.pk]), posted).text
    utterance.refresh_from_db()
    assert "was changed while" in page and "typed here" in page and utterance.hand_cuts is None


def test_the_linguist_says_what_brackets_mean(site, api, project):
    corpus = add(project, "ka (tu) [cough] mi")

    def said():
        return "".join(Transcribers(project).sentence(corpus.utterances.get()).phonemes)

    assert said() == "kami"
    site.post(reverse("corpus", args=[project.pk, corpus.pk]), {"spacing": "words", "remarks": "[ ]"})
    assert said() == "katumi"
    answer = api.patch(f"/api/v1/projects/{project.pk}/corpora/{corpus.pk}/", {"remarks": "("}, "json")
    assert (answer.json()["remarks"], said()) == ("()", "kacoughmi")


def test_a_sentence_that_is_too_long_is_named_and_the_run_goes_on(site, api, project, corpus, finish):
    long = {"id": "story", "transcription": "ka" * 3000, "translation": "word " * 5000}
    notice = "Sentence story has 6,000 phonemes"
    table = "\n".join(map("\t".join, [long, long.values()])).encode()
    files = {"files": SimpleUploadedFile("long.tsv", table)}
    preview = site.post(reverse("upload", args=[project.pk]), files, follow=True)
    assert notice in preview.text and notice in site.post(preview.redirect_chain[-1][0], follow=True).text
    url = f"/api/v1/projects/{project.pk}/corpora/{corpus.pk}/utterances/"
    assert notice in api.post(url, {"utterances": [long]}, "json").json()["too_long"][0]
    run = finish(start_run(project))
    assert (run.status, run.sentence_count) == ("done", 150)
    assert "too long" in run.warning
    assert notice in site.get(reverse("corpus", args=[project.pk, corpus.pk])).text


def test_an_export_keeps_remarks_and_cuts_inside_a_multigraph(project):
    records = [Record("Makangula.", "eats sugar"), Record("[AUDIENCE]"), Record("bunga (laughs) itu")]
    first = import_records(project, name="text", records=records, spacing="words").corpus.utterances.first()
    editing.set_cuts(first, [5])
    change_inventory(project, multigraphs=["ng"])
    lines = [line.typed or line.text for line in analysed_utterances(project, uncut=True)]
    assert lines == ["Makan gula.", "[AUDIENCE]", "bunga (laughs) itu"]


def editor(response):
    """What the sentence's page would send."""
    (form,) = html.fromstring(response.text).xpath("//form[.//*[@name='cuts']]")
    return {name: value.strip() for name, value in form.form_values()}


def test_a_correction_replaces_one_that_it_has_not_seen_only_when_sent_again(site, project):
    utterance = add(project, "makangula").utterances.get()
    url = reverse("utterance", args=[project.pk, utterance.pk])
    stale = editor(site.get(url))
    for _ in range(2):
        assert site.post(url, stale | {"translation": "a colleague's"}).status_code == 302
    refused = site.post(url, stale | {"translation": "mine"})
    utterance.refresh_from_db()
    assert utterance.translation == "a colleague's" and "a colleague&#x27;s" in refused.text
    site.post(url, editor(refused))
    utterance.refresh_from_db()
    assert utterance.translation == "mine"


@pytest.mark.parametrize(("mine", "stored"), [({"cuts": "2"}, [2]), ({"forget": ""}, None), ({}, [])])
def test_marks_replace_those_that_they_have_not_seen_only_when_sent_again(site, project, mine, stored):
    utterance = add(project, "makangula").utterances.get()
    url = reverse("cut", args=[project.pk, utterance.pk])
    stale = editor(site.get(reverse("utterance", args=[project.pk, utterance.pk])))
    for _ in range(2):
        assert site.post(url, stale | {"cuts": "5"}).status_code == 302
    refused = site.post(url, stale | mine)
    utterance.refresh_from_db()
    assert utterance.hand_cuts == [5] and "makan gula" in refused.text
    site.post(url, editor(refused) | mine)
    utterance.refresh_from_db()
    assert utterance.hand_cuts == stored


@pytest.mark.parametrize("by_file", [False, True])
def test_a_new_translation_leaves_the_runs_cuts_and_takes_its_links(project, run, by_file):
    def line():
        project.refresh_from_db()
        return analysed_utterances(project, uncut=True)[0]

    before, corpus = line(), project.corpora.get()
    if by_file:
        first, *rest = (row.shown for row in stored_utterances(corpus))
        records = [first._replace(translation="other"), *rest]
        import_records(project, name=corpus.name, records=records, replace=True)
    else:
        editing.correct_utterance(corpus.utterances.first(), translation="other")
    after = line()
    assert len(before.words) > 1 and before.links
    assert [word.form for word in after.words] == [word.form for word in before.words]
    assert (after.translation, after.links) == ("other", [])
