from django.apps import AppConfig

from lexicon_app import signals


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        from annotation.consent.leaving_out import erase_all_withdrawn
        from annotation.speakers import members

        signals.member_joined.connect(members.seat_invited)
        signals.member_removed.connect(members.shut_out)
        signals.leaving_out_withdrawn.connect(erase_all_withdrawn)
