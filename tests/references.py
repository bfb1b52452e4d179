"""A planted corpus as the files that a researcher brings."""

from itertools import pairwise

from tests.induction.planted import plant

PLANTED = plant(sentences=80)
QUICK = {"sweeps": 4, "chains": 1}
WORDS = [
    " ".join("".join(sentence.phonemes[start:end]) for start, end in pairwise([*cuts, None]))
    for sentence, cuts in zip(PLANTED.sentences, PLANTED.word_starts, strict=True)
]


def table(*rows):
    return "".join("\t".join(row) + "\n" for row in rows).encode()


FILES = {
    "corpus": table(
        ("id", "transcription", "translation"),
        *(
            (f"s{n}", " ".join(item.phonemes), " ".join(item.translation))
            for n, item in enumerate(PLANTED.sentences)
        ),
    ),
    "words": table(("id", "words"), *((f"s{n}", words) for n, words in enumerate(WORDS))),
    "links": table(
        ("id", "links"),
        *(
            (
                f"s{n}",
                " ".join(f"{word}-{place}" for number, word, place in sorted(PLANTED.links) if number == n),
            )
            for n in range(len(WORDS))
        ),
    ),
    "dictionary": table(("form", "gloss"), *PLANTED.lexicon.items()),
}
