import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from lexicon_app.storage.indexes import restore_indexes


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0009_slips"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="corpus",
            name="title",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="everywhere",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="glossed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="utterance",
            name="heading",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="utterance",
            name="own_label",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="WordAnalysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("start", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("uploaded", models.BooleanField(default=False)),
                ("gloss", models.TextField(blank=True)),
                ("part_of_speech", models.TextField(blank=True)),
                ("morphemes", models.JSONField(default=list)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="analyses",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "utterance",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analyses",
                        to="lexicon_app.utterance",
                    ),
                ),
            ],
        ),
        migrations.RunPython(restore_indexes),
    ]
