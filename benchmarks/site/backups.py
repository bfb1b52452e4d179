"""What the site does to the backups that it keeps."""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from django.conf import settings

from annotation.consent.erasing import erase_voice
from benchmarks.site.databases import Database
from benchmarks.site.timing import cpu_ms, report
from lexicon_app.archives import kept_backups
from lexicon_app.archives.consent import erase_from_kept_backups
from lexicon_app.models import Project


def backups(databases: Iterable[Database]) -> None:
    sizes, times = [], defaultdict(list)
    for database in databases:
        sizes.append(database.size)
        times["keep a backup"].append(cpu_ms(partial(kept_backups.keep, "hourly")))
        before = kept_backups.kept()[0].path.read_bytes()
        erase_voice(Project.objects.get(), "voice-1")
        times["erase a voice from that backup"].append(cpu_ms(erase_from_kept_backups))
        assert kept_backups.kept()[0].path.read_bytes() != before
        database.discard()
        for folder in (kept_backups.folder(), settings.DATA_DIR / "consent"):
            shutil.rmtree(folder)
    for label, each in times.items():
        report(sizes, label, each)
