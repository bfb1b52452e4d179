"""The changes to time, each as a method, a route and what is sent. A query only tells two of them apart."""

from typing import Any

PROJECT = "projects/<int:project_id>/"
API = f"api/v1/{PROJECT}"
SEAT = "judge/<uuid:speaker_uuid>/with/<int:assistant_id>/"
LEXEME = f"{PROJECT}lexicon/lexemes/<uuid:lexeme_uuid>/"


def writes(values: dict[str, Any]) -> list[tuple[str, str, Any]]:
    verdict = {"entry": values["card_entry"], "verdict": "correct"}
    pair, sentence = {"form": "nono", "gloss": "new"}, {"transcription": "o l a", "translation": "hello"}
    seen, sense = {"version": values["version"]}, {"id": values["sense_uuid"], "definition": "A thing."}
    decision = seen | {"decision": "incorrect"}
    subjects = {"voice": "voice-1", "judge": values["speaker_id"], "text": values["corpus_id"]}
    consent = {"change": {"action": "withdraw"}, "erase": {"understood": "on"}}
    return [
        ("POST", f"{SEAT}verdicts/", verdict),
        ("POST", f"{SEAT}verdicts/?corrected", verdict | {"verdict": "incorrect", "corrected_form": "nono"}),
        ("POST", f"{API}judgments/", verdict | {"speaker": "speaker-1"}),
        ("POST", f"{API}decisions/", {"entry": values["uuid"], "decision": "incorrect"}),
        ("POST", f"{API}entries/", pair),
        ("POST", f"{API}lexemes/", {"form": "nono", "senses": [{"gloss": "new"}]}),
        ("PATCH", f"{API}lexemes/<uuid:uuid>/", seen | {"homonym": 2}),
        ("PATCH", f"{API}lexemes/<uuid:uuid>/?sense", seen | {"senses": [sense]}),
        ("POST", f"{API}lexemes/<uuid:uuid>/merge/", seen | {"lexemes": values["ticked"]["lexemes"][1:]}),
        ("POST", f"{API}lexemes/<uuid:uuid>/split/", seen | {"senses": [values["sense_uuid"]]}),
        ("PUT", f"{API}spelling/", {"entry": values["uuid"], "spelling": "nono"}),
        *(("POST", f"{PROJECT}lexicon/rows/{action}/", values["ticked"]) for action in ("accept", "merge")),
        ("POST", f"{PROJECT}lexicon/glossing/", values["word"]),
        ("POST", f"{PROJECT}lexicon/glossing/?everywhere", values["word"] | {"everywhere": True}),
        ("POST", f"{PROJECT}lexicon/add/", pair),
        ("POST", f"{PROJECT}lexicon/add/?letter-of-no-text", pair | {"form": "noʘo"}),
        ("POST", f"{PROJECT}lexicon/edition/", {"title": "Words", "alphabet": "a b c"}),
        ("POST", f"{LEXEME}senses/<uuid:sense_uuid>/example/", {"choose": values["utterance_id"]}),
        ("POST", f"{LEXEME}senses/<uuid:sense_uuid>/decide/", decision),
        ("POST", f"{LEXEME}undo/<uuid:change_uuid>/", {}),
        ("POST", f"{PROJECT}texts/slips/<uuid:slip_uuid>/", {"outcome": "accepted"}),
        ("POST", f"{PROJECT}sessions/inbox/<int:judgment_id>/", {"outcome": "read"}),
        ("POST", f"{PROJECT}settings/languages/", {"action": "add", "tag": "pt"}),
        ("POST", f"{PROJECT}sessions/send/", values["ticked"]),
        ("POST", f"{PROJECT}sessions/quick/", {}),
        ("POST", f"{API}sessions/?selection=sample", {"selection": "sample"}),
        ("POST", f"{API}sessions/<int:pk>/close/", {}),
        ("POST", f"{API}speakers/", {"name": "speaker-0"}),
        ("PATCH", f"{API}speakers/<int:pk>/", {"named": True}),
        ("POST", f"{API}speakers/<int:pk>/code/", {}),
        ("POST", f"{API}runs/", {}),
        ("POST", f"{API}spelling/", {}),
        ("POST", f"{API}comparisons/", {"models": ["joint", "dpseg"]}),
        ("POST", f"{API}comparisons/<int:comparison_id>/session/", {"top": 1000}),
        ("POST", f"{API}tunings/", {"model": "dpseg"}),
        ("PATCH", API, {"language": "Spanish"}),
        ("PATCH", f"{API}recordings/<int:pk>/", {"corpus": None}),
        ("PATCH", f"{API}corpora/<int:pk>/", {"keep_case": True}),
        ("PATCH", f"{API}inventory/", {"merges": {"a": "e"}}),
        ("PATCH", f"{API}utterances/<int:pk>/", sentence),
        ("POST", f"{API}corpora/<int:pk>/utterances/", {"utterances": [sentence | {"id": "new"}]}),
        ("POST", f"{API}corpora/?small", b"transcription\ttranslation\no l a\thello\n"),
        ("POST", f"{API}runs/<int:pk>/choose/", {}),
        *(
            ("POST", f"{PROJECT}settings/consent/{page}/?{kind}", sent | {"kind": kind, "id": id})
            for page, sent in consent.items()
            for kind, id in subjects.items()
        ),
        ("DELETE", f"{API}recordings/<int:pk>/", {}),
        ("DELETE", f"{API}references/", {}),
        ("DELETE", f"{API}comparisons/<int:pk>/", {}),
        ("DELETE", f"{API}word-lists/<int:pk>/", {}),
        ("DELETE", f"{API}runs/<int:pk>/", {}),
        ("DELETE", f"{API}corpora/<int:pk>/", {}),
        ("POST", f"{PROJECT}settings/erase/", {"name": "Benchmark"}),
    ]
