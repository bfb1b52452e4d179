"""Zip files: workbooks, which are read as one file, and folders of texts, which are not."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from lexicon_app.formats import foreign, limits
from lexicon_app.formats.documents import FormatError
from lexicon_app.formats.source import Source, clean

# What systems and programs leave beside the files that people make.
_BESIDE = re.compile(
    r"(?i)(^|/)(\.[^./]|~\$|__MACOSX/|(thumbs\.db|desktop\.ini|readme[^/]*|licen[cs]e[^/]*)$)"
    r"|\.(pfsx?|eaf\.\d+|bak|lift-ranges|ldml|typ|lng|prj)$"
)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def opened(source: Source) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                raise too_large(source)
            yield archive
    except FormatError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        raise source.error(f"the file is damaged or has a password ({clean(str(error))[:100]})") from None


def too_large(source: Source) -> FormatError:
    return source.error(f"it unpacks to more than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB")


def content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than it declares."""
    with archive.open(member) as file:
        return file.read(member.file_size)


def workbook_format(source: Source) -> str:
    """XLSX, ODS, or nothing."""
    if not is_zip(source.data):
        return ""
    with opened(source) as archive:
        members = archive.namelist()
        if "xl/workbook.xml" in members:
            return "XLSX"
        if "mimetype" in members and b".spreadsheet" in content(archive, archive.getinfo("mimetype")):
            return "ODS"
    foreign.refuse_packed(source, members)
    return ""


def unpack(name: str, data: bytes) -> list[tuple[str, bytes]]:
    """The files in a zip, by their bare names. Any other file is just itself."""
    if not is_zip(data) or workbook_format(source := Source(name, data)):
        return [(name, data)]
    with opened(source) as archive:
        members = [
            each for each in archive.infolist() if each.file_size and not _BESIDE.search(each.filename)
        ]
        if any(each.filename.endswith("-metadata.json") for each in members):  # a CLDF dataset
            members = [each for each in members if each.filename.endswith("examples.csv")] or members
        if not 0 < len(members) <= limits.MAX_MEMBERS:
            raise source.error(f"a zip needs between 1 and {limits.MAX_MEMBERS:,} files")
        names = [clean(PurePosixPath(each.filename.replace("\\", "/")).name)[:240] for each in members]
        return [
            (name or "unnamed", content(archive, each)) for name, each in zip(names, members, strict=True)
        ]
