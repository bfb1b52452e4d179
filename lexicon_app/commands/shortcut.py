"""A Windows shortcut, written by the system's IShellLinkW. Unlike a batch file, it has no code page."""

import ctypes
import sys
import uuid
from pathlib import Path
from typing import Any

# Windows' numbers for the class and its two interfaces, and the places of their methods.
_SHELL_LINK, _I_SHELL_LINK, _I_PERSIST_FILE = 0x21401, 0x214F9, 0x10B
_QUERY_INTERFACE, _SET_FOLDER, _SET_ARGUMENTS, _SET_ICON, _SET_PATH, _SAVE = 0, 9, 11, 17, 20, 6
_IN_PROCESS = 1
_windows: Any = ctypes  # whose names for Windows exist only there


def write_shortcut(path: Path, program: str, arguments: str) -> None:
    """A failure is an OSError."""
    link, file, ole = ctypes.c_void_p(), ctypes.c_void_p(), _windows.oledll.ole32
    ole.CoInitialize(None)
    ole.CoCreateInstance(_guid(_SHELL_LINK), None, _IN_PROCESS, _guid(_I_SHELL_LINK), ctypes.byref(link))
    _call(link, _SET_PATH, program)
    _call(link, _SET_ARGUMENTS, arguments)
    _call(link, _SET_FOLDER, str(Path.home()))
    _call(link, _SET_ICON, sys.executable, 0)
    _call(link, _QUERY_INTERFACE, _guid(_I_PERSIST_FILE), ctypes.byref(file))
    _call(file, _SAVE, str(path), 1)


def _guid(number: int) -> bytes:
    return uuid.UUID(f"{number:08x}-0000-0000-c000-000000000046").bytes_le


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    kinds = [ctypes.c_wchar_p if isinstance(each, str) else ctypes.c_void_p for each in arguments]
    _windows.WINFUNCTYPE(_windows.HRESULT, ctypes.c_void_p, *kinds)(methods[place])(interface, *arguments)
