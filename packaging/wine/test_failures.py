"""A double-click that cannot start Insiemi says why, in Italian."""

import shutil
import sqlite3
from contextlib import closing


async def message_from(laptop, programs, program, *arguments):
    started = await laptop.double_click(program, *arguments)
    (message,) = await laptop.dismiss_windows(programs / "python.exe")
    assert await started.wait() == 1
    return message


async def test_from_inside_the_zip(laptop, bundle, programs):
    alone = laptop.home / "Temp1_Insiemi.zip"
    alone.mkdir()
    shutil.copy(bundle / "Insiemi.exe", alone)
    assert "Estrai tutto" in await message_from(laptop, programs, alone / "Insiemi.exe")


async def test_half_unpacked(laptop, archive, programs):
    half = laptop.unzip(archive, "A metà")
    shutil.rmtree(half / "programma" / "lib" / "textual")
    message = await message_from(laptop, programs, half / "Insiemi.exe", "--host", "127.0.0.1")
    assert "estrai di nuovo" in message
    assert laptop.as_windows(laptop.data_dir / "insiemi.log") in message
    assert "No module named 'textual" in (laptop.data_dir / "insiemi.log").read_text()


async def test_with_data_from_a_newer_release(laptop, bundle, programs):
    laptop.data_dir.mkdir(parents=True)
    with closing(sqlite3.connect(laptop.data_dir / "server.db")) as db:
        db.execute("PRAGMA user_version=999")
    message = await message_from(laptop, programs, bundle / "Insiemi.exe", "--host", "127.0.0.1")
    assert "più recente" in message
