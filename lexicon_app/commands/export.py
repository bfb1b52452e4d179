import argparse
import shutil
from pathlib import Path

from lexicon_app.commands.cli import add_data_dir, start_django
from lexicon_app.formats.writers.output import as_file
from lexicon_app.formats.writers.registry import EXPORTS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("format", choices=EXPORTS)
    parser.add_argument("file", type=Path)
    parser.add_argument("--project", required=True, metavar="NAME", help="its name or number")
    parser.add_argument("--status", help="all, kept, unjudged, confirmed, rejected, disputed or ambiguous")
    parser.add_argument("--kind", help="all, new, unlisted, known, names, loans or native")
    parser.add_argument("--min-confidence", metavar="P", help="from 0 to 1")
    parser.add_argument("--language", metavar="TAG", help="of the html or phone dictionary, such as fr")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> None:
    start_django(args.data_dir)
    from lexicon_app.archives import upgrade
    from lexicon_app.exports.content import export
    from lexicon_app.exports.forms import ExportForm
    from lexicon_app.projects import lifecycle
    from lexicon_app.web.requests import cleaned

    upgrade.migrate()
    project = lifecycle.project_named(args.project)
    filters = cleaned(ExportForm(project, vars(args) | {"language": ""}))
    written = export(project, args.format, **filters | {"language": args.language or ""})
    with as_file(written) as content, args.file.open("wb") as file:
        shutil.copyfileobj(content, file)
