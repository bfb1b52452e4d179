from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0017_undoing_examples"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="earlier_voices",
            field=models.JSONField(default=list),
        ),
    ]
