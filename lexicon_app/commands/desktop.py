"""Icons that start the site in a window of its own, which stays open after an error."""

import argparse
import os
import re
import shlex
import sys
from pathlib import Path

import platformdirs

from lexicon_app.commands import serve
from lexicon_app.commands.cli import add_data_dir, start_django
from lexicon_app.commands.shortcut import write_shortcut
from lexicon_app.web.command_lines import cmd_join

ICONS = {"Fieldlex": [], "Fieldlex with phones": ["--lan"]}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.set_defaults(open=True, lan=False, host=None, port=None)


def run(args: argparse.Namespace) -> None:
    start_django(args.data_dir)
    from django.conf import settings

    # With -P, no script that lies on the desktop is taken for one of Python's modules.
    start = [
        sys.executable,
        "-P",
        "-m",
        "lexicon_app",
        "serve",
        "--open",
        "--data-dir",
        str(settings.DATA_DIR),
    ]
    # Another data folder gets icons of its own.
    suffix = f" ({settings.DATA_DIR.name})" if args.data_dir else ""
    write = {"win32": _for_windows, "darwin": _for_macos}.get(sys.platform, _for_linux)
    try:
        icons = [write(name + suffix, [*start, *options]) for name, options in ICONS.items()]
        print("Next time, start Fieldlex with one of these icons:", *icons, sep="\n  ", end="\n\n")
    except OSError as error:  # such as a desktop that the system's privacy settings protect
        print(f"No icon was made: {error}\n", file=sys.stderr)
    serve.run(args)


def _for_windows(name: str, words: list[str]) -> Path:
    path = platformdirs.user_desktop_path() / f"{name}.lnk"
    write_shortcut(path, os.environ["COMSPEC"], f'/s /c "{cmd_join(words)} || pause"')
    return path


def _for_macos(name: str, words: list[str]) -> Path:
    return _write(platformdirs.user_desktop_path() / f"{name}.command", ["#!/bin/sh", _in_shell(words)])


def _for_linux(name: str, words: list[str]) -> Path:
    """In the menu too, since some desktops show no icons."""
    from django.conf import settings

    script = re.sub(r'["`$\\]', r"\\\g<0>", _in_shell(words)).replace("%", "%%")
    keys = {
        "Type": "Application",
        "Name": name,
        "Exec": f'/bin/sh -c "{script}"',
        "Icon": str(settings.ASSETS / "static" / "icon.svg"),
        "Terminal": "true",
    }
    lines = ["[Desktop Entry]", *(f"{key}={value}".replace("\\", "\\\\") for key, value in keys.items())]
    file, desktop = f"{name.replace(' ', '-')}.desktop", platformdirs.user_desktop_path()
    in_menu = _write(platformdirs.user_data_path() / "applications" / file, lines)
    return _write(desktop / file, lines) if desktop.is_dir() else in_menu


def _in_shell(words: list[str]) -> str:
    return f"{shlex.join(words)} || {{ echo Press Enter to close this window.; read -r line; }}"


def _write(path: Path, lines: list[str]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    path.chmod(0o755)
    return path
