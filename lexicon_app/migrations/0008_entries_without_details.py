from django.db import migrations

from lexicon_app.storage.indexes import restore_indexes


class Migration(migrations.Migration):
    dependencies = [("lexicon_app", "0007_lexemes"), ("annotation", "0006_inbox_and_picked_sessions")]
    operations = [
        migrations.RemoveField("entry", "homonym"),
        migrations.RemoveField("entry", "part_of_speech"),
        migrations.RemoveField("entry", "settled"),
        migrations.RunPython(restore_indexes),
    ]
