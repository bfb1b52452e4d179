"""Small model-written files in an invented language, one of each format."""

import io
import json
import zipfile

import xlsxwriter

PAIRS = [
    ("tʰaː̃ mɛ́ki", "the dog sleeps"),
    ("ŋa'u lomi pé", "she said, “come here”"),
    ("ʔeku t͡ʃa", "it is raining; we stay"),
]
STORY = [
    ("maki sulo pena lomi", "the dog is in the house"),
    ("sulo weta maki nore", "they have the fish and the dog"),
    ("pena lomi kuse weta", "she was with her child"),
    ("nore kuse sulo pena", "this is the way to the river"),
]
ROWS = [("id", "transcription", "translation"), *((f"u{n}", *pair) for n, pair in enumerate(PAIRS, 1))]


def pairs(document):
    return [(record.transcription, record.translation) for record in document.records]


def tsv(rows=ROWS):
    return "".join("\t".join(row) + "\n" for row in rows)


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def open_document(rows, more=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="texts">'
        f"{body}{more}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


def aligned(name, start, end, text):
    """Slots are named for their times; any other name is a slot with no value."""
    return (
        f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}" TIME_SLOT_REF1="t{start}" '
        f'TIME_SLOT_REF2="t{end}"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>'
    )


def referring(name, parent, text, previous=""):
    link = f'PREVIOUS_ANNOTATION="{previous}"' if previous else ""
    return (
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name}" ANNOTATION_REF="{parent}" {link}>'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
    )


def tier(name, *annotations, parent="", participant=""):
    link = f'PARENT_REF="{parent}"' if parent else ""
    return f'<TIER TIER_ID="{name}" PARTICIPANT="{participant}" {link}>{"".join(annotations)}</TIER>'


def eaf(*tiers, header=""):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n * 1000}"/>' for n in range(10))
    return (
        f'<?xml version="1.0"?><ANNOTATION_DOCUMENT><HEADER>{header}</HEADER><TIME_ORDER>{slots}'
        f'<TIME_SLOT TIME_SLOT_ID="tX"/></TIME_ORDER>{"".join(tiers)}</ANNOTATION_DOCUMENT>'
    ).encode()


def textgrid(**tiers):
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "0", "9", "<exists>", str(len(tiers))]
    for name, intervals in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', "0", "9", str(len(intervals))]
        lines += [f'{start}\n{end}\n"{text}"' for start, end, text in intervals]
    return "\n".join(lines).encode()


TEXTS = {
    "TSV": tsv().encode(),
    "CSV": "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in ROWS).encode(),
    "XLSX": workbook(texts=ROWS),
    "JSON Lines": "\n".join(json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:]).encode(),
    "Parallel lines": "".join(f"{text} ||| {meaning}\n" for text, meaning in PAIRS).encode(),
    "Toolbox": "".join(
        f"\\ref {n}\n\\tx {text}\n\\ft {meaning}\n\n" for n, text, meaning in ROWS[1:]
    ).encode(),
    "ELAN": eaf(
        tier("tx", *(aligned(f"a{n}", n, n + 1, text) for n, (text, _) in enumerate(PAIRS))),
        tier("ft", *(referring(f"b{n}", f"a{n}", text) for n, (_, text) in enumerate(PAIRS)), parent="tx"),
    ),
    "TextGrid": textgrid(
        text=[(n, n + 1, text) for n, (text, _) in enumerate(PAIRS)],
        English=[(n, n + 1, text) for n, (_, text) in enumerate(PAIRS)],
    ),
    "FLExText": (
        "<document><interlinear-text><paragraphs><paragraph><phrases>"
        + "".join(
            f'<phrase guid="{n}"><words>'
            + "".join(f'<word><item type="txt" lang="qaa">{word}</item></word>' for word in text.split())
            + f'</words><item type="gls" lang="en">{meaning}</item></phrase>'
            for n, text, meaning in ROWS[1:]
        )
        + "</phrases></paragraph></paragraphs></interlinear-text></document>"
    ).encode(),
    "Pangloss": (
        '<TEXT xmlns="urn:example">'
        + "".join(
            f'<S id="{n}"><AUDIO start="1" end="2"/><FORM>{text}</FORM>'
            f'<TRANSL xml:lang="en">{meaning}</TRANSL></S>'
            for n, text, meaning in ROWS[1:]
        )
        + "</TEXT>"
    ).encode(),
}

WORDLISTS = {
    "LIFT": """<lift version="0.13">
        <entry id="dog"><lexical-unit><form lang="qaa"><text>meki</text></form>
          <form lang="qaa-fonipa"><text>mɛ́ki</text></form></lexical-unit>
          <variant><form lang="qaa"><text>mɛk</text></form></variant>
          <sense><grammatical-info value="n"/><gloss lang="en"><text>wild dog</text></gloss></sense></entry>
        <entry dateDeleted="2020-01-01">
          <lexical-unit><form lang="qaa"><text>x</text></form></lexical-unit></entry>
        <entry><lexical-unit><form lang="qaa"><text>-ka</text></form></lexical-unit>
          <sense><definition><form lang="en"><text>plural</text></form></definition></sense></entry>
        </lift>""".encode(),
    "MDF": "\\lx mɛ́ki\n\\ort meki\n\\va mɛk\n\\ps n\n\\ge wild_dog\n\n\\lx -ka\n\\ge\n\\de plural\n".encode(),
    "table": "Gloss;Form;POS;Spelling;Variants\nwild dog;mɛ́ki;n;meki;mɛk\nplural;-ka;;;\n".encode(),
}
