"""What a text's page asks for while a word is being glossed."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_GET, require_POST

from lexicon_app.errors import UserError
from lexicon_app.lexicon import glossing
from lexicon_app.lexicon.sense_choices import sense_choices
from lexicon_app.models import Project, Utterance
from lexicon_app.models.entries import LONGEST_GLOSS
from lexicon_app.projects.access import project_view
from lexicon_app.web.forms import InLanguage
from lexicon_app.web.requests import cleaned, row_with_id


class QuestionForm(forms.Form):
    form = forms.CharField()
    gloss = forms.CharField(required=False, max_length=LONGEST_GLOSS)


class ChoiceForm(InLanguage):
    start = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    text = forms.CharField(strip=False)
    sense = forms.UUIDField(required=False)
    gloss = forms.CharField(required=False, max_length=LONGEST_GLOSS)
    everywhere = forms.BooleanField(required=False)


class ForgettingForm(forms.Form):
    forget = forms.UUIDField()


@project_view()
@require_GET
def senses(request: HttpRequest, project: Project) -> HttpResponse:
    form = QuestionForm(request.GET)
    found = sense_choices(project, **form.cleaned_data) if form.is_valid() else []
    return JsonResponse({"senses": [choice._asdict() for choice in found]})


@project_view()
@require_POST
def gloss(request: HttpRequest, project: Project) -> HttpResponse:
    utterance = row_with_id(Utterance.objects.visible(project), request.POST.get("utterance", ""))
    try:
        if "forget" in request.POST:
            glossing.forget_choice(
                utterance, cleaned(ForgettingForm(request.POST))["forget"], user=request.user
            )
        else:
            glossing.gloss_word(utterance, user=request.user, **cleaned(ChoiceForm(project, request.POST)))
    except UserError as error:
        return JsonResponse({"error": str(error)}, status=400)
    return HttpResponse(status=204)
