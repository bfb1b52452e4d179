import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0004_upload_choices"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="recording",
            options={"ordering": ["key", "id"]},
        ),
        migrations.RemoveConstraint(
            model_name="recording",
            name="one_recording_a_name",
        ),
        migrations.AddField(
            model_name="recording",
            name="corpus",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="recordings",
                to="lexicon_app.corpus",
            ),
        ),
        migrations.AddField(
            model_name="recording",
            name="set_aside",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="recording",
            index=models.Index(fields=["project", "key"], name="recordings_by_name"),
        ),
        migrations.AddConstraint(
            model_name="recording",
            constraint=models.UniqueConstraint(
                fields=("corpus", "key"), name="one_recording_a_name_in_a_text"
            ),
        ),
    ]
