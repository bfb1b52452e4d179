"""A Toolbox dictionary in the Multi-Dictionary Formatter's markers."""

from collections.abc import Iterator

from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Dictionary, Headword
from lexicon_app.formats.writers.output import alphabetical


def write(dictionary: Dictionary) -> bytes:
    # MDF's markers end in e for English, and in n for the national language.
    language = "e" if from_tag(dictionary.languages.translation_tag) == "en" else "n"
    records = ["\\_sh v3.0  400  MDF 4.0\r\n"]
    for headword in sorted(dictionary.headwords, key=lambda word: (alphabetical(word.form), word.homonym)):
        records.append(
            "".join(
                f"\\{marker} {clean(value)}".rstrip() + "\r\n"
                for marker, value in _fields(headword, language)
                if value
            )
        )
    return "\r\n".join(records).encode("utf-8")


def _fields(headword: Headword, language: str) -> Iterator[tuple[str, str]]:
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
        # In \ge an underscore is a space and a semicolon ends the gloss; \de takes any text.
        gloss = clean(sense.gloss)
        if "_" in gloss or ";" in gloss:
            yield from ((f"d{language}", gloss), (f"e{language}", sense.definition))
        else:
            yield from (
                (f"g{language}", gloss.replace(" ", "_")),
                (f"d{language}", sense.definition or gloss),
            )
        for example in sense.examples:
            yield "xv", example.transcription
            yield f"x{language}", example.translation
        yield "st", sense.status
