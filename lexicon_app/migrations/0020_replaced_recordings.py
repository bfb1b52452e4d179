from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0019_superseded_wordings"),
    ]

    operations = [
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
