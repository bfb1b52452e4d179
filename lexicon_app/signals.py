"""What a lower subject tells the higher ones, which it may not import. Each app's `ready` connects them."""

from django.dispatch import Signal

word_list_added = Signal()  # project
lexicon_published = Signal()  # project, inside the run's transaction
lexicon_edited = Signal()  # project and change, inside its transaction
known_words_changed = Signal()  # project, in a follow-up
evidence_changed = Signal()  # project, inside a transaction after which other entries may be withdrawn
words_glossed = Signal()  # corpus and words, whose analyses are given their entries before they are saved
change_undone = Signal()  # change, to the dictionary
removing_withdrawn_text = Signal()  # corpus, while its sentences are still there
analyses_removed = Signal()  # project
member_joined = Signal()  # membership and place, inside the invitation's transaction
member_removed = Signal()  # membership, inside the removal's transaction
leaving_out_withdrawn = Signal()  # project, a scratch copy for its archive; the answer is judges' names
consent_noted = Signal()  # project, in a scratch copy of a backup, and notes; the answer is a count
files_deleted = Signal()  # names, of stored files
spoken_words_wanted = Signal()  # project; the answer is each recorded form's stored file
unnamed_judges_wanted = Signal()  # project; the answer is the names that exports must not give
speakers_language_wanted = Signal()  # project; the answer is a language's code, or empty
language_chosen = Signal()  # project and tag, of the language that its models are to use
language_retagged = Signal()  # project, and the tag before and after, inside the transaction
