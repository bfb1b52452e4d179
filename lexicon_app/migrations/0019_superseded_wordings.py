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
    ]
