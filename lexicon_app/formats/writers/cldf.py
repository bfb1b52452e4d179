"""A CLDF Dictionary dataset, zipped."""

import csv
import io
import tempfile
from pathlib import Path

import pycldf

from lexicon_app.formats.source import clean
from lexicon_app.formats.spreadsheet import guard
from lexicon_app.formats.writers.content import Dictionary, Example
from lexicon_app.formats.writers.output import archive

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_LANGUAGE, _TRANSLATION = "vernacular", "translation"

Row = dict[str, object]


def write(dictionary: Dictionary) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        dataset = pycldf.Dictionary.in_dir(folder)
        dataset.properties["dc:title"] = clean(dictionary.title)
        dataset.tablegroup.dialect.trim = "start"
        dataset.add_component("LanguageTable", "Language_Tag")
        dataset.add_component("ExampleTable")
        dataset.add_columns(
            "EntryTable",
            {"name": "Segments", "propertyUrl": f"{_TERMS}segments", "separator": " "},
            {"name": "Homonym", "datatype": "integer"},
            "Spelling",
            "Predicted_Spelling",
            "Stem",
            "Other_Forms",
            "Kind",
        )
        dataset.add_columns(
            "SenseTable",
            {"name": "Example_IDs", "propertyUrl": f"{_TERMS}exampleReference", "separator": " "},
            "Part_Of_Speech",
            "Definition",
            "Status",
            {"name": "Confidence", "datatype": "float"},
            {"name": "Rank", "datatype": "integer"},
            {"name": "Frequency", "datatype": "float"},
            *(
                {"name": f"{column}_{tag}", "lang": tag}
                for tag in dictionary.languages.others
                for column in ("Description", "Definition")
            ),
        )
        senses, examples = _senses(dictionary)
        dataset.write(
            LanguageTable=_languages(dictionary),
            EntryTable=_entries(dictionary),
            SenseTable=senses,
            ExampleTable=examples,
        )
        return archive({path.name: _guarded(path) for path in sorted(Path(folder).iterdir())})


def _guarded(path: Path) -> bytes:
    """A space keeps a spreadsheet from running a cell. The metadata's `trim` has readers take it off."""
    if path.suffix != ".csv":
        return path.read_bytes()
    text = io.StringIO()
    with path.open(encoding="utf-8", newline="") as table:
        rows = ([cell if guard(cell) == cell else f" {cell}" for cell in row] for row in csv.reader(table))
        csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _languages(dictionary: Dictionary) -> list[Row]:
    tag, name, translation_tag, translation_name = map(clean, dictionary.languages[:4])
    rows = [(_LANGUAGE, name, tag), (_TRANSLATION, translation_name, translation_tag)]
    rows += [(f"{_TRANSLATION}-{other}", "", other) for other in dictionary.languages.others]
    return [{"ID": id, "Name": called or own, "Language_Tag": own} for id, called, own in rows]


def _entries(dictionary: Dictionary) -> list[Row]:
    return [
        {
            "ID": str(headword.id),
            "Language_ID": _LANGUAGE,
            "Headword": clean(headword.form),
            "Part_Of_Speech": clean(
                "; ".join(dict.fromkeys(filter(None, (sense.part_of_speech for sense in headword.senses))))
            ),
            "Stem": clean(headword.stem),
            "Other_Forms": clean(", ".join(headword.other_forms)),
            "Kind": headword.kind,
            "Segments": list(map(clean, headword.phonemes)),
            "Homonym": headword.homonym or None,
            "Predicted_Spelling" if headword.spelling_predicted else "Spelling": clean(headword.spelling),
        }
        for headword in dictionary.headwords
    ]


def _senses(dictionary: Dictionary) -> tuple[list[Row], list[Row]]:
    """The senses that have a gloss, since CLDF requires one, and their examples, once in each language."""
    ids: dict[tuple[str, str, str], str] = {}
    senses: list[Row] = [
        {
            "ID": str(sense.id),
            "Entry_ID": str(headword.id),
            "Description": clean(sense.gloss),
            "Example_IDs": [
                ids.setdefault(key, f"example-{len(ids) + 1}")
                for each in sense.examples
                for key in _translations(each)
            ],
            "Part_Of_Speech": clean(sense.part_of_speech),
            "Definition": clean(sense.definition),
            "Status": sense.status,
            "Confidence": sense.confidence,
            "Rank": sense.rank,
            "Frequency": sense.frequency,
            **{
                f"{column}_{tag}": clean(meaning.get(part, ""))
                for tag, meaning in sense.other_meanings.items()
                for column, part in (("Description", "gloss"), ("Definition", "definition"))
            },
        }
        for headword in dictionary.headwords
        for sense in headword.senses
        if sense.gloss
    ]
    examples: list[Row] = [
        {
            "ID": example_id,
            "Language_ID": _LANGUAGE,
            "Meta_Language_ID": language,
            "Primary_Text": clean(transcription),
            "Translated_Text": clean(translation),
        }
        for (transcription, translation, language), example_id in ids.items()
    ]
    return senses, examples


def _translations(example: Example) -> list[tuple[str, str, str]]:
    others = [(text, f"{_TRANSLATION}-{tag}") for tag, text in example.other_translations.items()]
    return [(example.transcription, *each) for each in [(example.translation, _TRANSLATION), *others]]
