"""What the commands that run models share."""

import argparse
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from induction.control import Control
from induction.errors import InductionError


def whole_number(lowest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"must be a whole number, {lowest} or more")
        return int(text)

    return read


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole_number(0), default=0, metavar="N")
    parser.add_argument("--threads", type=whole_number(1), default=os.cpu_count() or 1, metavar="N")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")


def option_values(args: argparse.Namespace) -> dict[str, str]:
    if malformed := [text for text in args.option if "=" not in text]:
        raise InductionError(f"Give an option as NAME=VALUE, not “{malformed[0]}”.")
    return dict(text.split("=", 1) for text in args.option)


@contextmanager
def progress_bar(args: argparse.Namespace) -> Iterator[Control]:
    layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}, {remaining} left"
    lock, interrupted = threading.Lock(), threading.Event()
    with tqdm(
        total=1000, bar_format=layout, mininterval=0.1 if sys.stderr.isatty() else 5, miniters=0
    ) as bar:

        def report(stage: str, done: float) -> None:
            if interrupted.is_set():
                raise KeyboardInterrupt
            with lock:
                bar.set_description_str(stage, refresh=stage != bar.desc)
                bar.update(max(int(done * 1000) - bar.n, 0))

        try:
            yield Control(args.seed, args.threads, report)
        finally:
            interrupted.set()  # Ctrl-C reaches only the main thread
        bar.set_description_str("Done", refresh=False)
        bar.update(1000 - bar.n)
