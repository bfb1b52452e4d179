"""LIFT lexicons, as FLEx, WeSay and The Combine write them."""

from collections import Counter

from lexicon_app.formats.documents import ListedWord
from lexicon_app.formats.markup import Element, text_of
from lexicon_app.formats.source import Source, clean


def read_words(source: Source) -> list[ListedWord]:
    entries = [entry for entry in source.root.iterchildren("entry") if not entry.get("dateDeleted")]
    languages = Counter(gloss.get("lang", "") for gloss in source.root.iter("gloss"))
    language = max(languages, key=languages.__getitem__, default="")
    senses = [
        [pair for sense in entry.iter("sense", "subsense") for pair in _senses(sense, language)]
        for entry in entries
    ]
    by_id = {entry.get("id"): found for entry, found in zip(entries, senses, strict=True)}
    words: list[ListedWord] = []
    for entry, own in zip(entries, senses, strict=True):
        # FLEx keeps a variant as an entry with no senses that points to its main entry.
        main = entry.find("relation/trait[@name='variant-type']/..")
        meanings = own or (by_id.get(main.get("ref", "")) if main is not None else None) or [("", "")]
        forms = _forms(entry)
        source.check_size(len(words) + len(forms) * len(meanings), 1)
        words += [ListedWord(form, *meaning, spelling) for form, spelling in forms for meaning in meanings]
    return words


def _forms(entry: Element) -> list[tuple[str, str]]:
    """The headword, its variants and its pronunciations, each with its spelling if that is given apart."""
    heads = [_form(head) for tag in ("lexical-unit", "citation") for head in entry.iterchildren(tag)]
    head = next((pair for pair in heads if pair[0]), ("", ""))
    spoken = [
        (_form(element)[0].strip("/[]"), head[1] or head[0])
        for element in entry.iterchildren("pronunciation")
    ]
    variants = [_form(element) for element in entry.iterchildren("variant")]
    return [head, *heads[1:], *variants, *(pair for pair in spoken if pair[0] != head[0])]


def _form(element: Element) -> tuple[str, str]:
    systems = [
        (form.get("lang", ""), text)
        for form in element.iterchildren("form")
        if (text := text_of(form.find("text"))) and "audio" not in form.get("lang", "")
    ]
    texts = [text for _, text in sorted(systems, key=lambda system: "fonipa" not in system[0])]
    first, second, *_ = *texts, "", ""
    return first, second


def _senses(sense: Element, language: str) -> list[tuple[str, str]]:
    """Glosses in the file's main gloss language, or else the first gloss or definition that there is."""
    info = sense.find("grammatical-info")
    part_of_speech = "" if info is None else clean(info.get("value", ""))
    found = [
        (element.tag == "gloss" and element.get("lang") == language, text)
        for element in [*sense.iterchildren("gloss"), *sense.iterfind("definition/form")]
        if (text := text_of(element.find("text")))
    ]
    glosses = [text for main, text in found if main] or [text for _, text in found[:1]]
    return [(gloss, part_of_speech) for gloss in glosses or [""] if gloss or part_of_speech]
