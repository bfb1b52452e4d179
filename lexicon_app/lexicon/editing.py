"""Adding lexemes and correcting them. An entry never changes: a correction is another that replaces it."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexicon_app.errors import UserError
from lexicon_app.formats.source import clean
from lexicon_app.lexicon.articles import Article, Meaning
from lexicon_app.lexicon.deciding import settle
from lexicon_app.lexicon.entries import FormReader, bring_back, entry_for
from lexicon_app.lexicon.history import Edit, editing
from lexicon_app.lexicon.identity import vacant_lexeme, vacant_sense
from lexicon_app.lexicon.other_meanings import flattened, overlaid
from lexicon_app.lexicon.regrouping import absorb_sense
from lexicon_app.lexicon.searching import only_withdrawn_sentences_have
from lexicon_app.lexicon.spellings import carry_spelling, set_spelling
from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.lexicon.versions import require_seen, require_version
from lexicon_app.models import Change, Entry, Lexeme, Project, Sense, Utterance
from lexicon_app.models.lexemes import SENSE_DETAILS
from lexicon_app.texts.translation_language import by_own_tags

Status = Entry.Status
Values = Mapping[str, Any]


def add_pair(
    project: Project, *, user: Any, form: str, gloss: str, settle: bool = False, **details: str
) -> Entry:
    """As a sense of the headword with this form. A pair that is in the dictionary stays where it is."""
    senses = [{"gloss": gloss, "settle": settle, **details}]
    return _add(project, user, form, senses, {})[0]


def add_lexeme(project: Project, *, user: Any, form: str, senses: Sequence[Values], **values: Any) -> Lexeme:
    """The lexeme that has the first sense. It is a new one unless one has this form and homonym number."""
    entry = _add(project, user, form, senses, values)[0]
    return Lexeme.objects.get(senses__entries=entry)


def edit_lexeme(
    lexeme: Lexeme, *, user: Any, version: str, senses: Sequence[Values] = (), **values: Any
) -> None:
    """Changes only what is given.

    `values` are `form`, `forms`, `stem`, `homonym`, `kind` and `spelling`. Each of `senses` has the `id` of a
    sense, or none to add one, and any of `gloss`, `definition`, `part_of_speech`, `other_meanings`,
    `examples`, and `settle` with the status that was `seen`.
    """
    project, read = lexeme.project, FormReader(lexeme.project, _typed_forms(values))
    with editing(project, user, Change.Action.EDITED) as edit:
        current = require_version(lexeme, version, values, senses)
        for changes in senses:  # first, since a corrected form or gloss may join two senses
            if changes.get("id"):
                _set_details(edit, _meaning(current, changes).sense, changes)
        if "form" in values:
            _set_citation(edit, current, read(values["form"]), keep=values.get("forms", ()))
        for changes in senses:
            _edit_sense(edit, current, changes)
        if "forms" in values:
            _set_forms(edit, current, set(map(read, values["forms"])), read(values.get("form", lexeme.form)))
        _describe(edit, lexeme, values, read)
        if edit.alterations or values.get("spelling"):
            edit.hold(lexeme.senses.filter(pk__in=_touched(current, senses)))
    lexeme.refresh_from_db()


def choose_example(sense: Sense, utterance: Utterance, *, user: Any, chosen: bool) -> None:
    with editing(sense.project, user, Change.Action.EDITED) as edit:
        if chosen:
            edit.hold([sense])
        edit.choose_examples(sense, [utterance], chosen=chosen)


def _typed_forms(values: Values) -> list[str]:
    return [values.get("form", ""), values.get("stem", ""), *values.get("forms", ())]


def _touched(current: Article, senses: Sequence[Values]) -> list[int]:
    """The senses that were edited, and the first, through which the lexeme itself stays."""
    edited = {changes.get("id") for changes in senses}
    return [
        meaning.sense.pk
        for place, meaning in enumerate(current.meanings)
        if not place or meaning.sense.uuid in edited
    ]


def _add(project: Project, user: Any, typed: str, senses: Sequence[Values], values: Values) -> list[Entry]:
    read = FormReader(project, [typed, *_typed_forms(values)])
    with editing(project, user, Change.Action.ADDED) as edit:
        form, homonym = read(typed), values.get("homonym", 0)
        namesakes = project.lexemes.filter(form=form).order_by("homonym", "id")
        lexeme = (namesakes.filter(homonym=homonym) if homonym else namesakes).first()
        if not lexeme:
            lexeme = vacant_lexeme(project, form, homonym)
            edit.set(lexeme, merged_into=None)
        entries = [_add_sense(edit, lexeme, form, sense) for sense in senses]
        if lexeme.senses.filter(entries__in=entries).exists():
            _describe(edit, lexeme, {name: value for name, value in values.items() if value}, read)
            _add_forms(
                edit, lexeme.senses.filter(entries__in=entries), set(map(read, values.get("forms", ())))
            )
    return [Entry.objects.get(pk=entry.pk) for entry in entries]


def _add_sense(edit: Edit, lexeme: Lexeme, form: str, values: Values) -> Entry:
    entry = entry_for(edit.project, form=form, gloss=values.get("gloss", ""))
    if entry.replaced_by_id or not in_dictionary(Entry.objects.filter(pk=entry.pk)).exists():
        _vouch_for(edit, entry)
        edit.set(entry, sense=None, replaced_by=None)
        entry.sense = vacant_sense(entry, lexeme)
    elif had := Sense.objects.filter(pk=entry.sense_id or 0, main=entry).first():
        _refuse_overwriting(had, entry, values)
    edit.set(entry, sense=entry.sense, held=True)
    if values.get("settle"):
        _confirm(edit, entry)
    given = {name: value for name, value in values.items() if value}
    if own := Sense.objects.filter(pk=entry.sense_id or 0, main=entry).first():
        _reword(edit, entry, values["gloss"])
        _set_details(edit, own, given)
    elif entry.sense and _describes(given):
        raise UserError(
            f"{entry} is in the lexicon already, as a form of the sense ‘{entry.sense.gloss}’. "
            "Describe it there, or give the new sense another gloss."
        )
    return entry


def _vouch_for(edit: Edit, entry: Entry) -> None:
    """The linguist has it from elsewhere. A history of bringing it back is what keeps it from going again."""
    new = Entry.objects.filter(pk=entry.pk, sense=None, attestations=None)
    if new.exists() and only_withdrawn_sentences_have(edit.project, entry):
        new.update(withdrawn=True)
    edit.set(entry, withdrawn=False)


def _describes(given: Values) -> bool:
    others = flattened(given.get("other_meanings", {}))
    return any(others.values()) or not given.keys().isdisjoint([*SENSE_DETAILS, "examples"])


def _refuse_overwriting(sense: Sense, entry: Entry, values: Values) -> None:
    """Someone who adds the verb ‘work’ does not mean to lose the noun."""
    for name in SENSE_DETAILS:
        had, typed = getattr(sense, name), clean(values.get(name, ""))
        if had and typed and had != typed:
            raise UserError(
                f"{entry} is in the lexicon already, with the {name.replace('_', ' ')} “{had}”. "
                "Edit it there, or give the new sense another gloss."
            )


def _describe(edit: Edit, lexeme: Lexeme, values: Values, read: FormReader) -> None:
    described = {name: values[name] for name in ("stem", "homonym", "kind") if name in values}
    if described.get("stem"):
        described["stem"] = read(described["stem"])
        if "form" not in values:  # the stem is that of the headword shown, even if that only stood in
            described["citation"] = lexeme.form or lexeme.citation
    if described:
        edit.set(lexeme, **described)
    if "spelling" in values:
        form = read(values["form"]) if "form" in values else lexeme.form or lexeme.citation
        set_spelling(edit, form, values["spelling"])


def _set_citation(edit: Edit, current: Article, form: str, keep: Sequence[str]) -> None:
    """One of its forms becomes the headword. Any other corrects the headword, unless that is to be kept."""
    old = current.lexeme.form
    if form == old:
        return
    edit.hold([meaning.sense for meaning in current.kept])
    if form in dict(current.forms) or old in keep:
        if form not in dict(current.forms):
            _add_forms(edit, [current.kept[0].sense], {form})
        for meaning in current.kept:
            if meaning.sense.status == Status.UNJUDGED:
                _head_with(edit, meaning.sense, {form})
    else:
        for meaning in current.kept:
            correct_form(edit, meaning.sense, old, form)
        follow_correction(edit, current.lexeme, old, form)
    edit.set(current.lexeme, citation=form)


def correct_form(edit: Edit, sense: Sense, old: str, new: str) -> None:
    for entry in _standing(sense).filter(form=old):
        replace_entry(edit, sense, entry, new, entry.definition)


def follow_correction(edit: Edit, lexeme: Lexeme, old: str, new: str) -> None:
    """What was typed for the old headword stays. A guessed stem goes, unless only an affix was corrected."""
    carry_spelling(edit, lexeme, old, new)
    typed = lexeme.alterations.filter(field="stem", change__undone=False).last()
    if not (typed and typed.after == lexeme.stem) and (lexeme.stem == old or lexeme.stem not in new):
        edit.set(lexeme, stem="")


def _edit_sense(edit: Edit, current: Article, values: Values) -> None:
    if not values.get("id"):
        lexeme = Lexeme.objects.get(pk=current.lexeme.pk)
        form = lexeme.form if lexeme.citation == current.lexeme.citation else lexeme.citation
        entry = _add_sense(edit, lexeme, form, values)
        if not lexeme.senses.filter(entries=entry).exists():
            raise UserError(f"Another lexeme has {entry} already. Merge the two, or choose another gloss.")
        return
    meaning = _meaning(current, values)
    sense = meaning.sense
    if "gloss" in values and clean(values["gloss"]) != sense.gloss:
        if not _standing(sense).exists():
            raise UserError(
                f"That would merge two senses under the gloss ‘{sense.gloss}’. "
                f"Change ‘{sense.gloss}’ first, to a gloss that no sense has, and save."
            )
        set_gloss(edit, sense, meaning.face, values["gloss"])
    if values.get("settle"):
        require_seen(meaning.face, values.get("seen", ""), Status.CONFIRMED)
        face = Entry.objects.get(pk=meaning.face.pk)
        _confirm(edit, face.replaced_by or face)


def _confirm(edit: Edit, entry: Entry) -> None:
    settle(edit, Entry.objects.filter(pk=entry.pk), Status.CONFIRMED)


def _meaning(current: Article, values: Values) -> Meaning:
    for meaning in current.meanings:
        if meaning.sense.uuid == values["id"]:
            return meaning
    raise UserError(f"{current.lexeme} has no sense {values['id']}.")


def set_gloss(edit: Edit, sense: Sense, face: Entry, gloss: str) -> None:
    edit.hold([sense])
    face = Entry.objects.get(pk=face.pk)
    face = face.replaced_by or face  # its form may have just been corrected
    for entry in _standing(sense):
        if entry.status != Status.REJECTED or entry == face:
            replace_entry(edit, sense, entry, entry.form, gloss)
    face.refresh_from_db()
    edit.set(sense, main=face.replaced_by or face)
    _keep_corrected(edit, sense, gloss)


def _keep_corrected(edit: Edit, sense: Sense, gloss: str) -> None:
    """The texts still have a corrected form, and the next run will pair it with the new gloss."""
    forms = _standing(sense).values("form")
    corrected = in_dictionary(sense.entries.filter(replaced_by__sense=sense)).exclude(form__in=forms)
    for old in {entry.form: entry for entry in corrected.order_by("-id")}.values():
        twin = Entry.objects.filter(pk=entry_for(edit.project, form=old.form, gloss=gloss, corrects=old).pk)
        if not in_dictionary(twin).exists():
            edit.set(twin, sense=sense, held=True, replaced_by=old.replaced_by)


def _set_details(edit: Edit, sense: Sense, values: Values) -> None:
    if details := {name: clean(values[name]) for name in SENSE_DETAILS if name in values}:
        edit.set(sense, **details)
        if sense.part_of_speech and details.get("part_of_speech") == "":
            edit.remove_part_of_speech(sense)
    if others := by_own_tags(edit.project, values.get("other_meanings", {})):
        if (own := edit.project.gloss_tag) in others:
            raise UserError(
                f"“{own}” is the language that the models use. Give that as the sense's own gloss."
            )
        edit.project.add_languages(others)
        edit.set(sense, other_meanings=overlaid(Sense.objects.get(pk=sense.pk).other_meanings, others))
    if "examples" in values:
        visible = Utterance.objects.visible(edit.project)
        chosen = list(visible.filter(pk__in=values["examples"]))
        if len(chosen) != len(set(values["examples"])):
            raise UserError("An example must be one of the project's sentences.")
        edit.hold([sense])
        dropped = visible.filter(pk__in=sense.examples.values("pk")).exclude(pk__in=values["examples"])
        edit.choose_examples(sense, dropped, chosen=False)
        edit.choose_examples(sense, chosen, chosen=True)


def _set_forms(edit: Edit, current: Article, listed: set[str], headword: str) -> None:
    """A form that is taken away is rejected, so that no later run brings it back."""
    senses, had = [meaning.sense for meaning in current.kept], set(dict(current.forms))
    _add_forms(edit, senses, listed - had)
    wanted = listed | {headword}
    for sense in senses:
        edit.set(_standing(sense).filter(form__in=had - wanted), decision=Status.REJECTED)
        if Sense.objects.filter(pk=sense.pk, main__form__in=had - wanted).exists():
            _head_with(edit, sense, wanted)


def _head_with(edit: Edit, sense: Sense, forms: set[str]) -> None:
    """Cards will ask about the commonest of these forms, if the sense has any."""
    entries = _standing(sense).filter(form__in=forms).exclude(status=Status.REJECTED)
    if main := max(
        entries, key=lambda entry: (entry.definition == sense.gloss, entry.tokens or 0), default=None
    ):
        edit.set(sense, main=main)


def _add_forms(edit: Edit, senses: Any, forms: set[str]) -> None:
    for sense in Sense.objects.filter(pk__in=[sense.pk for sense in senses]) if forms else ():
        glossed = _standing(sense).filter(pk=sense.main_id or 0).first() or _standing(sense).first()
        for form in sorted(forms) if glossed else ():
            entry = entry_for(edit.project, form=form, gloss=glossed.definition, corrects=glossed)
            _vouch_for(edit, entry)
            _take_in(edit, sense, entry)
            edit.set(_standing(sense).filter(form=form, decision=Status.REJECTED), decision="")
            edit.set(
                _standing(sense).filter(form=form, speakers_status=Status.REJECTED, decision=""),
                decision=Status.CONFIRMED,
            )


def replace_entry(edit: Edit, sense: Sense, entry: Entry, form: str, gloss: str) -> None:
    """The old entry keeps its verdicts, and gives its rank and its examples to the new."""
    successor = entry_for(edit.project, form=form, gloss=gloss, corrects=entry)
    _reword(edit, successor, gloss)
    if successor == entry:
        return
    bring_back(edit.project, [successor.pk])
    _take_in(edit, sense, successor)
    edit.set(Entry.objects.filter(replaced_by=entry), replaced_by=successor)  # so that it is always one step
    edit.set(entry, replaced_by=successor, held=True)
    edit.set(Sense.objects.filter(pk=sense.pk, main=entry), main=successor)


def _take_in(edit: Edit, sense: Sense, entry: Entry) -> None:
    """If the entry stands for another sense, that one comes with it, and no duplicate is left."""
    other = Sense.objects.filter(face=entry, entries=entry).exclude(pk=sense.pk).first()
    if other:
        absorb_sense(edit, sense, other)
    edit.set(entry, sense=sense, held=True, replaced_by=None)


def _reword(edit: Edit, entry: Entry, typed: str) -> None:
    """Capitals and punctuation do not make another entry."""
    edit.set(entry, wording="" if clean(typed) == entry.gloss else clean(typed))


def _standing(sense: Sense) -> Any:
    return in_dictionary(sense.entries.filter(replaced_by=None)).order_by("id")
