from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from induction.lookalikes import lookalikes
from lexicon_app.errors import UserError
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.texts import inventory
from lexicon_app.texts.downloads import profile_download
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import name_and_bytes


@project_view()
def phonemes(request: HttpRequest, project: Project) -> HttpResponse:
    if request.method == "POST":
        _change(request, project)
        messages.success(request, "Saved. The next run will use it, and every judgment is kept.")
        return redirect("phonemes", project.pk)
    symbols = {symbol.text: symbol for symbol in inventory.symbols(project)}
    context = {
        "project": project,
        "page": page_of(request, list(symbols.values()), 200),
        "total": len(symbols),
        "merge_menus": [("Read", "symbol"), ("as", "into")],
        "rare": [symbol for symbol in symbols.values() if symbol.rare][:40],
        "lookalikes": [
            (symbols[other], symbols[usual]) for usual, *others in lookalikes(symbols) for other in others
        ],
    }
    return render(request, "texts/phonemes.html", context)


@project_view()
def profile(request: HttpRequest, project: Project) -> FileResponse:
    return profile_download(project)


def _change(request: HttpRequest, project: Project) -> None:
    posted = request.POST
    if files := request.FILES.getlist("files"):
        inventory.import_profile(project, *name_and_bytes(files[0]))
    elif "multigraphs" in posted:
        multigraphs = posted.get("multigraphs", "").replace(",", " ").split()
        ignore_tone, now = "ignore_tone" in posted, project.inventory
        if "shown" in posted:  # what was changed since the page was opened stays so
            shown = set(posted.get("shown", "").split())
            added, removed = set(multigraphs) - shown, shown - set(multigraphs)
            multigraphs = [*(set(now.multigraphs) - removed), *added]
            ignore_tone = now.ignore_tone if ignore_tone == ("shown_ignore_tone" in posted) else ignore_tone
        inventory.change_inventory(project, multigraphs=multigraphs, ignore_tone=ignore_tone)
    elif "separate" in posted:
        merges = {old: new for old, new in project.inventory.merges.items() if old != posted["separate"]}
        inventory.change_inventory(project, merges=merges)
    elif (symbol := posted.get("symbol")) and (into := posted.get("into")):
        inventory.merge_symbols(project, symbol, into)
    else:
        raise UserError("Choose a symbol, and the one to read it as.")
