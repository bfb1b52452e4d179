from django.apps import AppConfig

from lexicon_app import signals


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        from annotation.consent.catching_up import catch_up
        from annotation.consent.copies import discard_copies
        from annotation.consent.evidence import reconsider
        from annotation.consent.leaving_out import erase_all_withdrawn
        from annotation.judging.languages import follow_tag
        from annotation.judging.outcomes import put_back_undone
        from annotation.speakers import members, roster, spoken_words

        signals.member_joined.connect(members.seat_invited)
        signals.member_removed.connect(members.shut_out)
        signals.evidence_changed.connect(reconsider)
        signals.known_words_changed.connect(reconsider)
        signals.leaving_out_withdrawn.connect(erase_all_withdrawn)
        signals.removing_withdrawn_text.connect(discard_copies)
        signals.consent_noted.connect(catch_up)
        signals.change_undone.connect(put_back_undone)
        signals.language_retagged.connect(follow_tag)
        signals.spoken_words_wanted.connect(spoken_words.files_by_form)
        signals.unnamed_judges_wanted.connect(roster.unnamed_judges)
        signals.speakers_language_wanted.connect(roster.commonest_language)
