from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from lexicon_app.errors import REFUSALS, UserError
from lexicon_app.languages import retagging
from lexicon_app.languages.coverage import coverage
from lexicon_app.languages.switching import switch_language
from lexicon_app.models import Project, Utterance
from lexicon_app.projects.access import project_view
from lexicon_app.texts.translation_language import checked_tag
from lexicon_app.web.language_names import language_name


@project_view()
def languages(request: HttpRequest, project: Project) -> HttpResponse:
    if request.method != "POST":
        return render(request, "languages/list.html", {"project": project, "rows": coverage(project)})
    try:
        messages.success(request, _act(project, request.POST))
    except REFUSALS as error:
        messages.error(request, str(error))
    return redirect("languages", project.pk)


def _act(project: Project, posted: QueryDict) -> str:
    action, tag = posted.get("action"), posted.get("language", "")
    if action == "add":
        retagging.add_language(project, tag := checked_tag(posted.get("tag", "")))
        return f"Senses can now be glossed, and sentences translated, in {language_name(tag)}."
    if tag not in (project.gloss_tag, *project.other_tags):
        raise UserError("The project no longer has that language.")
    if action == "retag":
        glossed = _glossed_lists(project)
        retagging.retag(project, tag, after := checked_tag(posted.get("tag", "")))
        return f"What was tagged “{tag}” is now tagged “{after}”." + "".join(
            f" “{name}” says that its glosses are in “{tag}”, so they are kept as a further language. "
            "If they are not, add it again and choose them as its glosses."
            for name in sorted(glossed - _glossed_lists(project))
        )
    if action == "remove":
        retagging.remove_language(project, tag)
        return f"{language_name(tag)} has been removed."
    if action != "use":
        raise UserError("Choose what to do.")
    switch_language(project, tag)
    lacking = Utterance.objects.visible(project).filter(translation="").count()
    said = f" Sentences with no translation into it: {lacking:,}." if lacking else ""
    advice = "" if project.current_run_id else " Start a run to find its meanings."
    return f"The models now use {language_name(tag)}.{said}{advice}"


def _glossed_lists(project: Project) -> set[str]:
    return {each.name for each in project.word_lists.all() if each.mapping.get("translation")}
