from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0008_speakers_languages"),
    ]

    operations = [
        migrations.AddField(
            model_name="speaker",
            name="earlier_uuids",
            field=models.JSONField(editable=False, null=True),
        ),
    ]
