from django.db import migrations, models

from lexicon_app.storage.indexes import restore_indexes


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0014_attestations_outlast_texts"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_a_pair",
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="entries_tally",
        ),
        migrations.AddField(
            model_name="change",
            name="language",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="entry",
            name="language",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="knownword",
            name="other_meanings",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="project",
            name="other_tags",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="run",
            name="language",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="run",
            name="was_current",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sense",
            name="other_meanings",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="utterance",
            name="other_translations",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="wordanalysis",
            name="language",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("replaced_by", None), ("withdrawn", False)),
                fields=["project", "status", "known", "confidence", "language"],
                name="entries_tally",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("project", "form", "gloss", "language"), name="one_entry_a_pair"
            ),
        ),
        migrations.RunPython(restore_indexes),
    ]
