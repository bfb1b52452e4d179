from typing import Any

from django.db import migrations, models


def mark_members(apps: Any, editor: Any) -> None:
    speakers = apps.get_model("annotation", "Speaker").objects.all()
    # With no accounts at all, this is a project's archive, which did not say who had one. Anyone may have.
    if apps.get_model("auth", "User").objects.exists():
        speakers = speakers.exclude(user=None)
    speakers.update(had_account=True)


def shut_out_removed_members(apps: Any, editor: Any) -> None:
    memberships = apps.get_model("lexicon_app", "Membership").objects.filter(
        user=models.OuterRef("user"), project=models.OuterRef("project")
    )
    speakers = apps.get_model("annotation", "Speaker").objects.exclude(user=None)
    speakers.filter(~models.Exists(memberships)).update(code_digest=None)


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0003_erased_speakers"),
    ]

    operations = [
        migrations.AddField(
            model_name="speaker",
            name="had_account",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_members),
        migrations.RunPython(shut_out_removed_members),
    ]
