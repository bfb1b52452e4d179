"""Two ways to fill a site's disk."""

import shutil
import subprocess
from contextlib import contextmanager

import psutil


class Disk:
    """A small tmpfs where mounting is permitted. Elsewhere, a limit on the size of the processes' files."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True)
        command = ["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", folder]
        self.mounted = subprocess.run(command, capture_output=True).returncode == 0

    @contextmanager
    def full(self, processes, leaving=0):
        if self.mounted:
            free = shutil.disk_usage(self.folder).free
            subprocess.run(["fallocate", "-l", str(free - leaving), self.folder / "ballast"], check=False)
        else:
            self._limit(processes, leaving)
        try:
            yield
        finally:
            (self.folder / "ballast").unlink(missing_ok=True)
            self._limit(processes, psutil.RLIM_INFINITY)

    def _limit(self, processes, size):
        for process in filter(psutil.Process.is_running, processes):
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    def close(self):
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.folder], check=True)
