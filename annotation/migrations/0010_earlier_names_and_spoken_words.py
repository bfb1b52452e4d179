import django.db.models.deletion
from django.db import migrations, models

from lexicon_app.storage.indexes import restore_indexes


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0009_earlier_uuids"),
        ("lexicon_app", "0018_earlier_voices"),
    ]

    operations = [
        migrations.AddField(
            model_name="speaker",
            name="earlier_names",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="spokenword",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="spoken", to="lexicon_app.entry"
            ),
        ),
        migrations.RunPython(restore_indexes),
    ]
