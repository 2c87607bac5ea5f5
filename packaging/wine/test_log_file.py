from insiemi_windows.log_file import MAX_BYTES

WRITE_FIVE_MEGABYTES = """
import os, pathlib, sys
from insiemi_windows.log_file import logging_to
with logging_to(pathlib.Path(sys.argv[1]), [2]):
    for number in range(5000):
        os.write(2, b"%999d\\n" % number)
"""


def test_the_log_keeps_the_latest_lines_in_two_bounded_files(laptop, programs):
    log = laptop.data_dir / "insiemi.log"
    laptop.output(programs / "python.exe", "-c", WRITE_FIVE_MEGABYTES, log)
    sizes = {file.name: file.stat().st_size for file in laptop.data_dir.iterdir()}
    assert set(sizes) == {"insiemi.log", "insiemi.old.log"}
    assert max(sizes.values()) <= MAX_BYTES
    assert log.read_text().endswith(" 4999\n")


def test_a_log_that_cannot_be_written_stops_nothing(laptop, programs):
    (laptop.data_dir / "insiemi.log").mkdir(parents=True)
    done = laptop.run(
        programs / "python.exe", "-c", WRITE_FIVE_MEGABYTES, laptop.data_dir / "insiemi.log"
    )
    assert done.returncode == 0
