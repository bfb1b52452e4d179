"""Speakers who go on judging whatever happens, and who remember what the site acknowledged."""

import random
import threading
from itertools import count

import requests


class Judge(threading.Thread):
    """Like a phone, it sends a verdict again under the same key until it is acknowledged."""

    def __init__(self, url, headers, speaker, entries):
        super().__init__(daemon=True)
        self.url, self.headers, self.speaker, self.entries = url, headers, speaker, entries
        self.acknowledged, self.refusals, self.retries = {}, [], 0
        self.stopped = threading.Event()
        self.start()

    def run(self):
        choose = random.Random(self.speaker).choice
        for number in count():
            key, entry, verdict = (
                f"{self.speaker}-{number}",
                choose(self.entries),
                choose(["correct", "unsure"]),
            )
            while not self.stopped.wait(0.15):
                if self._send(speaker=self.speaker, key=key, entry=entry, verdict=verdict):
                    self.acknowledged[key] = (entry, verdict)
                    break
                self.retries += 1
            else:
                return

    def _send(self, **verdict):
        try:
            answer = requests.post(self.url, json=verdict, headers=self.headers, timeout=90)
        except requests.RequestException:
            return False
        if 400 <= answer.status_code < 500:
            self.refusals.append(answer.text)
        return answer.ok

    def close(self):
        self.stopped.set()
        self.join()
