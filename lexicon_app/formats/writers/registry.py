"""Every export. A new one is a module of this package and a line here."""

from collections.abc import Mapping
from importlib import import_module
from typing import Literal, NamedTuple

from lexicon_app.formats.writers.content import Dictionary, Texts, Written

TEXT = "text/plain; charset=utf-8"
ZIP = "application/zip"
USUAL_FILTERS = {"status": "kept"}

Purpose = Literal["flex", "elan", "community", "other", "speech"]


class Export(NamedTuple):
    title: str
    description: str
    extension: str  # without its dot
    media_type: str
    takes: Literal["dictionary", "texts"]
    function: str  # as module.function, imported only when it is used
    filters: Mapping[str, str] = USUAL_FILTERS  # where the linguist chooses none
    filters_hint: str = ""  # explains them, should they leave nothing
    every_word: bool = False  # unless filtered, it lists the texts' words with or without a meaning
    uncut: bool = False  # it takes sentences with no words yet, which would pass for words in others
    purpose: Purpose = "other"  # its heading on the export page
    sound: bool = False  # it carries the words that were said aloud

    def write(self, content: Dictionary | Texts) -> Written:
        module, function = self.function.split(".")
        return getattr(import_module(f"lexicon_app.formats.writers.{module}"), function)(content)


_LIFT = Export(
    "LIFT",
    "For FLEx, WeSay or The Combine. Add FLEx's own LIFT as a word list first, and this adds to its entries.",
    "lift",
    "application/xml",
    "dictionary",
    "lift.write",
    # FLEx already has the listed senses, and should get no guesses.
    filters={"status": "confirmed", "kind": "unlisted"},
    filters_hint="Unless you choose otherwise, LIFT takes only confirmed senses that no word list has.",
    purpose="flex",
)
_PRINTED = Export(
    "Dictionary to print",
    "Two columns and a reverse index. Open it in a browser, then print it or save it as a PDF.",
    "html",
    "text/html; charset=utf-8",
    "dictionary",
    "printable.write",
    filters={"status": "confirmed"},
    filters_hint="Unless you choose otherwise, the community's dictionary takes only what speakers "
    "confirmed or you accepted in the lexicon.",
    purpose="community",
)

EXPORTS = {
    "lift": _LIFT,
    "lift-audio": _LIFT._replace(
        title="LIFT with sound",
        description="The same with the recorded words. Unzip it into a folder of its own, then import it.",
        extension="zip",
        media_type=ZIP,
        function="lift_audio.write",
        sound=True,
    ),
    "mdf": Export(
        "MDF",
        "A dictionary with backslash markers, for Toolbox and Lexique Pro.",
        "sfm",
        TEXT,
        "dictionary",
        "mdf.write",
    ),
    "cldf": Export(
        "CLDF dictionary",
        "Linked tables, for archiving and for comparative work.",
        "zip",
        ZIP,
        "dictionary",
        "cldf.write",
    ),
    "csv": Export(
        "CSV",
        "One row for each sense, for any spreadsheet or script.",
        "csv",
        "text/csv; charset=utf-8",
        "dictionary",
        "sheets.write_csv",
    ),
    "xlsx": Export(
        "Excel workbook",
        "One row for each sense, with a filter on every column.",
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "dictionary",
        "sheets.write_xlsx",
    ),
    "html": _PRINTED,
    "phone": _PRINTED._replace(
        title="Dictionary for phones",
        description="One web page with search and sound, to pass from phone to phone. It needs no network.",
        function="printable.write_for_phones",
        sound=True,
    ),
    "words": Export(
        "Monolingual word list",
        "The forms alone, one a line, for a spelling checker or keyboard.",
        "txt",
        TEXT,
        "dictionary",
        "speech.write_words",
        every_word=True,
    ),
    "kaldi": Export(
        "Kaldi dictionary",
        "Each word's phonemes and the phone lists, for speech recognition.",
        "zip",
        ZIP,
        "dictionary",
        "speech.write_kaldi",
        every_word=True,
        purpose="speech",
    ),
    "flextext": Export(
        "FLExText",
        "Texts from FLEx as they came, with corrections and glosses added, and the others cut into words. "
        "FLEx drops guesses, and may drop other glosses.",
        "flextext",
        "application/xml",
        "texts",
        "flextext.write",
        uncut=True,
        purpose="flex",
    ),
    "elan": Export(
        "ELAN",
        "Your ELAN files with corrections, and with words, glosses and guesses on new tiers. "
        "Changes that you make to those tiers are not read back. Other texts get a new file.",
        "zip",
        ZIP,
        "texts",
        "elan.write",
        uncut=True,
        purpose="elan",
    ),
    "parallel": Export(
        "Segmented parallel corpus",
        "Each translated utterance as “words ||| translation”, for aligners and machine translation.",
        "txt",
        TEXT,
        "texts",
        "speech.write_parallel",
        purpose="speech",
    ),
    "pharaoh": Export(
        "Pharaoh alignments",
        "Which word goes with which, line for line with the parallel corpus.",
        "align",
        TEXT,
        "texts",
        "speech.write_pharaoh",
        purpose="speech",
    ),
    "arpa": Export(
        "ARPA language model",
        "Word trigram probabilities, for speech recognition.",
        "arpa",
        TEXT,
        "texts",
        "arpa.write",
        purpose="speech",
    ),
}
