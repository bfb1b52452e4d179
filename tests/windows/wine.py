"""A Windows laptop, as far as Wine gives one. All that it writes stays in its own folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import psutil

from tests.servers import wait_for
from tests.terminal import Window

CHECKOUT = Path(__file__).parents[2]
WINE = Path("/usr/lib/wine")
USER = "Ŋɔ̃ʃi R&D (2)"
# Libraries in Rust get their random numbers here. Windows 10 has it, and Wine 8 only under its older name.
RANDOM_NUMBERS = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
BROWSER = "import sys; print(sys.argv[1], file=open(r'C:\\opened', 'a', encoding='utf-8'))"
RUN_ICON = (
    "import signal, subprocess; signal.signal(signal.SIGINT, lambda *_: None);"
    "exit(subprocess.call('cmd ' + open('C:/arguments', encoding='utf-16-le').read()))"
)
CLOSE_CONSOLES = """import ctypes
screen, WM_CLOSE = ctypes.windll.user32, 16
while window := screen.FindWindowW('WineConsoleClass', None):
    screen.SendMessageW(window, WM_CLOSE, 0, 0)"""


class Laptop:
    def __init__(self, folder):
        self.folder, self.drive = folder, folder / "wine" / "drive_c"
        self.home = self.drive / "users" / USER
        self.desktop, self.data = self.home / "Desktop", self.home / "AppData/Local/fieldlex"
        self.source = self.home / "Downloads" / "fieldlex-main" / "fieldlex-main"  # as Explorer unzips it
        self.windows = []
        self.environment = {
            "HOME": str(folder / "wine"),
            "USER": USER,
            **{name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY")},
            "PATH": os.defpath,
            "LC_ALL": "C.UTF-8",  # for Linux's side; Windows' has the code pages 1252 and 437
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": r"C:\Python311;C:\Python311\Library\bin",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": r"C:\wheels",
            "PYTHONWARNDEFAULTENCODING": "1",
            "PYTHONWARNINGS": "default::EncodingWarning",
        }
        if not self.drive.exists():
            self._install_windows()
        for path in (self.data, self.desktop):
            shutil.rmtree(path, ignore_errors=True)
        self.desktop.mkdir()
        (self.drive / "opened").write_text("")
        hidden = shutil.ignore_patterns(".venv", ".git", ".*_cache", "__pycache__", "tests")
        shutil.copytree(CHECKOUT, self.source, ignore=hidden, dirs_exist_ok=True)

    def _install_windows(self):
        self.drive.mkdir(parents=True)
        self._wine("wineboot", "--init")
        self._wine("winecfg", "-v", "win10")
        for link in filter(Path.is_symlink, list(self.home.iterdir())):  # to Linux's home folder
            link.unlink()
            link.mkdir()
        (self.drive / "Python311").symlink_to(self.folder / "python")
        (self.drive / "wheels").symlink_to(self.folder / "wheels")
        if not (library := self.drive / "windows/system32/bcryptprimitives.dll").exists():
            (exports := self.drive / "random.def").write_text(RANDOM_NUMBERS)
            subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)
        # The default browser only notes what it was asked to open.
        (self.drive / "browser.py").write_text(BROWSER)
        self._wine("reg", "delete", r"HKCR\http\shell\open", "/f")
        command = r'C:\Python311\pythonw.exe C:\browser.py "%1"'
        self._wine("reg", "add", r"HKCR\http\shell\open\command", "/d", command, "/f")

    def _wine(self, *command):
        # Into no pipe, which Wine's own services would hold open.
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run([WINE / "wine64", *command], env=self.environment, check=True, **quiet)

    def path(self, path):
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")

    def window(self, *command, folder=None):
        self.windows.append(Window([WINE / "wine64", *command], self.environment, folder or self.source))
        return self.windows[-1]

    def prompt(self, line):
        """Typed into the Command Prompt, in Fieldlex's folder."""
        window = self.window("cmd").shows(">")
        window.type(f"{line}\r")
        return window

    def double_click(self, name):
        """In a console window on the screen."""
        self._wine("start", self.path(self.desktop / name))

    def close_consoles(self):
        self._wine("python", "-c", CLOSE_CONSOLES)

    def run_icon(self, name):
        """What the shortcut holds, in a terminal, whose text can be read."""
        held = (self.desktop / name).read_bytes()
        start = held.index("/s /c".encode("utf-16-le"))
        length = 2 * int.from_bytes(held[start - 2 : start], "little")
        (self.drive / "arguments").write_bytes(held[start : start + length].removesuffix(b"\0\0"))
        return self.window("python", "-c", RUN_ICON, folder=self.home)

    def fieldlex(self, *arguments, status=0):
        """What it printed, into a pipe."""
        words = [self.path(word) if isinstance(word, Path) else word for word in arguments]
        done = subprocess.run(
            [WINE / "wine64", r".venv\Scripts\fieldlex.exe", *words],
            env=self.environment,
            cwd=self.source,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status and clean(done.stderr), done.stderr
        return done.stdout + done.stderr

    def opened(self, action):
        """What the action returned, and the address that the browser was then given."""
        before = len(self._addresses())
        result = action()
        return result, wait_for(lambda: self._addresses()[before:], 300)[0]

    def _addresses(self):
        return (self.drive / "opened").read_text().split()

    def processes(self, pattern="lexicon_app|fieldlex.exe"):
        """Fieldlex's on this laptop alone. Under Wine they do not descend from what started them."""
        return [
            process
            for process in psutil.process_iter(["cmdline", "cwd"])
            if (process.info["cwd"] or "").startswith(str(self.drive))
            and re.match(rf"C:.Python311.python.exe .*({pattern})", " ".join(process.info["cmdline"] or []))
        ]

    def close(self):
        for window in self.windows:
            window.clear_away()
        subprocess.run([WINE / "wineserver", "--kill"], env=self.environment)


def clean(output):
    """With no crash, and no file of ours opened in the system's code page."""
    ours = ("\\lexicon_app\\", "\\induction\\", "\\annotation\\")
    warnings = [line for line in output.splitlines() if "EncodingWarning" in line]
    return "Traceback" not in output and not any(name in line for line in warnings for name in ours)
