from django.urls import path

from lexicon_app.lexicon.api.entries import Entries
from lexicon_app.lexicon.api.glosses import Glosses
from lexicon_app.lexicon.api.lexemes import Lexemes
from lexicon_app.lexicon.views import browsing, editing, glossing, lexemes, workbench
from lexicon_app.web.routing import project_api, project_pages, resource, under

_lexeme = under(
    "lexicon/lexemes/<uuid:lexeme_uuid>/",
    path("", lexemes.page, name="lexeme"),
    path("parts/", lexemes.parts, name="lexeme_parts"),
    path("rearrange/", editing.rearrange, name="rearrange_lexeme"),
    path("merge/", editing.merge, name="merge_lexeme"),
    path("undo/<uuid:change_uuid>/", editing.undo, name="undo_change"),
    path("senses/<uuid:sense_uuid>/", lexemes.concordance, name="concordance"),
    path("senses/<uuid:sense_uuid>/decide/", editing.decide, name="decide_sense"),
    path("senses/<uuid:sense_uuid>/example/", editing.choose_example, name="choose_example"),
)

urlpatterns = [
    project_pages(
        path("lexicon/", workbench.lexicon, name="lexicon"),
        path("lexicon/rows/<slug:action>/", workbench.act, name="act_on_rows"),
        path("lexicon/rows/undo/<uuid:change_uuid>/", workbench.undo_rows, name="undo_rows"),
        path("lexicon/add/", editing.add, name="add_entry"),
        path("lexicon/glossing/", glossing.gloss, name="gloss_word"),
        path("lexicon/glossing/senses/", glossing.senses, name="word_senses"),
        path("lexicon/pairs/", browsing.pairs, name="pairs"),
        path("lexicon/words/", browsing.words, name="words"),
        path("lexicon/<uuid:uuid>/", browsing.entry, name="entry"),
        _lexeme,
    ),
    project_api(resource("entries", Entries, "api-entry"), resource("lexemes", Lexemes, "api-lexeme")),
    project_api(
        path(
            "utterances/<int:pk>/glosses/",
            Glosses.as_view({"get": "words", "post": "choose", "delete": "forget"}),
        ),
        path("senses/", Glosses.as_view({"get": "offer"})),
    ),
]
