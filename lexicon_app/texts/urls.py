from django.urls import path

from lexicon_app.texts.api.corpora import Corpora
from lexicon_app.texts.api.inventory import Inventory
from lexicon_app.texts.api.recordings import Recordings
from lexicon_app.texts.api.slips import Slips
from lexicon_app.texts.api.utterances import Utterances
from lexicon_app.texts.api.word_lists import WordLists
from lexicon_app.texts.views import corpora, inventory, recordings, slips, uploads, utterances, word_lists
from lexicon_app.web.routing import project_api, project_pages, resource, under

_pages = under(
    "texts/",
    path("", corpora.corpus_list, name="corpora"),
    path("<int:corpus_id>/", corpora.corpus, name="corpus"),
    path("<int:corpus_id>/remove/", corpora.remove, name="remove_corpus"),
    path("upload/", uploads.upload, name="upload"),
    path("preview/", uploads.next_preview, name="next_preview"),
    path("preview/<int:upload_id>/", uploads.preview, name="preview"),
    path("sentences/", utterances.suggestions, name="suggestions"),
    path("sentences/<int:utterance_id>/", utterances.utterance, name="utterance"),
    path("sentences/<int:utterance_id>/cuts/", utterances.cut, name="cut"),
    path("sentences/<int:utterance_id>/audio/", utterances.clip, name="clip"),
    path("slips/", slips.slips, name="slips"),
    path("slips/<uuid:slip_uuid>/", slips.resolve, name="resolve_slip"),
    path("phonemes/", inventory.phonemes, name="phonemes"),
    path("phonemes/profile/", inventory.profile, name="profile"),
    path("word-lists/", word_lists.word_lists, name="word_lists"),
    path("word-lists/<int:word_list_id>/remove/", word_lists.remove, name="remove_word_list"),
    path("recordings/", recordings.recording_list, name="recordings"),
    path("recordings/<int:recording_id>/text/", recordings.rematch, name="rematch_recording"),
    path("recordings/<int:recording_id>/remove/", recordings.remove, name="remove_recording"),
)

urlpatterns = [
    path("sample/", corpora.sample, name="sample"),
    project_pages(_pages),
    project_api(
        resource("corpora", Corpora, "api-corpus"),
        resource("utterances", Utterances, "api-utterance"),
        resource("slips", Slips, "api-slip"),
        resource("word-lists", WordLists, "api-word-list"),
        resource("recordings", Recordings, "api-recording"),
        path("inventory/", Inventory.as_view({"get": "retrieve", "patch": "partial_update"})),
        path("inventory/profile/", Inventory.as_view({"get": "profile", "post": "import_profile"})),
    ),
]
