"""The zip around an xlsx or an ods."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from insiemi_engine.errors import Refusal
from insiemi_server.class_lists.formats.markup import XmlReader
from insiemi_server.config import MIB

MAX_UNPACKED_BYTES = 20 * MIB


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._xml = XmlReader()
        self._unpacked = 0
        # Programs on Windows are loose about case and slashes.
        self._parts = {_key(part.filename): part for part in self._zip.infolist()}
        _check_size(sum(part.file_size for part in self._zip.infolist()))

    def __contains__(self, path: str) -> bool:
        return _key(path) in self._parts

    def elements(self, path: str, *whole: str) -> Iterator[Element]:
        part = self._parts[_key(path)]
        # zipfile unpacks the other methods without a bound.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal("list_format")
        self._unpacked += part.file_size  # Many sheets may point at one part.
        _check_size(self._unpacked)
        with self._zip.open(part) as file:
            return self._xml.elements(file.read(part.file_size), *whole)


def _key(path: str) -> str:
    return path.replace("\\", "/").lstrip("/").lower()


def _check_size(unpacked: int) -> None:
    if unpacked > MAX_UNPACKED_BYTES:
        raise Refusal("file_too_large", limit=MAX_UNPACKED_BYTES // 1024)
