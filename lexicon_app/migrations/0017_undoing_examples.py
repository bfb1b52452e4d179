import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0016_follow_ups"),
    ]

    operations = [
        migrations.AddField(
            model_name="alteration",
            name="utterance",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="lexicon_app.utterance",
            ),
        ),
    ]
