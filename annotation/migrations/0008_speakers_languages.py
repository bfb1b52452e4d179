from django.db import migrations, models

from lexicon_app.storage.indexes import restore_indexes


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0007_spoken_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="judgment",
            name="shown_gloss",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="judgment",
            name="shown_language",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="speaker",
            name="translation_language",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.RunPython(restore_indexes),
    ]
