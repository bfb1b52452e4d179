"""A hotspot's leases, acted out on loopback."""

import select
import socket
import sys
import threading
from contextlib import suppress

import pytest


class Lease:
    """The address at which phones reach a site on 127.0.0.1. The site runs on while it changes or goes."""

    def __init__(self, port):
        if sys.platform == "darwin":
            pytest.skip("macOS has only one loopback address")
        self.port, self.ended, self.threads = port, threading.Event(), []
        self.move(2)

    def move(self, number, port=None):
        self.close()
        self.ended.clear()
        self.host = f"127.0.0.{number}"
        self.url = f"http://{self.host}:{port or self.port}"
        self._spawn(self._accept, socket.create_server((self.host, port or self.port)))

    def close(self):
        self.ended.set()
        while self.threads:
            self.threads.pop(0).join()

    def _spawn(self, work, argument):
        thread = threading.Thread(target=work, args=[argument], daemon=True)
        thread.start()
        self.threads.append(thread)

    def _ready(self, *sockets):
        while not self.ended.is_set():
            yield from select.select(sockets, [], [], 0.05)[0]

    def _accept(self, listener):
        with listener:
            for _ in self._ready(listener):
                self._spawn(self._relay, listener.accept()[0])

    def _relay(self, phone):
        with suppress(OSError), phone, socket.create_connection(("127.0.0.1", self.port)) as site:
            for source in self._ready(phone, site):
                if not (data := source.recv(2**16)):
                    return
                (site if source is phone else phone).sendall(data)
