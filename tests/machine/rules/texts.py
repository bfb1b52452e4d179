"""Uploading, correcting and marking texts, and what else a run reads."""

from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from tests.machine.language import LEMMAS, WORDS, Sentence, as_file, as_lift, new_sentence
from tests.machine.world import NothingToDo, World, step

MOST_TEXTS = 3


class Texts(World):
    def add_text(self):
        name = self.memory.word("Talq")
        self._upload(name, dict(self._sentence(name) for _ in range(4)), replace=False)

    @step
    def upload(self):
        memory = self.memory
        if returning := [name for name, sentences in memory.removed.items() if sentences]:
            name = self.pick(returning)
            memory.withdrawn.discard(name)
            sentences = memory.removed.pop(name)
            fresh = {id: Sentence(old.voice, old.uploaded, old.uploaded) for id, old in sentences.items()}
            self._upload(name, fresh, replace=False)
        elif len(memory.texts) < MOST_TEXTS:
            self.add_text()
        else:
            raise NothingToDo

    @step
    def upload_again(self):
        name = self.pick(self.memory.texts)
        sentences = {id: replace(old) for id, old in self.memory.texts[name].items() if self.chance(0.85)}
        for sentence in sentences.values():
            if self.chance(0.2):
                sentence.upload_again(f"{sentence.uploaded[1]} too")
        self._upload(name, sentences | dict([self._sentence(name)]), replace=True)

    @step
    def remove_text(self):
        name = self.pick(self.memory.texts)
        self.linguist.post(f"texts/{self.text_id(name)}/remove/")
        if name in self.memory.withdrawn:
            self.waiting.pop(name, None)  # its waiting version goes with it
        self.memory.remove(name)

    @step
    def mark_words(self):
        key, sentence = self.pick(self.memory.shown_sentences().items())
        text = sentence.shown[0]
        words = self.pick([text, text.replace(" ", "", 1), text.replace("ku ", " ku ")]).split()
        self.linguist.send("patch", f"api/utterances/{self.sentence_id(*key)}/", words=words)
        sentence.words, sentence.marked = words, True

    @step
    def correct_sentence(self):
        key, sentence = self.pick(self.memory.shown_sentences().items())
        (transcription, translation), word = sentence.shown, self.pick(WORDS)
        transcription += f" {word}" if self.chance(0.6) else ""
        translation += f" {WORDS[word]}"
        path = f"api/utterances/{self.sentence_id(*key)}/"
        self.linguist.send("patch", path, transcription=transcription, translation=translation)
        sentence.correct(transcription, translation)

    @step
    def change_phonemes(self):
        multigraphs, merges = self.pick([[], ["ng"]]), self.pick([{}, {"e": "i"}])
        self.linguist.send("patch", "api/inventory/", multigraphs=multigraphs, merges=merges)

    @step
    def change_word_lists(self):
        if (lists := self.owner.listed("api/word-lists/")) and self.chance(0.5):
            self.linguist.post(f"texts/word-lists/{self.pick(lists)['id']}/remove/")
            return
        glosses = {form: LEMMAS.get(WORDS[form], WORDS[form]) for form in self.some(WORDS, 3)}
        self.tell(f"The list has {glosses}")
        table = "\n".join(map(",".join, [("form", "gloss"), *glosses.items()])).encode()
        name, data = self.pick([("known.csv", table), ("flex.lift", as_lift(glosses))])
        self.linguist.post("api/word-lists/", file=SimpleUploadedFile(name, data), replace=self.chance(0.5))

    @step
    def preview_file(self):
        """A new version of a text, which is left waiting."""
        name = self.pick(name for name in self.memory.texts if name not in self.waiting)
        sentences = {id: old for id, old in self.memory.texts[name].items() if self.chance(0.9)}
        sentences = {id: Sentence(old.voice, old.uploaded, old.uploaded) for id, old in sentences.items()}
        sentences |= [self._sentence(name)]
        self.tell(f"{name} waits with {[(each.voice, each.uploaded[0]) for each in sentences.values()]}")
        self.linguist.post("texts/upload/", files=SimpleUploadedFile(name, as_file(name, sentences)))
        self.waiting[name] = sentences, len(self.memory.erased)

    @step
    def decide_on_preview(self):
        sentences, erased = self.waiting.pop(name := self.pick(self.waiting))
        if not (upload := self.project.uploads.filter(name=name).first()):
            assert len(self.memory.erased) > erased, "A waiting file is gone"
            return
        path = f"texts/preview/{upload.pk}/"
        if name not in self.memory.texts or self.chance(0.2):
            self.linguist.post(path, discard="on")
            return
        page = html.fromstring(self.linguist.post(path, choose="on", replace="yes", spacing="words").words)
        self.linguist.post(path, confirmed=page.xpath("//input[@name='confirmed']/@value")[0])
        for id in sentences.keys() & self.memory.texts[name].keys():
            uploaded, sentences[id] = sentences[id].uploaded, self.memory.texts[name][id]
            sentences[id].upload_again(uploaded[1])
        self.memory.update(name, sentences)

    def _sentence(self, text):
        while len(self.memory.voices) < 2:
            self.memory.voices.append(self.memory.word("Voxq"))
        return self.memory.word("s"), new_sentence(self.dice, text, self.pick(self.memory.voices))

    def _upload(self, name, sentences, *, replace):
        self.tell(f"{name} has {[(each.voice, each.uploaded[0]) for each in sentences.values()]}")
        file = SimpleUploadedFile("text.tsv", as_file(name, sentences))
        tiers = {"transcription": "transcription", "translation": "translation"}
        self.linguist.post("api/corpora/", file=file, name=name, spacing="words", replace=replace, **tiers)
        self.memory.update(name, sentences)
