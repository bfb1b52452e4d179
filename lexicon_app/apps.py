from django.apps import AppConfig
from django.db.models.signals import post_delete

from lexicon_app import signals


class LexiconConfig(AppConfig):
    name = "lexicon_app"

    def ready(self) -> None:
        from lexicon_app.archives.kept_backups import give_up_files
        from lexicon_app.languages.choosing import choose_language
        from lexicon_app.lexicon.glossed_lexemes import learn_glossed_words, refresh_glossed
        from lexicon_app.lexicon.summaries import sum_up_project
        from lexicon_app.projects.access_notes import note_revoked
        from lexicon_app.spelling.pairs import keep_spelling_current, spell_new_forms

        signals.known_words_changed.connect(sum_up_project)
        signals.words_glossed.connect(learn_glossed_words)
        signals.analyses_removed.connect(refresh_glossed)
        signals.word_list_added.connect(keep_spelling_current)
        signals.lexicon_published.connect(keep_spelling_current)
        signals.lexicon_edited.connect(spell_new_forms)
        signals.language_chosen.connect(choose_language)
        signals.files_deleted.connect(give_up_files)
        for secret in ("ApiToken", "Invitation"):
            post_delete.connect(note_revoked, self.get_model(secret))
