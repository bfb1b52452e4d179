"""A Toolbox dictionary in the Multi-Dictionary Formatter's markers."""

from collections.abc import Iterator

from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Sense
from lexicon_app.formats.writers.output import alphabetical


def write(dictionary: Dictionary) -> bytes:
    records, endings = ["\\_sh v3.0  400  MDF 4.0\r\n"], marker_endings(dictionary.languages)
    for headword in sorted(dictionary.headwords, key=lambda word: (alphabetical(word.form), word.homonym)):
        records.append(
            "".join(
                f"\\{marker} {clean(value)}".rstrip() + "\r\n"
                for marker, value in _fields(headword, dictionary.languages, endings)
                if value
            )
        )
    return "\r\n".join(records).encode("utf-8")


def marker_endings(languages: Languages) -> dict[str, str]:
    """By tag. MDF has e for English, n for the national language and r for the regional, and no more."""
    tags = [languages.translation_tag, *languages.others.values()]
    english = [tag for tag in tags if from_tag(tag) == "en"][:1]
    known = dict.fromkeys(english, "e") | dict(
        zip([tag for tag in tags if tag not in english], "nr", strict=False)
    )
    return {tag: known.get(tag, f"_{tag}") for tag in tags}


def _fields(headword: Headword, languages: Languages, endings: dict[str, str]) -> Iterator[tuple[str, str]]:
    yield "lx", headword.form
    yield "hm", str(headword.homonym or "")
    if headword.spelling and headword.spelling_predicted:
        yield "nt", f"Predicted spelling: {headword.spelling}"
    else:
        yield "ort", headword.spelling
    yield from (("va", form) for form in headword.other_forms)
    part_of_speech = None if any(sense.part_of_speech for sense in headword.senses) else ""
    for number, sense in enumerate(headword.senses, 1):
        # A part of speech holds for all the senses below it, so an empty one has to end it.
        if sense.part_of_speech != part_of_speech:
            yield "ps", (part_of_speech := sense.part_of_speech) or " "
        yield "sn", str(number) if len(headword.senses) > 1 else ""
        versions = [(endings[tag], version) for tag, version in sense.versions(languages)]
        for ending, version in versions:
            yield from _meaning(version, ending)
        for at, example in enumerate(sense.examples):
            yield "xv", example.transcription
            yield from ((f"x{ending}", version.examples[at].translation) for ending, version in versions)
        yield "st", sense.status


def _meaning(sense: Sense, ending: str) -> list[tuple[str, str]]:
    """In \\ge an underscore is a space and a semicolon ends the gloss; \\de takes any text."""
    gloss = clean(sense.gloss)
    if "_" in gloss or ";" in gloss:
        return [(f"d{ending}", gloss), (f"e{ending}", sense.definition)]
    return [(f"g{ending}", gloss.replace(" ", "_")), (f"d{ending}", sense.definition or gloss)]
