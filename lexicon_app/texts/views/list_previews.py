"""The one preview page of word lists and of tables of spellings."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from lexicon_app.errors import REFUSALS
from lexicon_app.formats.documents import Choice, FormatError, Mapping
from lexicon_app.formats.source import clean
from lexicon_app.formats.wordlists import WordFile
from lexicon_app.models import Project, WaitingList
from lexicon_app.storage import files
from lexicon_app.texts.forms import ENCODINGS, LanguagesForm
from lexicon_app.texts.list_plans import Decision, ListPlan
from lexicon_app.texts.list_previews import Read, discard_list, hold_list

_SHOWN = 20
_REPLACE = {"yes": True, "no": False}


class ListKind(NamedTuple):
    name: str  # as a `WaitingList` has it
    page: str  # the route on which such files are uploaded and previewed
    template: str
    read: Read
    plan: Callable[[Project, str, bytes, WordFile, bool | None], ListPlan]
    add: Callable[[HttpRequest, Project, str, bytes, Mapping, Decision], None]


class ListForm(forms.Form):
    """Only ever shown: the reader checks what comes back, since only it knows the file's columns."""

    def __init__(self, file: WordFile, plan: ListPlan | None, *, needs_spelling: bool) -> None:
        super().__init__(initial=file.mapping._asdict())
        listing, encoding, none = file.listing, file.mapping.encoding, [("", "None")]
        if plan and plan.similar:
            self.fields["replace"] = forms.ChoiceField(
                label=f"Is this a version of “{plan.similar}”?",
                choices=[("yes", "Update that one"), ("no", "Add this separately")],
                initial="yes" if plan.updates else "no",
                required=False,
            )
        menus = [
            ("transcription", "Forms, as you transcribe them", listing.forms, []),
            ("translation", "Glosses", listing.glosses, none),
            ("spelling", "The community's spelling", listing.spellings, [] if needs_spelling else none),
        ]
        for name, label, menu, first in menus:
            if len(menu.choices) > (name != "translation"):
                choices = [*first, *((choice.name, _label(choice)) for choice in menu.choices)]
                self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        if encoding:
            choices = list(({encoding: encoding} | ENCODINGS).items())
            self.fields["encoding"] = forms.ChoiceField(label="Encoding", choices=choices, required=False)
        self.languages = LanguagesForm(file.mapping, listing.glosses.choices)


def take_list(request: HttpRequest, project: Project, kind: ListKind, name: str, data: bytes) -> bool:
    try:
        hold_list(project, kind.name, name, data, kind.read)
    except FormatError as error:
        messages.error(request, str(error))
        return False
    return True


def preview(request: HttpRequest, project: Project, kind: ListKind) -> HttpResponse | None:
    """The first file that waits, if there is one. The kind's own page shows it in its own place."""
    waiting = list(project.waiting_lists.filter(kind=kind.name))
    if not waiting:
        return None
    menus = request.GET if request.GET.get("waiting") == str(waiting[0].pk) else QueryDict()
    file = _read(request, waiting[0], kind, _chosen(menus))
    context = {"project": project, "waiting": waiting[0], "others": waiting[1:], "file": file}
    if file:
        entries, plan = file.listing.entries, None
        try:
            plan = kind.plan(project, waiting[0].name, _load(waiting[0]), file, _decision(menus).replace)
        except FormatError as error:
            messages.error(request, str(error))
        context |= {
            "plan": plan,
            "form": ListForm(file, plan, needs_spelling=kind.name == WaitingList.Kind.SPELLINGS),
            "entries": entries[:_SHOWN],
            "variants": sum(len(entry.forms) - 1 for entry in entries),
            "glossed": sum(any(sense.glosses for sense in entry.senses) for entry in entries),
            "with_ids": sum(bool(entry.guid) for entry in entries),
        }
    return render(request, kind.template, context)


def decide(request: HttpRequest, project: Project, kind: ListKind) -> HttpResponse:
    wanted = request.POST.get("waiting")
    waiting = next(
        (row for row in project.waiting_lists.filter(kind=kind.name) if str(row.pk) == wanted), None
    )
    if not waiting:
        messages.info(request, "That file has been added or discarded already.")
        return redirect(kind.page, project.pk)
    try:
        if "discard" not in request.POST:
            kind.add(
                request, project, waiting.name, _load(waiting), _chosen(request.POST), _decision(request.POST)
            )
        discard_list(waiting)
    except REFUSALS as error:
        messages.error(request, str(error))
    return redirect(kind.page, project.pk)


def _chosen(menus: QueryDict) -> Mapping:
    return Mapping.from_menus({clean(name): clean(menus.get(name, "")) for name in menus})


def _decision(menus: QueryDict) -> Decision:
    return Decision(_REPLACE.get(menus.get("replace", "")), menus.get("confirmed", ""))


def _load(waiting: WaitingList) -> bytes:
    try:
        return files.load(waiting.file.name)
    except FileNotFoundError:
        raise FormatError(waiting.name, "the file was lost; discard it and upload it again") from None


def _read(request: HttpRequest, waiting: WaitingList, kind: ListKind, chosen: Mapping) -> WordFile | None:
    """Under another encoding the columns may have other names. A choice that fails is not kept."""
    errors, file = [], None
    for attempt, _ in groupby([chosen, Mapping(encoding=chosen.encoding), Mapping()]):
        try:
            file = kind.read(waiting.project, waiting.name, _load(waiting), attempt)
            break
        except FormatError as error:
            errors.append(str(error))
    if errors:
        messages.error(request, errors[0])
    return file


def _label(choice: Choice) -> str:
    language = f", in {choice.language}" if choice.language not in ("", choice.name) else ""
    return f"{choice.name} ({choice.filled:,}{language})"
