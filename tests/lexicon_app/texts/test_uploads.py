"""Sequences of uploads: what is previewed is what goes in, and nothing is removed unasked."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.errors import UserError
from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.storage import files
from lexicon_app.storage.turns import short_transaction
from lexicon_app.texts import editing, imports, inventory, staging, word_lists
from lexicon_app.texts.imports import append_records, import_file, import_records
from tests.lexicon_app.formats.samples import STORY, aligned, eaf, referring, tier, tsv, zipped
from tests.sample import sample_rows


def text(size):
    rows = [("transcription", "translation"), *(row[1:3] for row in sample_rows()[:size])]
    return "\n".join(map("\t".join, rows)).encode()


def drop(site, project, **named):
    """The address of each file's preview."""
    sent = [SimpleUploadedFile(name, data) for name, data in named.items()]
    site.post(f"/projects/{project.pk}/texts/upload/", {"files": sent})
    return [f"/projects/{project.pk}/texts/preview/{upload.pk}/" for upload in project.uploads.all()]


def form(site, url):
    """What the button that adds the file would send."""
    page = site.get(url).text.split('<form class="actions"')[1].split("</form>")[0]
    return dict(re.findall(r'name="(\w+)"\s+value="([^"]*)"', page))


def first(project, name):
    return project.corpora.get(name=name).utterances.values_list("transcription", "translation")[0]


@pytest.mark.parametrize("grown", [180, 250])
def test_an_old_version_removes_nothing_unless_asked(api, project, settings, grown):
    def post(size, **more):
        file = SimpleUploadedFile("story.tsv", text(size))
        return api.post(f"/api/v1/projects/{project.pk}/corpora/", {"file": file, **more})

    post(100)
    post(grown)
    editing.correct_utterance(Utterance.objects.last(), translation="corrected")
    refused = post(100)
    assert refused.status_code == 400
    assert re.search(f"remove {grown - 100} .* 1 of them corrected.*replace=true", refused.json()["detail"])
    assert Utterance.objects.count() == grown
    assert text(grown) in [path.read_bytes() for path in settings.MEDIA_ROOT.iterdir()]
    assert post(100, replace="true").json()["changes"]["removed"] == grown - 100


def test_a_preview_shows_the_hand_work_at_stake_and_confirms_only_that(site, project):
    rows = list(import_file(project, name="story", data=text(20)).corpus.utterances.all())
    editing.correct_utterance(rows[-1], translation="as I corrected it")
    (url,) = drop(site, project, story=text(15))
    page, agreed = site.get(url).text, form(site, url)
    assert "as I corrected it" in page and "Your correction goes" in page and "word marks" not in page
    editing.set_cuts(rows[-2], [2])  # in another tab
    assert "Your word marks or glosses go" in site.post(url, agreed, follow=True).text
    assert Utterance.objects.count() == 20
    site.post(url, form(site, url))
    assert Utterance.objects.count() == 15


def test_a_preview_shows_nothing_of_a_withdrawn_text(site, project):
    import_file(project, name="story", data=text(20))
    project.corpora.update(withdrawn=True)
    (url,) = drop(site, project, story=text(15))
    page = site.get(url).text
    assert sample_rows()[19][2] not in page and sample_rows()[0][2] not in page


def test_nor_of_a_withdrawn_voice(site, project):
    project.withdrawn_voices.create(name="Sipuru")
    table = b"speaker\ttranscription\ttranslation\nSipuru\tzandu\ta secret\nKemi\tnala\tthe dog\n"
    page = site.get(*drop(site, project, story=table)).text
    assert "the dog" in page and not re.search("Sipuru|zandu|a secret", page)


def test_the_version_that_was_previewed_is_the_one_updated(site, project):
    import_records(project, name="story", records=[Record("other words")])
    import_file(project, name="story", data=text(20))
    (url,) = drop(site, project, story=text(22))
    site.post(url, form(site, url))
    assert [corpus.size for corpus in project.corpora.all()] == [1, 22]


@pytest.mark.parametrize(("name", "size"), [("story (1).tsv", 4), ("checked with the teller.tsv", 20)])
@pytest.mark.parametrize(("answer", "texts"), [({}, 1), ({"replace": "no"}, 2)])
def test_an_edited_copy_is_offered_as_an_update(site, project, name, size, answer, texts):
    import_file(project, name="story.tsv", data=text(size))
    (url,) = drop(site, project, **{name: text(size + 1)})
    assert "This will update “story.tsv”" in site.get(url).text
    site.post(url, form(site, url) | answer)
    assert project.corpora.count() == texts and project.corpora.last().size == size + 1


def story(top, below=None):
    return eaf(
        tier("ref", aligned("a", 0, 1, top)),
        tier("tx", *([referring("t", "a", below)] if below else []), parent="ref"),
        tier("ft", referring("f", "a", "the dog is here"), parent="ref"),
    )


def test_a_proposal_does_not_become_a_habit(site, project):
    url, _ = drop(site, project, one=story("maki sulo pena"), two=story("story_001", "lome kasi wena"))
    site.post(url, form(site, url) | {"all": ""})
    assert [first(project, name)[0] for name in ("one", "two")] == ["maki sulo pena", "lome kasi wena"]
    project.refresh_from_db()
    assert project.mappings == {}


def test_a_chosen_tier_is_not_taken_where_it_holds_labels(project):
    import_file(project, name="one", data=story("maki sulo pena"), mapping=Mapping("ref"))
    import_file(project, name="two", data=story("story_001", "lome kasi wena"))
    assert first(project, "two")[0] == "lome kasi wena"


def test_add_all_takes_each_file_as_it_was_last_shown(site, project):
    def table(form):
        return f"transcription\tenglish translation\tfree\n{form}\tthe dog\ta hound\n".encode()

    chosen, seen, last, _ = drop(site, project, **{name: table(f"ma{name} ki") for name in "abcd"})
    site.post(chosen, form(site, chosen) | {"choose": "1", "translation": "free"})
    site.get(seen)
    site.post(last, form(site, last) | {"all": ""})
    # The file that nobody looked at follows the choice.
    assert [first(project, name)[1] for name in "abcd"] == ["a hound", "the dog", "the dog", "a hound"]


@pytest.mark.parametrize("column, typed", [("free translation", "tpi"), ("French", "")])
def test_add_all_takes_the_further_languages_as_they_were_typed(site, project, column, typed):
    def table(form):
        return f"transcription\tEnglish\t{column}\n{form}\tthe dog is here\tle chien est là\n".encode()

    url, *_ = drop(site, project, a=table("maki"), b=table("sulo"), c=text(5))
    site.post(url, form(site, url) | {f"language:{column}": typed, "all": ""})
    kept = [[*project.corpora.get(name=name).utterances.first().others] for name in "abc"]
    assert kept == [typed.split(), typed.split(), []]


def test_a_changed_sentence_shows_what_changes(site, project):
    def table(speaker, end, translation):
        rows = [("maki", "the dog", speaker, "1", end), ("sulo", translation, "Ana", "3", "4")]
        return tsv([("transcription", "translation", "speaker", "start", "end"), *rows]).encode()

    corpus = import_file(project, name="a", data=table("Ana", "2", "a fsh")).corpus
    editing.correct_utterance(corpus.utterances.get(position=2), translation="a fish")
    page = site.get(drop(site, project, a=table("Ben", "2.5", "a fish"))[0]).text
    assert page.count(">Changed<") == 1 and "Speaker: Ana → Ben" in page and "End: 2.0 s → 2.5 s" in page


def test_a_choice_that_fails_is_not_kept(site, project):
    (url,) = drop(site, project, story=text(5))
    assert "there is no tier" in site.post(url, {"choose": "1", "translation": "gone"}, follow=True).text
    site.post(url, form(site, url))
    assert project.corpora.get().translated == 5


def test_several_tiers_can_be_chosen_and_the_texts_page_names_them(site, project):
    rows = [("transcription", "more", "translation"), ("maki", "", "the dog"), ("", "sulo", "the fish")]
    (url,) = drop(site, project, story=tsv(rows).encode())
    assert "Many rows have no transcription" in site.get(url).text
    site.post(url, form(site, url) | {"choose": "1", "also_transcription": "more"})
    assert "transcription “transcription + more”" in site.post(url, form(site, url), follow=True).text
    assert project.corpora.get().translated == 2


def test_add_all_leaves_a_doubtful_file_that_nobody_saw(site, project):
    prose = "".join(f"{text}. {text}.\n" for text, _ in STORY).encode()
    url, _ = drop(site, project, one=text(5), two=prose)
    assert "running prose" in site.post(url, form(site, url) | {"all": ""}, follow=True).text
    assert [corpus.name for corpus in project.corpora.all()] == ["one"]


def test_a_zip_is_its_texts(site, api, project):
    data = zipped({"trip/one.tsv": text(5), "trip/two.eaf": story("maki sulo pena")})
    assert len(drop(site, project, trip=data)) == 2
    added = api.post(
        f"/api/v1/projects/{project.pk}/corpora/", {"file": SimpleUploadedFile("trip", data)}
    ).json()
    assert [(each["name"], each["size"]) for each in (added, *added["others"])] == [
        ("one.tsv", 5),
        ("two.eaf", 1),
    ]


def test_a_word_lists_page_names_its_code_page(site, project):
    drop(site, project, words="\\lx pöra\n\\ge le bébé\n".encode("cp1252"))
    assert "code page cp1252" in site.get(f"/projects/{project.pk}/texts/word-lists/").text


def test_a_waiting_file_that_is_no_longer_read_holds_up_nothing(site, project):
    waiting = project.uploads.create(name="paper", file=files.store(b"\\gll ma ki\n"), format="Toolbox")
    assert (
        "this is LaTeX" in site.get(f"/projects/{project.pk}/texts/preview/{waiting.pk}/", follow=True).text
    )
    assert not project.uploads.exists()


def test_an_upload_is_parsed_once(site, project, monkeypatch):
    read, names = imports.read_texts, []
    monkeypatch.setattr(imports, "read_texts", lambda name, *more: names.append(name) or read(name, *more))
    url, _ = drop(site, project, one=text(5), two=story("maki sulo pena"))
    site.post(url, form(site, url) | {"all": ""})
    assert names == ["one", "two"] and project.corpora.count() == 2


@pytest.fixture
def pauses(monkeypatch):
    """Makes 30 sentences a long text, and notes what is stored and visible between its transactions."""
    seen = []
    monkeypatch.setattr(staging, "BATCH", 1000)
    shown = Utterance.objects.filter(corpus__project__memberships__isnull=False)

    def between_transactions():
        seen.append((Utterance.objects.count(), shown.count()))
        return short_transaction()

    monkeypatch.setattr(staging, "short_transaction", between_transactions)
    return seen


def test_a_long_text_is_written_in_parts_and_appears_whole(project, pauses):
    corpus = import_file(project, name="long", data=text(30)).corpus
    assert len(set(pauses)) > 3 and {shown for _, shown in pauses} == {0}
    assert (corpus.project, corpus.name, corpus.size) == (project, "long", 30)
    assert list(corpus.utterances.values_list("position", flat=True)) == list(range(1, 31))
    assert list(Project.objects.all()) == [project]


def test_a_long_text_that_fails_leaves_nothing(project, pauses, monkeypatch):
    monkeypatch.setattr(imports, "recount", lambda corpus: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_file(project, name="long", data=text(30))
    assert (Utterance.objects.count(), Corpus.objects.count(), Project.objects.count()) == (0, 0, 1)


def test_too_much_at_once_is_refused(project, monkeypatch):
    with pytest.raises(UserError, match="a text can have 150,000"):
        import_records(project, name="vast", records=[Record("ma")] * 990_000)
    with pytest.raises(FormatError, match="a text can have 150,000"):
        import_file(project, name="vast", data=b"ma\tdog\n" * 990_000)
    corpus = import_file(project, name="story", data=text(20)).corpus
    monkeypatch.setattr(imports, "MOST_CHANGED", 5)
    with pytest.raises(UserError, match="6 sentences of “story” at once"):
        import_file(project, name="story", data=text(26))
    with pytest.raises(UserError, match="at once"):
        append_records(corpus, [Record("ma")] * 6)


def test_known_words_are_read_again_only_if_an_upload_bears_on_them(project, monkeypatch):
    inventory.change_inventory(project, merges={"ts": "c"})
    word_lists.import_word_list(project, name="list", data=b"form\tgloss\ntsa\tdog\nmaki\tcat\n")
    spell, read = word_lists.spell, []
    monkeypatch.setattr(word_lists, "spell", lambda phonemes: read.append(phonemes) or spell(phonemes))
    import_records(project, name="words", records=[Record("maki sulo")])
    assert read == []
    import_records(project, name="phonemes", records=[Record("ts o l o p e n u")])
    assert len(read) == 1 and project.known_words.get(gloss="dog").form == "ca"
