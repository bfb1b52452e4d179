from django.contrib.auth.views import LogoutView, PasswordResetConfirmView
from django.urls import URLPattern, URLResolver, include, path, reverse_lazy

from lexicon_app.views import (
    accounts,
    archives,
    corpora,
    exports,
    health,
    inventory,
    lexicon,
    members,
    projects,
    recordings,
    runs,
    spelling,
    uploads,
    utterances,
    word_lists,
)

reset = PasswordResetConfirmView.as_view(
    template_name="accounts/password.html", post_reset_login=True, success_url=reverse_lazy("projects")
)

texts = [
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
    path("phonemes/", inventory.phonemes, name="phonemes"),
    path("phonemes/profile/", inventory.profile, name="profile"),
    path("word-lists/", word_lists.word_lists, name="word_lists"),
    path("word-lists/<int:word_list_id>/remove/", word_lists.remove, name="remove_word_list"),
    path("recordings/", recordings.recording_list, name="recordings"),
    path("recordings/<int:recording_id>/remove/", recordings.remove, name="remove_recording"),
]

project: list[URLPattern | URLResolver] = [
    path("", projects.overview, name="project"),
    path("texts/", include(texts)),
    path("runs/", runs.start, name="start_run"),
    path("runs/new/", runs.start_with_options, name="new_run"),
    path("runs/<int:run_id>/", runs.run, name="run"),
    path("runs/<int:run_id>/progress/", runs.progress, name="run_progress"),
    path("runs/<int:run_id>/cancel/", runs.cancel, name="cancel_run"),
    path("runs/<int:run_id>/choose/", runs.choose, name="choose_run"),
    path("runs/<int:run_id>/remove/", runs.remove, name="remove_run"),
    path("lexicon/", lexicon.lexicon, name="lexicon"),
    path("lexicon/<uuid:uuid>/", lexicon.entry, name="entry"),
    path("lexicon/<uuid:uuid>/spelling/", spelling.correct, name="correct_spelling"),
    path("lexicon/spelling/", spelling.spelling, name="spelling"),
    path("lexicon/words/", lexicon.words, name="words"),
    path("lexicon/export/", exports.exports, name="exports"),
    path("lexicon/export/<slug:name>/", exports.export_file, name="export"),
    path("settings/", projects.settings, name="settings"),
    path("settings/erase/", projects.erase, name="erase_project"),
    path("settings/archive/", archives.archive, name="archive"),
    path("settings/archive/download/", archives.download_archive, name="download_archive"),
    path("settings/members/", members.members, name="members"),
    path("settings/members/<int:membership_id>/", members.member, name="member"),
    path("settings/members/invite/", members.new_invitation, name="invite"),
    path(
        "settings/members/invite/<int:invitation_id>/revoke/",
        members.revoke_invitation,
        name="revoke_invitation",
    ),
]

urlpatterns = [
    path("", projects.project_list, name="projects"),
    path("healthz", health.health, name="health"),
    path("sample/", projects.sample, name="sample"),
    path("projects/<int:project_id>/", include(project)),
    path("import/", archives.import_archive, name="import_archive"),
    path("backups/", archives.backups, name="backups"),
    path("backups/download/", archives.download_backup, name="download_backup"),
    path("sign-in/", accounts.SignIn.as_view(), name="login"),
    path("sign-out/", LogoutView.as_view(), name="logout"),
    path("setup/<slug:secret>/", accounts.invitation, name="setup"),
    path("invitation/<slug:secret>/", accounts.invitation, name="invitation"),
    path("reset/<uidb64>/<token>/", reset, name="reset"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke_token"),
]
