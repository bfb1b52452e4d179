"""A program in a terminal window, for a person to read, type in and close."""

import os
import re
import select
import subprocess
from contextlib import suppress

from tests.servers import end, wait_for

_STYLES = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|\].*?\x07)")


class Window:
    def __init__(self, command, environment, folder):
        import termios  # which Windows lacks

        self._keys, screen = os.openpty()
        termios.tcsetwinsize(screen, (200, 400))  # so that no link is wrapped
        self._shown, self.open = b"", True
        self.process = subprocess.Popen(
            # A new window heeds Ctrl+C and hang-ups, even if the tests were started ignoring them.
            ["/usr/bin/env", "--default-signal", "setsid", "--ctty", *command],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            env=environment,
            cwd=folder,
        )
        os.close(screen)

    def text(self):
        while self.open and select.select([self._keys], [], [], 0)[0]:
            try:
                self._shown += os.read(self._keys, 2**16)
            except OSError:  # its programs have all ended
                break
        # Wine's console moves the cursor in place of a space.
        return _STYLES.sub("", self._shown.decode(errors="replace").replace("\x1b[1C", " "))

    def shows(self, words, seconds=180):
        with suppress(AssertionError):  # what it shows instead says more
            wait_for(lambda: self.process.poll() is not None or words in self.text(), seconds)
        assert words in self.text(), self.text()
        return self

    def ended(self, seconds=180):
        wait_for(lambda: (self.text(), self.process.poll())[1] is not None, seconds)
        return self.process.returncode

    def type(self, keys):
        os.write(self._keys, keys.encode())

    def close(self):
        """As its close button does."""
        if self.open:
            self.text()
            self.open = False
            os.close(self._keys)

    def clear_away(self):
        self.close()
        end(self.process)
