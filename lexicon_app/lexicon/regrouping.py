"""Merging and splitting lexemes and senses. Both only move entries, so no form, count or verdict is lost."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from induction.lemmas import lemma_key
from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.lexicon.articles import Article, Meaning, article
from lexicon_app.lexicon.concordance import forms_in_examples
from lexicon_app.lexicon.history import Edit, editing
from lexicon_app.lexicon.identity import vacant_lexeme, vacant_sense
from lexicon_app.lexicon.other_meanings import Others, flattened, overlaid
from lexicon_app.models import Change, Entry, Lexeme, Project, Sense
from lexicon_app.models.lexemes import LONGEST_DEFINITION, LONGEST_PART_OF_SPEECH, SENSE_DETAILS


def merge_lexemes(into: Lexeme, others: Sequence[Lexeme], *, user: Any) -> Change | None:
    """Their senses go to `into`, where those with one meaning become one."""
    if not (others := [other for other in dict.fromkeys(others) if other != into]):
        raise UserError("Choose at least two lexemes to merge.")
    key = lemma_key(into.project.gloss_tag)
    with editing(into.project, user, Change.Action.MERGED) as edit:
        target, *sources = map(_shown, [into, *others])
        edit.hold([meaning.sense for each in (target, *sources) for meaning in each.kept])
        standing = [meaning.sense for meaning in target.meanings if not meaning.rejected]
        by_gloss = {key(sense.gloss): sense for sense in reversed(standing)}
        for source in sources:
            for meaning in source.meanings:
                sense = meaning.sense
                twin = sense if meaning.rejected else by_gloss.setdefault(key(sense.gloss), sense)
                if twin != sense and not _described_otherwise(twin, sense):
                    absorb_sense(edit, twin, sense)
            # Withdrawn senses go too, so that they come back in the right place.
            edit.set(source.lexeme.senses.filter(pk__in=Entry.objects.values("sense")), lexeme=into)
            redirected = Lexeme.objects.filter(Q(pk=source.lexeme.pk) | Q(merged_into=source.lexeme))
            edit.set(redirected, merged_into=into)
    return edit.change


def merge_senses(lexeme: Lexeme, senses: Sequence[UUID], *, user: Any) -> Change | None:
    """Into the first of them, whose gloss they take."""
    with editing(lexeme.project, user, Change.Action.MERGED) as edit:
        chosen = [meaning.sense for meaning in _meanings(_shown(lexeme), senses)]
        if len(chosen) < 2:
            raise UserError("Choose at least two senses to merge.")
        for other in chosen[1:]:
            absorb_sense(edit, chosen[0], other)
    return edit.change


def absorb_sense(edit: Edit, sense: Sense, other: Sense) -> None:
    """Where both have a definition or a part of speech, the two are joined."""
    edit.hold([sense, other])
    edit.set(other.entries.all(), sense=sense)
    ours, theirs = (Sense.objects.get(pk=each.pk) for each in (sense, other))
    edit.set(
        sense,
        other_meanings=_joined_others(ours, theirs),
        definition=_joined(ours.definition, theirs.definition),
        part_of_speech=_joined(
            ours.part_of_speech, theirs.part_of_speech, "parts of speech", LONGEST_PART_OF_SPEECH
        ),
    )
    edit.choose_examples(sense, other.examples.all(), chosen=True)


def _joined_others(ours: Sense, theirs: Sense) -> Others:
    """Of two glosses, the second goes into the definition, unless an entry that is set aside keeps it."""
    others, kept = ours.other_meanings, set(ours.entries.values_list("language", "gloss"))
    for (tag, part), text in flattened(theirs.other_meanings).items():
        if tag == ours.project.gloss_tag:
            continue  # left from when the models used another language
        meaning = others.get(tag, {})
        own = meaning.get(part, "")
        if part == "definition" or not own:
            others = overlaid(others, {tag: {part: _joined(own, text)}})
        elif text not in ("", own) and (tag, clean_gloss(text)) not in kept:
            others = overlaid(others, {tag: {"definition": _joined(meaning.get("definition") or own, text)}})
    return others


def _joined(ours: str, theirs: str, what: str = "definitions", longest: int = LONGEST_DEFINITION) -> str:
    joined = ours if f"; {theirs}; " in f"; {ours}; " else "; ".join(filter(None, (ours, theirs)))
    if len(joined) > longest:
        raise UserError(f"The two senses' {what} are too long to join. Shorten one first.")
    return joined


def split_lexeme(
    lexeme: Lexeme, *, user: Any, forms: Collection[str] = (), senses: Sequence[UUID] = ()
) -> tuple[Lexeme, Change | None]:
    """These forms, or these senses, become a lexeme of their own, which is returned."""
    project = lexeme.project
    with editing(project, user, Change.Action.SPLIT) as edit:
        current = _shown(lexeme)
        whole = _meanings(current, senses)
        parts = [
            (meaning, meaning.entries if meaning in whole else _with_forms(meaning, forms))
            for meaning in current.meanings
        ]
        leaving = [(meaning, entries) for meaning, entries in parts if entries]
        some_stay = any(
            len(entries) < len(meaning.entries) for meaning, entries in parts if meaning in current.kept
        )
        if not (leaving and some_stay):
            raise UserError("Choose some of the lexeme's forms or senses to split off, but not all.")
        edit.hold([meaning.sense for meaning in current.kept] + [meaning.sense for meaning, _ in leaving])
        new = vacant_lexeme(project, _head(*leaving[0]).form)
        edit.set(new, merged_into=None)
        for meaning, entries in leaving:
            _split_sense(edit, meaning, entries, new)
        staying = Entry.objects.filter(sense__lexeme=lexeme, held=True, replaced_by=None, withdrawn=False)
        if not staying.filter(form=lexeme.citation).exists():
            edit.set(lexeme, citation=max(staying, key=_commonness).form, stem="")
    new.refresh_from_db()
    return new, edit.change


def mark_lexemes(project: Project, lexemes: Sequence[Lexeme], *, user: Any, kind: str) -> Change | None:
    with editing(project, user, Change.Action.EDITED) as edit:
        for current in map(_shown, lexemes):
            edit.hold([current.meanings[0].sense])
            edit.set(current.lexeme, kind=kind)
    return edit.change


def _shown(lexeme: Lexeme) -> Article:
    if not (current := article(lexeme)):
        raise UserError("One of those lexemes has been merged or removed meanwhile. Nothing was changed.")
    return current


def _meanings(current: Article, senses: Sequence[UUID]) -> list[Meaning]:
    by_id = {meaning.sense.uuid: meaning for meaning in current.meanings}
    if not set(senses) <= set(by_id):
        raise UserError(f"{current.lexeme} does not have one of those senses. Nothing was changed.")
    return [by_id[id] for id in dict.fromkeys(senses)]


def _described_otherwise(first: Sense, second: Sense) -> bool:
    values = [(getattr(first, name), getattr(second, name)) for name in SENSE_DETAILS]
    others = flattened(second.other_meanings)
    values += [(text, others.get(part)) for part, text in flattened(first.other_meanings).items()]
    return any(ours and theirs and ours != theirs for ours, theirs in values)


def _with_forms(meaning: Meaning, forms: Collection[str]) -> list[Entry]:
    """A corrected entry goes with its correction."""
    by_id = {entry.pk: entry for entry in meaning.entries}
    return [entry for entry in meaning.entries if by_id.get(entry.replaced_by_id or 0, entry).form in forms]


def _commonness(entry: Entry) -> tuple[bool, bool, int]:
    return not entry.replaced_by_id, entry.status != Entry.Status.REJECTED, entry.tokens or 0


def _head(meaning: Meaning, entries: Sequence[Entry]) -> Entry:
    """Of these entries, the one that an earlier sense was named by, or else the commonest."""
    earlier = set(Sense.objects.filter(main__in=entries).values_list("main", flat=True))

    def claim(entry: Entry) -> tuple[Any, ...]:
        return not entry.replaced_by_id, entry == meaning.face, entry.pk in earlier, _commonness(entry)

    return max(entries, key=claim)


def _split_sense(edit: Edit, meaning: Meaning, entries: Sequence[Entry], lexeme: Lexeme) -> None:
    if not (left := [entry for entry in meaning.entries if entry not in entries]):
        edit.set(meaning.sense, lexeme=lexeme)
        return
    sense = vacant_sense(_head(meaning, entries), lexeme)
    edit.set(sense, part_of_speech=sense.part_of_speech or meaning.sense.part_of_speech)
    edit.set(Entry.objects.filter(pk__in=[entry.pk for entry in entries]), sense=sense)
    edit.set(Sense.objects.filter(pk=meaning.sense.pk, main__in=entries), main=_head(meaning, left))
    leaving = {entry.form for entry in entries}
    for utterance, forms in forms_in_examples(edit.project, meaning).items():
        if forms & leaving:
            edit.choose_examples(sense, [utterance], chosen=True)
            edit.choose_examples(meaning.sense, [utterance], chosen=bool(forms - leaving))
