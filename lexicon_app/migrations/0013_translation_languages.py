"""A project that was left at English is tagged with the language that its translations are in."""

from typing import Any

from django.db import migrations


def name_languages(apps: Any, editor: Any) -> None:
    from lexicon_app.formats.recognition import SAMPLE, recognised

    database = editor.connection.alias
    projects = apps.get_model("lexicon_app", "Project").objects.using(database)
    utterances = apps.get_model("lexicon_app", "Utterance").objects.using(database).exclude(translation="")
    for id in list(projects.filter(gloss_tag="en").values_list("id", flat=True)):
        own = utterances.filter(corpus__project=id).order_by("corpus", "id")
        if found := recognised([*own.values_list("translation", flat=True)[:SAMPLE]], "en"):
            projects.filter(pk=id).update(gloss_tag=found)


class Migration(migrations.Migration):
    dependencies = [("lexicon_app", "0012_word_list_entries")]

    operations = [migrations.RunPython(name_languages, migrations.RunPython.noop)]
