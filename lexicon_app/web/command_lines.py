"""Commands for people to paste. An installed `fieldlex` is seldom on the PATH."""

import os
import shlex
import subprocess
import sys

from django.conf import settings


def command_line(name: str, *arguments: object) -> str:
    """It works in any folder, on this site's data. More arguments can be typed after it."""
    words = [sys.executable, "-m", "lexicon_app", name, "--data-dir", settings.DATA_DIR, *arguments]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(list(map(str, words)))
