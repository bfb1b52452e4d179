"""Sentences that are too long for a model, which a run leaves out."""

from induction.corpus import Sentence

LARGEST = 25_000_000  # a sentence's phonemes times its translation's words


def is_too_long(sentence: Sentence) -> bool:
    return len(sentence.phonemes) * len(sentence.translation) > LARGEST


def too_long_notice(label: str, sentence: Sentence) -> str:
    return (
        f"Sentence {label} has {len(sentence.phonemes):,} phonemes and {len(sentence.translation):,} words "
        "of translation, which is too much to align, so runs leave it out. Divide it into shorter ones."
    )
