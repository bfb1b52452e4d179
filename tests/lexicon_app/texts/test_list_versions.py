"""No word list or table of spellings takes another's place unseen."""

import argparse
from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.commands import add
from lexicon_app.errors import UserError
from lexicon_app.spelling.pairs import import_pairs
from lexicon_app.texts.word_lists import import_word_list
from tests.lexicon_app.texts.test_word_lists import button

FIRST = "form,gloss\nkaykay,jay\ntiiɬ,that\nhuy,then\nqʷu,water\n".encode()
SECOND = "form,gloss\nkaykay,bluejay\ntiiɬ,that\nsbiaw,coyote\n".encode()
CHANGES = {"added": 2, "updated": 0, "removed": 3, "unchanged": 1}


def sizes(project):
    return dict(project.word_lists.values_list("name", "size"))


def previewed(site, url, name, data):
    return site.post(url, {"files": SimpleUploadedFile(name, data)}, follow=True)


def flex(numbers, producer="SIL.FLEx"):
    entries = (
        f'<entry guid="{UUID(int=number)}"><lexical-unit><form lang="qaa"><text>{"ma" * number}</text>'
        "</form></lexical-unit></entry>"
        for number in numbers
    )
    return f'<lift producer="{producer}">{"".join(entries)}</lift>'.encode()


def pairs(numbers):
    return ("source\ttarget\n" + "".join(f"{'ʃa' * each}\t{'sha' * each}\n" for each in numbers)).encode()


@pytest.fixture
def url(project):
    import_word_list(project, name="words.csv", data=FIRST)
    return f"/projects/{project.pk}/texts/word-lists/"


def test_the_page_says_what_an_update_removes(site, project, url):
    page = previewed(site, url, "words.csv", SECOND)
    said = "“words.csv”: 2 added, 3 removed, 1 unchanged"
    assert all(text in page.text for text in (said, "qʷu", "Update the word list"))
    assert said in site.post(url, button(page), follow=True).text
    assert sizes(project) == {"words.csv": 3}


def test_the_page_can_add_it_separately(site, project, url):
    page = site.get(url, button(previewed(site, url, "words.csv", SECOND)) | {"replace": "no"})
    assert "Add this word list" in page.text and "“words.csv (2)”" in page.text
    site.post(url, button(page))
    assert sizes(project) == {"words.csv": 4, "words.csv (2)": 3}


def test_nothing_goes_that_the_preview_did_not_show(site, project, url):
    page = previewed(site, url, "words.csv", SECOND)
    import_word_list(project, name="words.csv", data=FIRST + b"su,milk\n")
    assert "did not show" in site.post(url, button(page), follow=True).text
    assert sizes(project) == {"words.csv": 5}


@pytest.mark.parametrize(
    ("replace", "after"), [("true", {"words.csv": 3}), ("false", {"words.csv": 4, "words.csv (2)": 3})]
)
def test_the_api_removes_nothing_unasked(api, project, url, replace, after):
    def post(**fields):
        fields["file"] = SimpleUploadedFile("words.csv", SECOND)
        return api.post(f"/api/v1/projects/{project.pk}/word-lists/", fields, format="multipart").json()

    assert "replace=true" in post()["detail"] and sizes(project) == {"words.csv": 4}
    assert (post(replace=replace)["changes"] == CHANGES) == (replace == "true")
    assert post()["changes"]["unchanged"] == 3 and sizes(project) == after


def test_nor_does_the_command(project, url, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(add, "start_django", lambda _: None)
    monkeypatch.setattr("lexicon_app.archives.upgrade.migrate", lambda: None)
    (path := tmp_path / "words.csv").write_bytes(SECOND)
    add.add_arguments(parser := argparse.ArgumentParser())
    words = [str(path), "--known", "--project", str(project.pk)]
    with pytest.raises(UserError, match="--replace"):
        add.run(parser.parse_args(words))
    add.run(parser.parse_args([*words, "--replace"]))
    assert "2 added, 3 removed, 1 unchanged" in capsys.readouterr().out


def test_a_list_that_only_gains_is_updated(project):
    import_word_list(project, name="words.csv", data=b"form,gloss\nsu,\nki,dog\n")
    import_word_list(project, name="words (1).csv", data=b"form,gloss\nsu,milk\nki,dog\nba,go\n")
    assert sizes(project) == {"words.csv": 3}


def test_a_list_of_another_name_is_only_offered(site, project, url):
    page = previewed(site, url, "elder.csv", SECOND)
    assert "Is this a version of “words.csv”?" in page.text and "Add this word list" in page.text


@pytest.mark.parametrize(
    ("data", "after"),
    [
        (flex(range(2, 7)), {"apalai.lift": 5}),
        (flex([1]), {"apalai.lift": 5, "March.lift": 1}),  # a filtered export
        (flex(range(1, 5), "Fieldlex"), {"apalai.lift": 5, "March.lift": 4}),
    ],
)
def test_flexs_lexicon_is_known_by_its_ids(site, project, data, after):
    import_word_list(project, name="apalai.lift", data=flex(range(1, 6)))
    url = f"/projects/{project.pk}/texts/word-lists/"
    page = previewed(site, url, "March.lift", data)
    assert "Is this a version of “apalai.lift”?" in page.text
    site.post(url, button(page))
    assert sizes(project) == after


def test_another_table_of_spellings_leaves_its_namesake(site, project):
    import_pairs(project, "pairs.tsv", pairs(range(1, 11)))
    url = f"/projects/{project.pk}/lexicon/spelling/"
    for _ in range(2):
        site.post(url, button(previewed(site, url, "pairs.tsv", pairs([11, 12]))))
        assert (
            project.spelling_pairs.count()
            == 12
            == project.spelling_pairs.filter(table="pairs.tsv").count() + 2
        )
    page = previewed(site, url, "pairs.tsv", pairs(range(2, 11)))
    assert "“pairs.tsv”: 1 removed, 9 unchanged" in page.text
    site.post(url, button(page))
    assert project.spelling_pairs.count() == 11


def test_the_api_removes_no_pairs_unasked(api, project):
    def post(**fields):
        fields["file"] = SimpleUploadedFile("pairs.tsv", pairs([1, 2, 3]))
        return api.post(f"/api/v1/projects/{project.pk}/spelling/", fields, format="multipart").json()

    import_pairs(project, "pairs.tsv", pairs([1, 2, 3, 4]))
    assert "replace=true" in post()["detail"] and project.spelling_pairs.count() == 4
    assert post(replace="true")["changes"]["removed"] == 1 and project.spelling_pairs.count() == 3
