import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.errors import UserError
from lexicon_app.formats.documents import FormatError, Mapping, Preferences
from lexicon_app.formats.texts import read_texts
from lexicon_app.texts.editing import correct_utterance
from lexicon_app.texts.imports import import_file
from lexicon_app.texts.previews import preview_file
from tests.shared_data import shared

# Model-written.
ROWS = [
    ("maki sulo", "The dog sleeps.", "Le chien dort.", "Dok i slip."),
    ("lome kasi", "The child eats.", "L'enfant mange.", ""),
]


def table(rows=ROWS, header=("transcription", "English", "French", "translation 3")):
    return "\n".join(map("\t".join, [header, *rows])).encode()


def others(project):
    return [utterance.others for utterance in project.corpora.get().utterances.all()]


@pytest.mark.parametrize(
    ("name", "kept", "counts"),
    [
        ("toolbox/kakabe.txt", {"\\ftr": "ru", "\\ftf": "fr"}, {"ru": 428, "fr": 7}),
        ("eaf/chol_two_speakers.eaf", {"trad": "es"}, {"es": 457}),
        ("textgrid/chol_from_elan.TextGrid", {"trad": "es"}, {"es": 127}),
        ("flextext/aingae_103.xml", {"gls:es": "es"}, {"es": 7}),
        ("pangloss/hayu_doctype.xml", {"TRANSL:fr": "fr"}, {"fr": 13}),
        ("cldf/daakaka/examples.csv", {"alt_translation1": "bi"}, {"bi": 561}),
        ("eaf/sanzhi_glossed.eaf", {}, {}),
    ],
)
def test_field_files_keep_each_language(name, kept, counts):
    data = shared(f"formats/{name}").read_bytes()
    document = read_texts(name, data, Mapping(), Preferences("en"))
    assert document.mapping.kept == kept
    tags = [tag for record in document.records for tag in record.other_translations]
    assert {tag: tags.count(tag) for tag in tags} == counts
    alone = read_texts(name, data, Mapping(languages=dict.fromkeys(kept, "")), Preferences("en"))
    assert alone.records == [record._replace(other_translations={}) for record in document.records]


def test_cldf_says_each_rows_language():
    rows = "1,maki sulo,The dog sleeps.,eng\n2,lome kasi,L'enfant mange.,fra\n"
    data = f"ID,Primary_Text,Translated_Text,Meta_Language_ID\n{rows}".encode()
    records = read_texts("examples.csv", data, Mapping(), Preferences("en")).records
    assert [each.wording[1:] for each in records] == [["The dog sleeps."], ["", {"fr": "L'enfant mange."}]]


def test_the_preview_lets_a_language_be_named(site, project):
    site.post(f"/projects/{project.pk}/texts/upload/", {"files": SimpleUploadedFile("t.tsv", table())})
    url = f"/projects/{project.pk}/texts/preview/{project.uploads.get().pk}/"
    page = site.get(url).text
    assert "French: French" in page and "translation 3: not kept" in page and "Le chien dort." in page
    assert "is no language tag" in site.post(url, {"language:translation 3": "?"}, follow=True).text
    page = site.post(url, {"language:translation 3": "Tok Pisin"}, follow=True).text
    assert '<bdi lang="tpi">Dok i slip.</bdi>' in page
    assert others(project) == [{"fr": ROWS[0][2], "tpi": ROWS[0][3]}, {"fr": ROWS[1][2]}]
    project.refresh_from_db()
    assert project.other_tags == ["fr", "tpi"]
    # A new version keeps the name.
    import_file(project, name="t.tsv", data=table([ROWS[0], (*ROWS[1][:3], "Pikinini i kaikai.")]))
    assert others(project)[1]["tpi"] == "Pikinini i kaikai."


def test_a_wrong_tag_is_refused(project):
    with pytest.raises(FormatError, match="no language tag"):
        import_file(project, name="t", data=table(), mapping=Mapping(languages={"French": "f r?"}))


def test_a_correction_stands_until_the_file_changes_that_language(site, project):
    first, second = import_file(project, name="t", data=table()).corpus.utterances.all()
    url = f"/projects/{project.pk}/texts/sentences/{first.pk}/"
    site.post(
        url,
        {
            "transcription": first.transcription,
            "initial-transcription": first.transcription,
            "language:fr": "Le chien rêve.",
            "initial-language:fr": ROWS[0][2],
        },
    )
    correct_utterance(second, other_translations={"French": "Il mange.", "de": "Es isst."})
    assert "The file has" in site.get(url).text
    edited = table([("maki sulo", "A dog sleeps.", *ROWS[0][2:]), (*ROWS[1][:2], "Elle mange.", "")])
    assert preview_file(project, name="t", data=edited).at_stake == 1
    import_file(project, name="t", data=edited)
    assert others(project) == [{"fr": "Le chien rêve."}, {"de": "Es isst.", "fr": "Elle mange."}]
    correct_utterance(first, other_translations={"fr": ROWS[0][2]})
    assert first.uploaded_as is None and first.translation == "A dog sleeps."
    with pytest.raises(UserError, match="no language tag"):
        correct_utterance(first, other_translations={"": "x"})


def test_the_api_takes_and_gives_them(api, project):
    base = f"/api/v1/projects/{project.pk}"
    posted = {"transcription": "maki sulo", "other_translations": {"fra": "Le chien.", "eng": "The dog."}}
    corpus = api.post(f"{base}/corpora/", {"utterances": [posted]}, format="json").json()
    (row,) = api.get(f"{base}/corpora/{corpus['id']}/utterances/").json()["results"]
    assert (row["translation"], row["other_translations"]) == ("The dog.", {"fr": "Le chien."})
    change = {"other_translations": {"fr": "", "ru": "Собака."}}
    row = api.patch(f"{base}/utterances/{row['id']}/", change, format="json").json()
    assert row["other_translations"] == {"ru": "Собака."}
    file = {"file": SimpleUploadedFile("t.tsv", table()), "languages.translation 3": "tpi"}
    added = api.post(f"{base}/corpora/", file, format="multipart").json()
    assert added["mapping"]["languages"] == {"French": "fr", "translation 3": "tpi"}
    assert api.get(f"{base}/").json()["other_tags"] == ["fr", "ru", "tpi"]
