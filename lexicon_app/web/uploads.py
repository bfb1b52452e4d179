"""A request's files, end to end in one temporary file.

Django keeps a file open for each upload, and a laptop may open only 256 at once.
"""

import io
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler


class SpoolHandler(FileUploadHandler):
    def __init__(self, request: Any = None) -> None:
        super().__init__(request)
        self._spool = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115 - its parts close it
        self._open: set[Part] = set()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self._spool.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        part = Part(self._spool, self._spool.tell() - file_size, file_size, self._open)
        return UploadedFile(part, self.file_name, self.content_type, file_size, self.charset)  # type: ignore[arg-type]

    def upload_complete(self) -> None:
        if not self._open:
            self._spool.close()


class Part(io.RawIOBase):
    """A stretch of the spool. The last of `siblings` to be closed closes it."""

    def __init__(self, spool: IO[bytes], start: int, size: int, siblings: set["Part"]) -> None:
        self._spool, self._start, self._size, self._place, self._siblings = spool, start, size, 0, siblings
        siblings.add(self)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = max((0, self._place, self._size)[whence] + offset, 0)
        return self._place

    def read(self, size: int | None = -1) -> bytes:
        left = max(self._size - self._place, 0)
        self._spool.seek(self._start + min(self._place, self._size))
        data = self._spool.read(left if size is None or size < 0 else min(size, left))
        self._place += len(data)
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._siblings.discard(self)
        if not self._siblings:
            self._spool.close()
        super().close()
