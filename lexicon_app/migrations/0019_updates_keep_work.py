import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0018_earlier_voices"),
    ]

    operations = [
        migrations.AddField(
            model_name="utterance",
            name="superseded",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="withdrawnvoice",
            name="erased",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="recording",
            name="came_with",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="lexicon_app.upload",
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="former",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="corpus",
            name="dropped",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="recording",
            name="voices",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="recording",
            name="withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.RemoveConstraint(
            model_name="recording",
            name="one_recording_a_name_in_a_text",
        ),
        migrations.AddConstraint(
            model_name="recording",
            constraint=models.UniqueConstraint(
                condition=models.Q(set_aside=False),
                fields=("corpus", "key"),
                name="one_recording_a_name_in_a_text",
            ),
        ),
    ]
