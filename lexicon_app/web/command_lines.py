"""Commands for people to paste. An installed `fieldlex` is seldom on the PATH."""

import os
import re
import shlex
import sys

from django.conf import settings


def command_line(name: str, *arguments: object) -> str:
    """It works in any folder, on this site's data. More arguments can be typed after it."""
    words = [sys.executable, "-m", "lexicon_app", name, "--data-dir", settings.DATA_DIR, *arguments]
    join = cmd_join if os.name == "nt" else shlex.join
    return join(list(map(str, words)))


def cmd_join(words: list[str]) -> str:
    """For Windows' Command Prompt. `subprocess.list2cmdline` would leave the `&` of a folder bare."""
    return " ".join(
        word if re.fullmatch(r"[\w:\\.-]+", word) else '"' + re.sub(r"\\$", r"\\\\", word) + '"'
        for word in words
    )
