"""The `fieldlex` command.

A command is a module of `lexicon_app.commands` with `add_arguments(parser)` and `run(args)`. Those that
work on files start without Django. Any other name goes to Django's own commands.
"""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from lexicon_app.errors import REFUSALS

COMMANDS = {
    "desktop": "Put Fieldlex's icons on the desktop, and start it as they do.",
    "serve": "Start the site and its worker.",
    "induce": "Find a file's words and their meanings, with no site or database.",
    "compare": "Run several models on a file, and score them against references.",
    "tune": "Search a model's options on a segmented sample.",
    "read": "Print a file's utterances as TSV.",
    "add": "Add texts, word lists or recordings to one of the site's projects.",
    "export": "Write a project's lexicon or texts to a file.",
    "transliterate": "Learn a spelling from pairs and apply it to words.",
    "backup": "Save everything to one file, even while the site is running.",
    "restore": "Put a backup in place of the site's data.",
    "password": "Print a link that sets a new password for an account.",
    "worker": "Start a worker for a site that runs as a server.",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "lexicon_app.settings"
    # The kernels bring their own threads; an idle BLAS pool only costs start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    name = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if name in ("-h", "--help"):
        lines = [f"  {command:15}{summary}" for command, summary in COMMANDS.items()]
        print(
            "usage: fieldlex COMMAND [--help]\n",
            *lines,
            "\n`fieldlex help` lists Django's commands.",
            sep="\n",
        )
    elif name in COMMANDS:
        _run(name)
    else:
        _run_django_command(name)


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, help="the folder with the database and uploads")


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a port. Give a number up to 65535, such as 8001.")
    return int(text)


def cause(error: OSError) -> str:
    """Windows says only that access is denied when Excel, say, has the file open."""
    held = os.name == "nt" and isinstance(error, PermissionError)
    return f"{error.strerror or error}" + (
        "\nIf it is open in another program, close it there." if held else ""
    )


def start_django(data_dir: Path | None) -> None:
    """Site modules can be imported only after this."""
    import django

    if data_dir:
        os.environ["FIELDLEX_DATA_DIR"] = str(data_dir.resolve())
    django.setup()


def _run_django_command(name: str) -> None:
    from django.core.management import execute_from_command_line, get_commands

    start_django(None)
    if name not in ("help", *get_commands()):
        sys.exit(f"There is no command “{name}”. The commands are: {', '.join(COMMANDS)}.")
    execute_from_command_line(["fieldlex", *sys.argv[1:]])


def _run(name: str) -> None:
    command = import_module(f"lexicon_app.commands.{name}")
    parser = argparse.ArgumentParser(prog=f"fieldlex {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe would otherwise refuse IPA.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        command.run(parser.parse_args(sys.argv[2:]))
    except REFUSALS as error:
        sys.exit(str(error))
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        # Of a file that is being replaced, the second name is the one that people know.
        sys.exit(f"{error.filename2 or error.filename or 'fieldlex'}: {cause(error)}")
    except KeyboardInterrupt:
        sys.exit(130)
