import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.formats.documents import Mapping, Record
from lexicon_app.models import Utterance
from lexicon_app.texts import editing
from lexicon_app.texts.imports import append_records, import_file

ROWS = ["r u m a h\thouse", "a i r\twater", "a i r\twater", "i k a n\tfish"]


def table(rows, header="transcription\ttranslation"):
    return "\n".join([header, *rows]).encode()


def upload(project, rows, name="text.tsv", replace=None, **more):
    return import_file(project, name=name, data=table(rows, **more), replace=replace)


def stored(project, *fields):
    return list(Utterance.objects.visible(project).values_list(*fields or ("transcription", "translation")))


def test_the_same_file_changes_nothing_under_any_name(project):
    upload(project, ROWS)
    project.refresh_from_db()
    before = stored(project, "id", "position"), project.revision
    assert upload(project, ROWS, name="copy.tsv").changes == (0, 0, 0, 4)
    project.refresh_from_db()
    assert (stored(project, "id", "position"), project.revision) == before


def test_an_edited_file_updates_only_what_changed(project):
    upload(project, ROWS)
    ids = [id for (id,) in stored(project, "id")]
    edited = ["a p i\tfire", "r u m a h\thome", "a i r\twater", "i k a n\tfish"]
    assert upload(project, edited, replace=True).changes == (1, 1, 1, 2)
    assert ["\t".join(row) for row in stored(project)] == edited
    assert [id for (id,) in stored(project, "id")][1:] == [ids[0], ids[1], ids[3]]


def test_renumbered_rows_keep_their_hand_cuts(project):
    def numbered(rows):
        upload(
            project, [f"s{n}\t{row}" for n, row in enumerate(rows)], header="id\ttranscription\ttranslation"
        )

    numbered(ROWS)
    editing.set_cuts(Utterance.objects.get(translation="fish"), [1])
    numbered(["a p i\tfire", *ROWS])
    fish = Utterance.objects.get(translation="fish")
    assert (fish.source_id, fish.valid_cuts) == ("s4", [2])


def test_another_text_with_the_same_name_replaces_nothing(project):
    upload(project, ROWS)
    assert upload(project, ["a p i\tfire", "b a t u\tstone"]).corpus.name == "text.tsv (2)"
    assert len(stored(project)) == 6


@pytest.mark.parametrize("rows", [["u m a\thouse", "e r\twater", "e r\twater", "i w a k\tfish"], ROWS[:1]])
def test_shared_prompts_or_a_few_shared_rows_replace_nothing_unless_asked(project, rows):
    upload(project, ROWS)
    assert upload(project, rows).corpus.name == "text.tsv (2)"
    assert (
        import_file(project, name="text.tsv", data=table(["a p i\tfire"]), replace=True).changes.removed == 4
    )


def test_unnamed_json_never_updates_another_corpus(api, project):
    rows = [{"transcription": text} for text in ("api", "air", "ikan")]
    for sent in (rows, rows[:2], rows):
        api.post(f"/api/v1/projects/{project.pk}/corpora/", {"utterances": sent}, format="json")
    assert [corpus.size for corpus in project.corpora.all()] == [3, 2]
    misspelt = {"utterances": [{"transcription": "api", "translaton": "fire"}]}
    assert (
        b"Did you mean translation"
        in api.post(f"/api/v1/projects/{project.pk}/corpora/", misspelt, format="json").content
    )


def test_a_file_is_read_again_as_it_was(project):
    first, second = (
        f"transcription\tenglish\tfrench\n{form}\tsnake\tserpent\n".encode("cp1250")
        for form in ("kača", "čaša")
    )
    import_file(
        project, name="a.tsv", data=first, mapping=Mapping("transcription", "french", encoding="cp1250")
    )
    import_file(
        project, name="b.tsv", data=second, mapping=Mapping("transcription", "english", encoding="cp1250")
    )
    assert import_file(project, name="a.tsv", data=first).changes.unchanged == 1
    assert stored(project) == [("kača", "serpent"), ("čaša", "snake")]


def test_a_correction_undoes_nothing_from_another_tab(site, project):
    utterance = upload(project, ROWS).corpus.utterances.first()
    editing.correct_utterance(utterance, translation="home")
    stale = {"initial-transcription": "r u m a h", "initial-translation": "house", "translation": "house"}
    site.post(f"/projects/{project.pk}/texts/sentences/{utterance.pk}/", stale | {"transcription": "r u m a"})
    assert stored(project)[0] == ("r u m a", "home")


def test_corrections_stand_until_the_file_changes_that_field(project):
    upload(project, ROWS)
    house = Utterance.objects.get(translation="house")
    editing.set_cuts(house, [2])
    editing.correct_utterance(house, transcription="r u m a", translation="house")
    assert house.cuts_outdated and house.valid_cuts is None
    upload(project, ["r u m a h\thome", *ROWS[1:]])
    assert stored(project)[0] == ("r u m a", "home")
    upload(project, ["r u m a h ɲ a\thome", *ROWS[1:]])
    assert stored(project, "transcription", "uploaded_as")[0] == ("r u m a h ɲ a", None)


def test_a_file_from_between_two_corrections_undoes_neither(project):
    house = upload(project, ROWS).corpus.utterances.first()
    for translation in "home", "hut":
        editing.correct_utterance(house, translation=translation)
    for in_file, kept in [
        ("home", "hut"),
        ("house", "hut"),
        ("hut", "hut"),
        ("home", "hut"),
        ("shed", "shed"),
    ]:
        upload(project, [f"r u m a h\t{in_file}", *ROWS[1:]])
        assert stored(project)[0] == ("r u m a h", kept)


def test_appended_utterances_count_once_and_outlive_a_new_upload(project):
    corpus = upload(project, ROWS).corpus
    for _ in range(2):
        append_records(corpus, [Record("a p i", "fire", "extra")])
    upload(project, ROWS[:3], replace=True)
    assert stored(project, "position", "translation") == [
        (1, "house"),
        (2, "water"),
        (3, "water"),
        (4, "fire"),
    ]


def test_the_project_remembers_the_chosen_columns(project):
    header = "transcription\tenglish\tfrench"
    import_file(
        project,
        name="a.tsv",
        data=table(["a p i\tfire\tfeu"], header),
        mapping=Mapping("transcription", "french"),
    )
    upload(project, ["a i r\twater\teau"], name="b.tsv", header=header)
    assert stored(project, "translation") == [("feu",), ("eau",)]


def test_a_bad_file_is_named_and_stores_nothing(site, project, settings):
    file = SimpleUploadedFile(
        "broken.eaf", b"<?xml version='1.0'?>\n<ANNOTATION_DOCUMENT>\n<TIER></ANNOTATION_DOCUMENT>"
    )
    page = site.post(f"/projects/{project.pk}/texts/upload/", {"files": file}, follow=True)
    assert b"broken.eaf, line 3" in page.content
    assert not project.uploads.exists() and not list(settings.MEDIA_ROOT.glob("*"))


def test_two_plain_files_pair_up_in_the_preview(site, project):
    files = [
        SimpleUploadedFile("a.txt", b"rumahbaru\nairpanas\n"),
        SimpleUploadedFile("b.txt", b"new house\nhot water\n"),
    ]
    url = site.post(f"/projects/{project.pk}/texts/upload/", {"files": files}).url
    site.post(url, {"partner": project.uploads.last().pk})
    assert stored(project) == [("rumahbaru", "new house"), ("airpanas", "hot water")]
    assert not project.uploads.exists()


def test_a_failed_import_leaves_the_corpus_as_it_was(project, monkeypatch):
    upload(project, ROWS)
    monkeypatch.setattr("lexicon_app.texts.imports.recount", lambda corpus: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        upload(project, [*ROWS[1:], "a p i\tfire"], replace=True)
    assert ["\t".join(row) for row in stored(project)] == ROWS


def test_removing_a_text_removes_its_file(project, settings, django_capture_on_commit_callbacks):
    corpus = upload(project, ROWS).corpus
    assert [path.read_bytes() for path in settings.MEDIA_ROOT.iterdir()] == [table(ROWS)]
    with django_capture_on_commit_callbacks(execute=True):
        editing.remove_corpus(corpus)
    assert not stored(project) and not list(settings.MEDIA_ROOT.iterdir())


@pytest.mark.parametrize(
    ("query", "exact", "found"),
    [("tɛma", False, 2), ("TƐ́MA", False, 2), ("tɛ́ma", True, 1), ("ete", False, 1), ("%", False, 0)],
)
def test_search_can_ignore_diacritics(project, query, exact, found):
    corpus = upload(project, ["t ɛ́ m a\tl'été", "t ɛ m a\thiver"]).corpus
    assert editing.search_utterances(corpus, query, exact).count() == found
