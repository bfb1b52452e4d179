from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0010_word_analyses"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="edition",
            field=models.JSONField(default=dict),
        ),
    ]
