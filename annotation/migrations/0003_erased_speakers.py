from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0002_statistics"),
    ]

    operations = [
        migrations.AddField(
            model_name="speaker",
            name="erased",
            field=models.BooleanField(default=False),
        ),
    ]
