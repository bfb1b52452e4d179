from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "lexicon_app" / "texts" / "sample" / "indonesian.tsv"


def sample_rows():
    """Each sentence's id, transcription, translation and spelling."""
    return [line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines()[1:]]


def sample_pairs():
    """A table of 300 of its sentences in phonemes and in spelling."""
    return "".join(
        ["phonemes\tspelling\n", *(f"{row[1]}\t{row[3]}\n" for row in sample_rows()[:300])]
    ).encode()
