from django.apps import AppConfig

from lexicon_app import signals


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        from annotation.speakers.spoken_words import pass_on_word

        signals.entry_corrected.connect(pass_on_word)
