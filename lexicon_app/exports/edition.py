"""The alphabet and headings of the community's dictionary: what the linguist typed, or else the usual."""

from collections.abc import Iterator, Mapping

import regex
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils import translation
from django.utils.translation import gettext

from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.alphabets import proposed_alphabet
from lexicon_app.formats.writers.content import Edition, Wording
from lexicon_app.lexicon.selection import kept_lexemes
from lexicon_app.models import Project
from lexicon_app.signals import speakers_language_wanted
from lexicon_app.texts.transcribers import Transcribers

_FONTS = {400: "CharisSIL-Regular.woff2", 700: "CharisSIL-Bold.woff2"}
_FULL_LETTER = regex.compile(r"[\p{Ll}\p{Lu}\p{Lo}]")


def title_of(project: Project) -> str:
    return project.edition.get("title") or project.name


def edition_of(project: Project, language: str) -> Edition:
    """In a further `language`, the headings that were typed for the usual one would be out of place."""
    usual = language == project.gloss_tag
    typed = {name: text for name, text in project.edition.items() if usual and name in Wording._fields}
    folder = settings.STATICFILES_DIRS[0] / "fonts"
    return Edition(
        usual_wording(project, "" if usual else language)._replace(**typed),
        project.edition.get("alphabet") or usual_alphabet(project),
        {weight: (folder / name).read_bytes() for weight, name in _FONTS.items()},
        alphabet_shown="alphabet" in project.edition,
    )


def save_edition(project: Project, typed: Mapping[str, str]) -> None:
    """An alphabet that was left as proposed goes on following the lexicon."""
    project.edition = {name: clean(text) for name, text in typed.items() if clean(text)}
    if "alphabet" in project.edition and project.edition["alphabet"] == usual_alphabet(project):
        del project.edition["alphabet"]
    project.save(update_fields=["edition"])


def usual_wording(project: Project, further: str = "") -> Wording:
    """Where the site lacks the translations' language, the parts are still headed in it."""
    glosses, offered = (further or project.gloss_tag).lower().partition("-")[0], dict(settings.LANGUAGES)
    chosen = "" if further else project.edition.get("language") or _speakers_language(project)
    language = next(code for code in (chosen, glosses, "en") if code and code in offered)
    with translation.override(language):
        own, other = project.language, _language_name(glosses, local=not chosen)
        return Wording(
            language,
            gettext("Dictionary"),
            f"{own} – {other}" if own and other else own or gettext("Words"),
            f"{other} – {own}" if own and other else other or gettext("Meanings"),
            gettext("Search"),
            gettext("No word was found."),
            gettext("Listen to the word"),
            gettext("The computer guessed this spelling."),
            gettext("Speakers have not confirmed this meaning."),
        )


def usual_alphabet(project: Project) -> str:
    """The headwords' letters. Several that stand for one phoneme, such as ng, are a letter of their own."""
    forms = set(kept_lexemes(project).values_list("form", flat=True))
    spelt = {form: text for form, text in project.spellings.values_list("form", "text") if form in forms}
    graphemes = _graphemes(project) if spelt else _phonemes(project, forms)
    multigraphs = {grapheme for grapheme in graphemes if _is_multigraph(grapheme)}
    return proposed_alphabet([spelt.get(form, form) for form in forms], multigraphs)


def _speakers_language(project: Project) -> str:
    return next((code for _, code in speakers_language_wanted.send(Project, project=project) if code), "")


def _is_multigraph(grapheme: str) -> bool:
    """A doubled letter is usually sorted as two."""
    letters = "".join(_FULL_LETTER.findall(grapheme))
    return len(letters) > 1 and not regex.search(r"(.+)\1", letters)


def _phonemes(project: Project, forms: set[str]) -> set[str]:
    word = Transcribers(project).word
    return {phoneme for form in forms for phoneme in word(form)}


def _graphemes(project: Project) -> Iterator[str]:
    """The usual way to write each phoneme."""
    word = Transcribers(project).word
    for phonemes, letters, _, share in project.correspondences:
        if share > 0.5 and " " not in phonemes and len(word(phonemes)) == 1:
            yield letters


def _language_name(code: str, *, local: bool) -> str:
    info = LANG_INFO.get(code)
    if not info or "name" not in info:
        return ""
    name = str(info["name_local"]) if local else gettext(str(info["name"]))
    return name[0].upper() + name[1:]
