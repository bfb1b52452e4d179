import argparse
import glob
from collections.abc import Iterator
from pathlib import Path

from django.core.files import File

from lexicon_app.commands.cli import add_data_dir, start_django
from lexicon_app.commands.read import add_glosses_argument, add_mapping_arguments, mapping_of, read_bytes
from lexicon_app.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_mapping_arguments(parser)
    add_glosses_argument(parser)
    parser.add_argument("--project", required=True, metavar="NAME", help="its name or number")
    parser.add_argument("--known", action="store_true", help="the file is a word list")
    parser.add_argument(
        "--replace",
        action=argparse.BooleanOptionalAction,
        help="update the earlier version even if that removes sentences or words, or add this separately",
    )
    parser.add_argument(
        "--language",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "TAG"),
        help="the language of a further translation's tier, marker or column; an empty tag leaves it out",
    )
    parser.add_argument("--recordings", type=Path, nargs="+", default=[], metavar="FILE")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> None:
    start_django(args.data_dir)
    from lexicon_app.archives import upgrade
    from lexicon_app.projects import lifecycle
    from lexicon_app.texts import imports, long_sentences, recordings, word_lists
    from lexicon_app.texts.list_plans import Decision

    sounds = [path for pattern in args.recordings for path in _matches(pattern)]
    if missing := [path for path in sounds if not path.is_file()]:
        raise UserError(f"There is no recording {missing[0]}.")
    upgrade.migrate()
    project, name, data = lifecycle.project_named(args.project), args.file.name, read_bytes(args.file)
    mapping = mapping_of(args)._replace(languages=dict(args.language) or None)
    if args.known:
        added, plan, skipped = word_lists.add_word_list(project, name, data, mapping, Decision(args.replace))
        update = f" ({plan.changes})" if plan.updates else ""
        print(f"{added.name}: {added.size:,} known words{update}", *added.notes, sep="\n")
        for place, why in skipped:
            print(f"Skipped, {place}: {why}")
    else:
        translations = (args.translations.name, read_bytes(args.translations)) if args.translations else None
        for corpus, changes, _ in imports.import_files(
            project, name=name, data=data, mapping=mapping, translations=translations, replace=args.replace
        ):
            print(
                f"{corpus.name}: {changes}",
                "Read: " + ", ".join(f"{role} “{tier}”" for role, tier in corpus.taken),
                *(f"Skipped, {place}: {why}" for place, why in corpus.skipped),
                *(f"Check: {doubt}" for doubt in corpus.doubts),
                *long_sentences.notices_for(corpus),
                sep="\n",
            )
    stored, refused = recordings.store_recordings(project, _opened(sounds))
    for recording in stored:
        print(f"{recording.name}: added")
    if refused:
        raise UserError("\n".join(map(str, refused)))


def _matches(pattern: Path) -> list[Path]:
    """Windows' shells leave `*.wav` to the program. Brackets there are only part of a name."""
    found = [] if pattern.exists() else glob.glob(str(pattern).replace("[", "[[]"))  # noqa: PTH207
    return sorted(map(Path, found)) or [pattern]


def _opened(paths: list[Path]) -> Iterator[File]:
    for path in paths:
        with path.open("rb") as file:
            yield File(file, path.name)
