from django.urls import reverse

from annotation.consent.withdrawing import withdraw_judge
from annotation.speakers.spoken_words import files_by_form
from lexicon_app.lexicon.deciding import decide_senses
from tests.grouped import add_texts, run_with
from tests.planted import sound


def test_the_list_goes_through_the_confirmed_words_that_lack_a_recording(site, project, owner, speakers):
    add_texts(project)
    run_with(project)
    address = reverse("speaker_recording", args=[project.pk, speakers[0].pk])
    assert "No word is confirmed" in site.get(address).text
    decide_senses(
        project, project.senses.filter(gloss__in=["eat", "fish", "milk"]), user=owner, decision="correct"
    )

    def asked(response):
        return response.context["article"].lexeme.form

    def record(form, **options):
        return site.post(address, {"word": form, "audio": sound(**options)}, follow=True)

    assert asked(site.get(address)) == "makan"
    assert asked(record("makan")) == asked(site.get(address)) == "ikan"
    assert asked(site.get(address, {"after": "ikan"})) == "su"
    assert "those that were skipped" in record("su").text
    first = files_by_form(project)["makan"]
    assert asked(site.get(address, {"word": "makan"})) == "makan"
    assert asked(record("makan", pitch=220)) == "ikan" and files_by_form(project)["makan"] != first
    assert "Every confirmed word is recorded" in record("ikan").text
    assert speakers[0].spoken_words.count() == 3
    withdraw_judge(project, speakers[0], withdrawn=True)
    assert record("ikan").status_code == 404
