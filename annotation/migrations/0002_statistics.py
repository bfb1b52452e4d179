from typing import Any

from django.db import migrations

from lexicon_app.storage.query_statistics import describe_large_tables


def add(apps: Any, editor: Any) -> None:
    describe_large_tables(editor.connection, ["annotation_card", "annotation_judgment"])


class Migration(migrations.Migration):
    dependencies = [("annotation", "0001_initial")]
    operations = [migrations.RunPython(add)]
