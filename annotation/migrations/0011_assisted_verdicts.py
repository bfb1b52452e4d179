from typing import Any

from django.db import migrations, models

from lexicon_app.storage.indexes import restore_indexes


def mark_assisted(apps: Any, editor: Any) -> None:
    judgments = apps.get_model("annotation", "Judgment").objects.using(editor.connection.alias)
    judgments.exclude(assistant=None).update(assisted=True)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0010_earlier_names_and_spoken_words")]

    operations = [
        migrations.AddField(model_name="judgment", name="assisted", field=models.BooleanField(default=False)),
        migrations.RunPython(restore_indexes),
        migrations.RunPython(mark_assisted),
    ]
