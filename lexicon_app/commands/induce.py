import argparse
import sys
from pathlib import Path

from induction.lexemes import find_lexemes
from induction.pipeline import check_options, induce
from induction.registry import DEFAULT_MODEL, MODELS
from lexicon_app.commands.arguments import add_model_arguments, option_values, progress_bar
from lexicon_app.commands.as_typed import as_typed
from lexicon_app.commands.corpus_file import (
    CorpusFile,
    add_corpus_arguments,
    representation,
    write_lexemes,
    write_outcome,
)
from lexicon_app.commands.file_glosses import take_glosses
from lexicon_app.commands.read import add_glosses_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    parser.add_argument("--model", choices=MODELS, default=DEFAULT_MODEL)
    add_model_arguments(parser)
    parser.add_argument(
        "--segmented", type=Path, metavar="FILE", help="id and words for some of the sentences"
    )
    parser.add_argument(
        "--known",
        type=Path,
        metavar="FILE",
        help="a word list: form and gloss, LIFT or MDF. Unconfirmed senses are skipped",
    )
    parser.add_argument("--rejected", type=Path, metavar="FILE", help="form and gloss pairs that are wrong")
    add_corpus_arguments(parser)
    add_glosses_argument(parser, default="")


def run(args: argparse.Namespace) -> None:
    options = check_options(args.model, representation(args) | option_values(args))
    corpus = CorpusFile(args, args.segmented)
    hand_cuts = corpus.cut_by_hand()
    pairs, lexemes = take_glosses(corpus, hand_cuts)
    known, rejected = [*pairs, *corpus.pairs(args.known)], corpus.pairs(args.rejected, doubted_too=True)
    args.out.mkdir(parents=True, exist_ok=True)
    with progress_bar(args) as control:
        outcome = induce(
            list(corpus.sentences.values()),
            model=args.model,
            options=options,
            control=control,
            known=known,
            rejected=rejected,
            language=corpus.language,
            spellings=[corpus.records[id].spelling for id in corpus.sentences],
        )
        translations = corpus.translations(corpus.sentences)
        grouping = find_lexemes(
            outcome,
            translations,
            language=corpus.language,
            known=[*lexemes, *corpus.lexemes(args.known)],
            rejected=rejected,
        )
    if options["graphemes"]:
        write_outcome(
            args.out, outcome, translations, dict(zip(corpus.sentences, outcome.words, strict=True))
        )
    else:
        write_outcome(args.out, outcome, translations, *as_typed(outcome, corpus, hand_cuts))
    write_lexemes(args.out, grouping)
    print(
        f"{len(grouping.lexemes):,} lexemes in {args.out / 'lexemes.tsv'}, and "
        f"{len(outcome.lexicon):,} entries in {args.out / 'lexicon.tsv'}. {outcome.warning}",
        file=sys.stderr,
    )
