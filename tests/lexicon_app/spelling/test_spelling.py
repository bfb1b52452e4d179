import re

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.consent.withdrawing import withdraw_text
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.models import Run
from lexicon_app.runs import lifecycle
from lexicon_app.spelling.pairs import import_pairs, learn_spelling, pair_sources
from lexicon_app.texts.imports import import_file
from lexicon_app.texts.inventory import change_inventory
from tests.grouped import add_texts, run_with
from tests.sample import sample_pairs, sample_rows


def test_predictions_are_marked_and_typed_spellings_are_never_overwritten(api, project, corpus, finish):
    url = f"/api/v1/projects/{project.pk}/"
    predicted, typed, listed, unknown = (
        add_pair(project, user=None, form=form, gloss="x") for form in ("ɲaɲi", "t͡ʃut͡ʃi", "api", "ʘa")
    )
    api.put(f"{url}spelling/", {"entry": typed.uuid, "spelling": "tjoetji"})
    started = api.post(
        f"{url}spelling/", {"file": SimpleUploadedFile("pairs.tsv", sample_pairs() + b"api\tafi\n")}
    ).json()
    assert finish(Run.objects.get(pk=started["id"])).status == "done"
    finish(lifecycle.start_run(project))
    finish(project.runs.get(kind="spelling", status="queued"))

    def spelling(entry):
        shown = api.get(f"{url}entries/{entry.uuid}/").json()
        return shown["spelling"], shown["spelling_predicted"]

    assert [*map(spelling, (predicted, typed, listed, unknown))] == [
        ("nyanyi", True),
        ("tjoetji", False),
        ("afi", False),
        (None, None),
    ]
    assert project.entries.listed().with_spelling().first().spelling
    assert ("ŋ", "ng") in {(row["phonemes"], row["letters"]) for row in api.get(f"{url}spelling/").json()}


def test_unusable_pairs_get_a_message(site, project, finish):
    pairs = SimpleUploadedFile(
        "pairs.tsv",
        b"phonemes\tspelling\nab\tthis is a long translation and no spelling at all\n"
        + b"abcdefghijklmnopqrstuvwxyz\ta\n",
    )
    url = f"/projects/{project.pk}/lexicon/spelling/"
    site.post(url, {"files": pairs})
    site.post(url, {"waiting": project.waiting_lists.get().pk})
    finish(project.runs.get())
    assert b"too unequal in length" in site.get(url).content


def test_a_new_run_learns_from_typed_spellings(project, corpus, finish):
    for text in {word for row in sample_rows() for word in re.findall("[a-z]+", row[3].lower())}:
        type_spelling(project, text.replace("ny", "ɲ"), text)
    add_pair(project, user=None, form="ɲaɲa", gloss="made up")
    finish(lifecycle.start_run(project))
    finish(project.runs.get(kind="spelling", status="queued"))
    assert project.spellings.values_list("text", "predicted").get(form="ɲaɲa") == ("nyanya", True)


def test_a_handful_of_typed_spellings_respells_no_other_word(site, project, finish):
    for form in ("toni", "keluer", "gerket", "leng", "kon"):
        add_pair(project, user=None, form=form, gloss="x")
    typed = {"toni": "tony", "keluer": "qelouwer", "gerket": "gerqet"}
    for form, text in typed.items():
        type_spelling(project, form, text)
    finish(learn_spelling(project))
    assert dict(project.spellings.values_list("form", "text")) == typed
    assert "at least 20 different words" in site.get(f"/projects/{project.pk}/lexicon/spelling/").text


def test_a_run_on_graphemes_is_not_spelt_again(project, finish):
    rows = [["transcription", "translation", "spelling"], *(row[1:] for row in sample_rows()[:150])]
    import_file(project, name="text.tsv", data="".join("\t".join(row) + "\n" for row in rows).encode())
    add_pair(project, user=None, form="ɲaɲa", gloss="made up")
    assert finish(lifecycle.start_run(project, options={"graphemes": True})).entry_count > 50
    finish(project.runs.get(kind="spelling", status="queued"))
    assert list(project.spellings.filter(predicted=True).values_list("form", flat=True)) == ["ɲaɲa"]


def test_a_word_that_is_added_later_is_spelt_too(project, corpus, finish):
    import_pairs(project, "pairs.tsv", sample_pairs())
    finish(learn_spelling(project))
    add_pair(project, user=None, form="ɲaɲa", gloss="made up")
    finish(project.runs.get(status="queued"))
    assert project.spellings.values_list("text", "predicted").get(form="ɲaɲa") == ("nyanya", True)
    add_pair(project, user=None, form="ɲaɲa", gloss="another")
    assert not project.runs.filter(status="queued").exists()


def test_forms_that_a_merge_reads_alike_keep_their_own_spellings(project, corpus, finish):
    for form in ("jie", "yie"):
        add_pair(project, user=None, form=form, gloss="x")
    import_pairs(project, "pairs.tsv", b"phonemes\tspelling\njie\tdjie\nyie\tyie\n")
    change_inventory(project, merges={"y": "j"})
    finish(learn_spelling(project))
    assert dict(project.spellings.values_list("form", "text")) == {"jie": "djie", "yie": "yie"}


def test_a_phrase_keeps_its_spaces_and_an_affix_its_hyphen(project, corpus, finish):
    for form in ("ɲaɲi baɲak", "-ɲa"):
        add_pair(project, user=None, form=form, gloss="x")
    import_pairs(project, "pairs.tsv", sample_pairs())
    finish(learn_spelling(project))
    assert set(project.spellings.values_list("text", flat=True)) == {"nyanyi banyak", "-nya"}


def test_a_spelling_is_not_vouched_for_other_tones_while_tone_is_ignored(project, finish):
    change_inventory(project, ignore_tone=True)
    for form in ("ndáí", "ndaí", "ndai", "maa", "póo"):
        add_pair(project, user=None, form=form, gloss="x")
    import_pairs(project, "pairs.tsv", "source\ttarget\nndáí\tndáy\nmáa\tmá\nmaá\tmǎ\npoo\tpho\n".encode())
    finish(learn_spelling(project))
    given = project.spellings.filter(predicted=False).values_list("form", "text")
    assert dict(given) == {"ndáí": "ndáy", "ndai": "ndáy", "póo": "pho"}


def test_a_withdrawn_words_spelling_teaches_nothing_until_it_is_back(project):
    add_texts(project)
    run_with(project)
    type_spelling(project, "zandu", "xandoe")
    type_spelling(project, "su", "soe")
    for withdrawn, taught in [(True, ["su"]), (False, ["zandu", "su"])]:
        withdraw_text(project, project.corpora.get(name="story"), withdrawn=withdrawn)
        assert [form for form, _ in pair_sources(project)["Typed in the lexicon"]] == taught
