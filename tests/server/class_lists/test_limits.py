"""Small files that stand for huge ones. Each is read in a process with little memory."""

import struct
import subprocess
import sys
import zipfile
from random import Random

import pytest

from insiemi_engine.errors import Refusal
from insiemi_server.class_lists import MAX_FILE_BYTES
from tests.support import class_lists as write
from tests.support.class_lists import HEADED, ROSTERS, THREE, read, rewritten, xlsx

CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists import read_list
try:
    print(len(read_list(sys.stdin.buffer.read(), "1A", {}).names))
except Refusal as refusal:
    # Any error of a library ends as a refusal, but running out of memory is no pass.
    print("out of memory" if isinstance(refusal.__context__, MemoryError) else refusal.code)
"""
ODS_LIST = [write.ods_row(*row) for row in HEADED]
MILLION_ROWS = 'table:number-rows-repeated="1048000"'


def ods_cells(content):
    return f'<table:table-cell table:number-columns-repeated="16384">{content}</table:table-cell>'


def far_xlsx():
    return xlsx(lambda book: book["Elenco"].cell(1048576, 16384, "x"), Elenco=HEADED)


def looping_xls():
    """Its workbook is a short stream whose first sector is followed by itself."""
    end, free = -2, -1

    def sector(*links):
        return struct.pack(f"<{len(links)}i", *links).ljust(512, b"\xff")

    def entry(name, kind, child, start, size):
        title = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBB3i36x2i4x", title, len(title), kind, 1, -1, -1, child, start, size
        )

    header = (ROSTERS / "argo.xls").read_bytes()[:44]
    header += struct.pack("<9i", 1, 1, 0, 4096, 2, 1, end, 0, 0).ljust(512 - 44, b"\xff")
    folder = entry("Root Entry", 5, 1, 3, 512) + entry("Workbook", 2, free, 0, 64)
    return header + sector(-3, end, end, end) + folder.ljust(512, b"\0") + sector(0) + bytes(512)


def entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return f'<!DOCTYPE Workbook [<!ENTITY e0 "ha">{levels}]><Workbook>&e9;</Workbook>'.encode()


CASES = {
    "xlsx with a far cell": (far_xlsx, len(THREE)),
    "xls with a far cell": ((ROSTERS / "far-cell.xls").read_bytes, len(THREE)),
    "xls that loops": (looping_xls, "list_format"),
    "ods padded to the last cell": (
        lambda: write.ods(*ODS_LIST, write.ods_row(ods_cells(""), attributes=MILLION_ROWS)),
        len(THREE),
    ),
    "ods filled to the last cell": (
        lambda: write.ods(write.ods_row(ods_cells("<text:p>Hu</text:p>"), attributes=MILLION_ROWS)),
        "list_too_long",
    ),
    "ods filled with long text": (
        lambda: write.ods(
            write.ods_row(ods_cells(f"<text:p>{'Hu ' * 99999}</text:p>"), attributes=MILLION_ROWS)
        ),
        "list_too_big",
    ),
    "many sheets": (lambda: write.ods(*ODS_LIST, before="<table:table/>" * 201), "list_too_big"),
    "one row of a million cells": (
        lambda: rewritten(xlsx(Elenco=HEADED), {'<row r="2">': '<row r="2">' + "<c/>" * 10**6}),
        "list_too_big",
    ),
    "zip that unpacks large": (lambda: write.zipped({"a": bytes(21 << 20)}), "file_too_large"),
    "zip with no bound on unpacking": (
        lambda: write.zipped({"content.xml": write.flat_ods(*ODS_LIST)}, zipfile.ZIP_BZIP2),
        "list_format",
    ),
    "xml entities": (entities, "list_format"),
    "html of unclosed tags": (lambda: b"<table><td>" + b"<a <!-- " * 250_000, "list_empty"),
    "html with huge spans": (
        lambda: write.html("<tr><td rowspan=65534 colspan=99999>Hu Wei" + "<tr><td>x" * 9999),
        1,
    ),
    "text of empty lines": (lambda: b"\n" * 2_000_000 + b"Hu Wei", 1),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("case", CASES)
def test_a_huge_workbook_is_read_or_refused_in_bounded_time_and_memory(case):
    make, expected = CASES[case]
    command = [sys.executable, "-c", CAPPED_READER]
    done = subprocess.run(command, input=make(), capture_output=True, timeout=60, check=True)
    assert done.stdout.decode().strip() == str(expected)


@pytest.mark.parametrize(
    "source", [b"a" * (MAX_FILE_BYTES + 1), "à" * MAX_FILE_BYTES], ids=["file", "paste"]
)
def test_a_file_or_a_paste_over_the_limit_is_refused(source):
    with pytest.raises(Refusal, match="file_too_large"):
        read(source)


@pytest.mark.parametrize("sample", ["argo.xls", "moodle-grades.ods", "classeviva-xml2003.xls"])
def test_damage_gives_a_reading_or_a_refusal(sample):
    whole, random, refused = (ROSTERS / sample).read_bytes(), Random(1), 0
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(5):
            data[random.randrange(len(data))] = random.randrange(256)
        try:
            read(bytes(data))
        except Refusal:
            refused += 1
    assert refused > 10
