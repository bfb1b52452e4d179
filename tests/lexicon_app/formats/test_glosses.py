"""The words, morphemes and glosses beneath a file's sentences."""

import pytest

from lexicon_app.formats.documents import FormatError, Mapping, Preferences
from lexicon_app.formats.glosses import glossed_word
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.word_meanings import label_remover, meaning_of
from tests.shared_data import shared

# Model-written.
TOOLBOX = """\\_sh v3.0 400 Text
\\id Dogs
\\ref 1
\\tx nalata    kimo  tesu
\\mb nala - ta kimo  tesu
\\gf chien -PL dormir PROG
\\ge dog  -PL  sleep PROG
\\ps n    -sfx v     aux
\\ft the dogs are sleeping
"""
PANGLOSS = """<TEXT><HEADER><TITLE>Dogs</TITLE></HEADER><S id="s1"><FORM>nalata kimo tesu</FORM>
<TRANSL xml:lang="en">the dogs are sleeping</TRANSL>
<W><M class="n"><FORM>nala</FORM><TRANSL xml:lang="en">dog</TRANSL></M>
<M><FORM>ta</FORM><TRANSL xml:lang="en">PL</TRANSL></M></W>
<W class="v"><FORM>kimo</FORM><TRANSL xml:lang="en">sleep</TRANSL></W>
<W><FORM>tesu</FORM><TRANSL xml:lang="en">PROG</TRANSL></W></S></TEXT>"""
FLEXTEXT = """<document><interlinear-text><item type="title" lang="x">Dogs</item>
<paragraphs><paragraph><phrases><phrase><words>
<word><item type="txt" lang="x">nalata</item><morphemes>
<morph type="stem"><item type="txt" lang="x">nala</item><item type="gls" lang="en">dog</item>
<item type="msa" lang="en">n</item></morph>
<morph type="suffix"><item type="txt" lang="x">ta</item><item type="gls" lang="en">PL</item></morph>
</morphemes></word>
<word><item type="txt" lang="x">kimo</item><item type="gls" lang="en">sleep</item>
<item type="pos" lang="en">v</item></word>
<word><item type="txt" lang="x">tesu</item><item type="gls" lang="en" analysisStatus="guess">are</item></word>
</words><item type="gls" lang="en">the dogs are sleeping</item></phrase></phrases></paragraph></paragraphs>
</interlinear-text></document>"""
CLDF = """ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text
1,nalata kimo tesu,nala-ta\\tkimo\\ttesu,dog-PL\\tsleep\\tPROG,the dogs are sleeping
"""


def read(text, language="en", **mapping):
    return read_texts("upload", text.encode(), Mapping(**mapping), Preferences(language))


@pytest.mark.parametrize("text", [TOOLBOX, PANGLOSS, FLEXTEXT, CLDF])
def test_each_format_gives_the_same_analysis(text):
    glossing = read(text).glossing
    ((dogs, sleep, auxiliary),) = glossing.words
    assert (dogs.gloss, [part.form.strip("-") for part in dogs.morphemes]) == ("dog-PL", ["nala", "ta"])
    assert [meaning_of(word).gloss for word in (dogs, sleep, auxiliary)] == ["dog", "sleep", ""]
    if text != CLDF:
        assert glossing.titles == ["Dogs"]
        assert [meaning_of(word).part_of_speech for word in (dogs, sleep)] == ["n", "v"]


def test_glosses_that_do_not_line_up_are_reported():
    rows = [
        f"{id},nala kimo,nala kimo,{gloss},a dog sleeps\n" for id, gloss in [(2, "dog sleep"), (3, "dog")]
    ]
    document = read(CLDF + "".join(rows))
    assert list(map(len, document.glossing.words)) == [3, 2, 0]
    assert [note.place[-1] for note in document.skipped if "one to a form" in note.reason] == ["4"]


def test_the_line_in_the_translations_language_is_proposed_and_no_other():
    assert read(TOOLBOX).mapping.glosses == "\\ge"
    assert read(TOOLBOX, glosses="gf").glossing.words[0][0].gloss == "chien-PL"
    assert not read(TOOLBOX, glosses="").glossing.words
    french = TOOLBOX.replace("\\ge dog  -PL  sleep PROG\n", "")
    document = read(french + french[french.index("\\ref") :] * 10)
    assert (document.mapping.glosses, document.glossing.choices) == ("", [("\\gf", 33)])
    with pytest.raises(FormatError, match="no line of glosses “gx”"):
        read(TOOLBOX, glosses="gx")


@pytest.mark.parametrize(("language", "line"), [("en", "\\g"), ("es", ""), ("fr", ""), ("tpi", "\\g")])
def test_with_no_translation_to_tell_their_language_a_dictionary_does(language, line):
    text = (
        "\\_sh v3.0 400 Text\n\\ref 1\n\\tx nala sepa kimo bori wanu luma tika moro\n"
        "\\g dog child sleep see river house rain small\n"
    )
    assert read(text, language).mapping.glosses == line


@pytest.mark.parametrize(
    ("form", "gloss", "meaning", "stem"),
    [
        ("w-ebč'-ib-le", "M-die.PFV-PRET-CVB", "die", "ebč'"),
        ("∅-ik'i", "I-go.out", "go out", "ik'i"),
        ("di", "I", "I", ""),
        ("musa-la=ra", "Moussa-GEN=and", "Moussa", "musa"),
        ("en=te", "$dem=$dem.med", "", ""),
        ("kono", "brother-in-law", "brother-in-law", ""),
        ("qa", "1sg", "", ""),
        ("ta-r", "Dem2-Aux", "", ""),
        ("sam", "3SG:SBJ>3PL:PST/sit", "sit", ""),
        ("mi-ke", "水-pl", "水", "mi"),
        ("apaurai", "apaurai", "", ""),
        ("nala", "***", "", ""),
    ],
)
def test_grammatical_labels_are_not_meanings(form, gloss, meaning, stem):
    assert meaning_of(glossed_word(form, gloss))[:2] == (meaning, stem)


@pytest.mark.parametrize(
    ("name", "line", "first"),
    [
        ("eaf/sanzhi_glossed.eaf", "gloss", "people"),
        ("eaf/gorwaa_flex_style.eaf", "morph-gls-en", "girl"),
        ("eaf/komnzo_tx_ft.eaf", "gl", "good"),
        ("eaf/shaman_text_on_ref_tier.eaf", "ot", "small"),
        ("eaf/chol_two_speakers.eaf", None, None),
        ("flextext/aingae_103.xml", "word gls:en", "how"),
        ("cldf/daakaka/examples.csv", "Gloss", "person"),
    ],
)
def test_field_files(name, line, first):
    document = read_texts(name, shared(f"formats/{name}").read_bytes())
    meanings = (meaning_of(word).gloss for words in document.glossing.words for word in words)
    assert (document.mapping.glosses, next(filter(None, meanings), None)) == (line, first)


@pytest.mark.parametrize(
    "glosses, kept",
    [(["dog", "eat"], ""), (["狗", "吃"], ""), (["كلب", "أكل"], ""), (["DOG", "EAT"], "FRUSTR")],
)
def test_capitals_mark_a_label_unless_the_list_is_typed_in_them(glosses, kept):
    assert label_remover([*glosses, "FRUSTR"])("FRUSTR") == kept
