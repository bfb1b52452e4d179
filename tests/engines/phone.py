"""What a speaker does, through WebDriver."""

import os
from pathlib import Path

from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from annotation.speakers.codes import issue_code
from tests.engines import drivers

WIDTH = 360


class Phone:
    def __init__(self, engine, profile, lease):
        self.engine, self.profile, self.lease = engine, profile, lease
        profile.mkdir()
        self.start()

    def start(self):
        self.driver = getattr(drivers, self.engine)(self.profile)
        self.run = self.driver.execute_script

    def close(self):
        self.driver.quit()

    def until(self, condition):
        try:
            return WebDriverWait(self.driver, 20, 0.1, [WebDriverException]).until(lambda _: condition())
        except TimeoutException:
            shown = self.run("return document.body.innerText")
            raise AssertionError(f"Gave up waiting at {self.driver.current_url}:\n{shown}") from None

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def seen(self, selector):
        self.until(lambda: self.shows(selector))
        return self.find(selector)

    def shows(self, selector):
        """The drivers' own test takes all of a closed <details> to be hidden, even its summary."""
        return self.run("return document.querySelector(arguments[0])?.checkVisibility()", selector)

    def reads(self, selector, text):
        self.until(
            lambda: self.shows(selector) and self.find(selector).get_property("innerText").strip() == text
        )

    def press(self, selector):
        element = self.seen(selector)
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def join(self, speaker):
        self.driver.get(f"{self.lease.url}/join/")
        self.type_code(speaker)

    def type_code(self, speaker):
        self.seen("#code").send_keys(issue_code(speaker).lower())
        self.press("button.primary")
        self.reads("#who", speaker.name)

    def card(self):
        self.seen("#card[data-ready]")
        return self.find("#form").text, self.find("#gloss").text

    def answer(self, verdict):
        shown = self.card()
        self.press(f"[data-verdict={verdict}]")
        return (*shown, verdict)

    def hand_to(self, speaker):
        self.press("#who")
        self.press(f"[data-seat][href*='{speaker.uuid}']")
        self.reads("#who", speaker.name)

    def attach(self, recording):
        """As the phone's recorder does, whose own screen WebDriver cannot reach."""
        self.card()
        self.press("#more summary")
        self.run("document.getElementById('voice-file').hidden = false")
        self.find("#voice-file").send_keys(str(recording))
        self.run("document.getElementById('voice-file').hidden = true")
        self.until(lambda: self.run("return document.getElementById('voice-heard').duration > 0"))

    def look(self, name):
        """Checks that the page fits a phone, and saves it to the folder FIELDLEX_SCREENSHOTS."""
        drivers.narrow(self.driver, WIDTH, 740)
        self.until(lambda: self.run("return innerWidth") == WIDTH)
        if folder := os.environ.get("FIELDLEX_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"{self.engine}-{name}.png")
        assert self.run("return document.documentElement.scrollWidth") <= WIDTH
