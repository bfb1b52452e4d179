"""Model-written ELAN and FLExText files, with made-up words for names, and ways to look at their exports."""

import io
import zipfile

from lxml import etree

from lexicon_app.exports.content import export
from lexicon_app.texts.imports import import_file


def _tier(name, kind, cells, parent="", participant=""):
    def annotation(id, place, text):
        tag = "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION"
        links = f'TIME_SLOT_REF1="ts{place}" TIME_SLOT_REF2="ts{place}e"'
        links = f'ANNOTATION_REF="{place}"' if parent else links
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        return f'<ANNOTATION><{tag} ANNOTATION_ID="{id}" {links}>{value}</{tag}></ANNOTATION>'

    more = "".join(f' {k}="{v}"' for k, v in [("PARENT_REF", parent), ("PARTICIPANT", participant)] if v)
    inside = "".join(annotation(*cell) for cell in cells)
    return f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{kind}"{more}>{inside}</TIER>'


def eaf(*tiers, media="file:///C:/Talowe/day 1.wav"):
    slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="ts{at}{end}" TIME_VALUE="{2000 * at + 1500 * bool(end)}"/>'
        for at in range(5)
        for end in ("", "e")
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?><!-- checked with Talowe -->
<ANNOTATION_DOCUMENT AUTHOR="" DATE="2020-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0">
<HEADER TIME_UNITS="milliseconds"><MEDIA_DESCRIPTOR MEDIA_URL="{media}" MIME_TYPE="audio/x-wav"/>
<PROPERTY NAME="lastUsedAnnotationId">40</PROPERTY><PROPERTY NAME="place">at Sipuru's</PROPERTY></HEADER>
<TIME_ORDER>{slots}</TIME_ORDER>{"".join(_tier(*tier) for tier in tiers)}
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="timed" TIME_ALIGNABLE="true"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="under" CONSTRAINTS="Symbolic_Association" TIME_ALIGNABLE="false"/>
<CONSTRAINT STEREOTYPE="Symbolic_Association"/></ANNOTATION_DOCUMENT>""".encode()


KEMI, ANA = "Kemi Talowe", "Ana Sipuru"
TALK = eaf(
    ("ref@KMT", "timed", [("a1", 0, "talowe_001"), ("a2", 2, "talowe_002")], "", KEMI),
    ("tx@KMT", "under", [("a3", "a1", "nala kimo tesu"), ("a4", "a2", "sepa kimo tesu")], "ref@KMT", KEMI),
    ("ft@KMT", "under", [("a5", "a1", "the dog is sleeping")], "ref@KMT", KEMI),
    ("note@KMT", "under", [("a6", "a1", "An analysis by Ana Sipuru")], "ref@KMT", KEMI),
    ("ref@Ana", "timed", [("a7", 1, "003"), ("a8", 3, "004")], "", ANA),
    ("tx@Ana", "under", [("a9", "a7", "zandu bori wanu"), ("a10", "a8", "* zandu luma")], "ref@Ana", ANA),
    ("ft@Ana", "under", [("a11", "a7", "the secret is at the river")], "ref@Ana", ANA),
    ("gesture", "timed", [("a12", 0, "nods"), ("a13", 1, "points to the secret")]),
    ("ref@Benuli", "timed", [], "", "Benuli"),
)
# One tier for everyone, with initials before each turn.
TURNS = eaf(
    ("tx", "timed", [("a1", 0, "KT: nala kimo"), ("a2", 1, "ZS: zandu bori"), ("a3", 2, "KT: sepa luma")]),
    ("ft", "under", [("a4", "a1", "‘the dog sleeps’"), ("a5", "a2", "‘it is a secret’")], "tx"),
    ("comment", "timed", [("a6", 1, "secret"), ("a7", 2, "laughs")]),
    media="turns.wav",
)


def _phrase(number, speaker, words, translation):
    inside = "".join(
        f'<word guid="w{number}{at}"><item type="txt" lang="qaa">{word}</item></word>'
        for at, word in enumerate(words.split())
    )
    return f"""<paragraph><phrases><phrase guid="p{number}" speaker="{speaker}" media-file="m"><words>{inside}
<word><item type="punct" lang="qaa">.</item></word></words><item type="gls" lang="en">{translation}</item>
<item type="note" lang="en">Told by {speaker}</item></phrase></phrases></paragraph>"""


STORIES = f"""<document version="2"><interlinear-text guid="t1">
<item type="title" lang="en">Talowe's dog</item>
<paragraphs>{_phrase(1, KEMI, "Nala kimo tesu", "the dog is sleeping")}
{_phrase(2, ANA, "zandu bori", "secret")}
{_phrase(3, KEMI, "sepa bori luma", "")}</paragraphs>
<media-files><media guid="m" location="file:///Sipuru/talowe.wav"/></media-files></interlinear-text>
<interlinear-text guid="t2"><item type="title" lang="en">A secret</item>
<paragraphs>{_phrase(4, ANA, "zandu wanu", "the secret river")}</paragraphs></interlinear-text></document>
""".encode()


def add(project, data, name="Talowe.eaf", **choices):
    return import_file(project, name=name, data=data, **choices)


def given_back(project, format):
    """Each file by name."""
    data = export(project, format)
    if format == "flextext":
        return {"texts.flextext": data}
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def only(project, format="elan"):
    (data,) = given_back(project, format).values()
    return data


def values(data, tier):
    return etree.fromstring(data).xpath("TIER[starts-with(@TIER_ID, $t)]//ANNOTATION_VALUE/text()", t=tier)


def missing(original, exported):
    """The first element that the export lacks, in its place and with its attributes and text."""
    counter = original.get("NAME") == "lastUsedAnnotationId"
    if not counter and (original.text or "").strip() != (exported.text or "").strip():
        return original
    if original.tag != exported.tag or dict(original.attrib) != dict(exported.attrib):
        return original
    rest = iter(exported)
    for child in original:
        if not any(missing(child, other) is None for other in rest):
            return child
    return None
