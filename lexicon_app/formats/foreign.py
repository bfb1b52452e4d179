"""Files that are not read, each refused by its name and with a way to convert it."""

import re

from lexicon_app.formats.source import Source

_DOCUMENT = "a word processor's document; copy its sentences into a spreadsheet, or save it as plain text"
_STARTS = {
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(hei|mif1|avif)": (
        "a picture; type its sentences into a spreadsheet"
    ),
    rb"RIFF|fLaC|ID3[\2-\4]|OggS|....ftyp|\x1a\x45\xdf\xa3|#!AMR|FORM....AIF|\xff[\xf1-\xfb]|\x30\x26\xb2": (
        "a recording, not a text"
    ),
    rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!DOCTYPE )?html": (
        "a web page; copy its table into a spreadsheet"
    ),
    rb"%PDF": "a PDF; export the text from the program that made it",
    rb"\{\\rtf": _DOCUMENT,
    rb"ooBinaryFile": "a binary Praat file; in Praat, choose Save as text file",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d1AY": "a compressed file; unpack it, or make it a zip",
    rb"SQLite format 3": "a database; export its table as CSV",
}
_LINES = {
    r"\\(documentclass|usepackage|begin\{|gll\s|begingl\s)": "LaTeX; copy its examples into a spreadsheet",
    r"\\\+(DatabaseType|ShProjectSettings|LanguageEncoding)": "Toolbox's settings, not a text or dictionary",
    r"\[Script Info\]": "ASS subtitles; save them as SRT in your subtitle editor",
}
_ROOTS = {
    "Trans": "a Transcriber file; in ELAN, choose File, Import, Transcriber File, and save it",
    "basic-transcription": "an EXMARaLDA transcription; export it from there as an ELAN file",
    "TEI": "TEI; import it into EXMARaLDA or convert it with TEICORPO, and export an ELAN file",
    "languageproject": "a whole FLEx project; in FLEx, export texts as FLExText and the lexicon as LIFT",
    "database": "Toolbox's XML export; give the Toolbox file itself",
    "Workbook": "Excel's XML format; save it as XLSX",
    "preferences": "ELAN's settings for a file; give the .eaf beside it",
    "lift-ranges": "a LIFT file's list of categories; give the .lift beside it",
}
_MEMBERS = {
    "word/document.xml": _DOCUMENT,
    "content.xml": _DOCUMENT,
    "Index/Document.iwa": "a Numbers or Pages document; export it as XLSX or plain text",
}


def refuse_binary(source: Source) -> None:
    for start, what in _STARTS.items():
        if re.match(start, source.data, re.DOTALL):
            raise source.error(f"this is {what}")


def refuse_text(source: Source) -> None:
    for line, what in _LINES.items():
        if re.search(f"^{line}", source.head, re.MULTILINE):
            raise source.error(f"this is {what}")


def refuse_xml(source: Source) -> None:
    root = str(source.root.tag)
    if root in _ROOTS:
        raise source.error(f"this is {_ROOTS[root]}")
    raise source.error(f"this XML (<{root}>) is not ELAN, FLExText, Pangloss or LIFT; export one of those")


def refuse_packed(source: Source, members: list[str]) -> None:
    for member, what in _MEMBERS.items():
        if member in members:
            raise source.error(f"this is {what}")
