"""Kill the server again and again under a busy school, and look for anything lost or doubled."""

import argparse
import asyncio
import shutil
import sys
import time
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.faults import findings
from benchmarks.faults.run import fault_run
from tests.support.process import cap_memory

_KILLS_A_LINE = 20


def main():
    parser = argparse.ArgumentParser(prog="faults", description=__doc__)
    parser.add_argument("--kills", type=int, default=60, choices=range(1, 5001), metavar="1-5000")
    parser.add_argument("--tables", type=int, default=2, choices=range(1, 51), metavar="1-50")
    parser.add_argument("--seed", type=int, default=1, help="of the kills and the clients' choices")
    arguments = parser.parse_args()
    cap_memory()
    folder, began = Path(mkdtemp(prefix="insiemi-faults-")), time.monotonic()

    print(f"Working in {folder}, which is kept if anything is wrong", file=sys.stderr)

    def tell_progress(school, kills):
        if kills % _KILLS_A_LINE == 0:
            confirmed = sum(one.confirmed.total() for one in school.ledgers.values())
            print(
                f"{kills} kills in {time.monotonic() - began:.0f} s: {confirmed:,} confirmed,"
                f" {school.hiccups.total()} hiccups",
                file=sys.stderr,
            )

    school = asyncio.run(
        fault_run(folder, arguments.kills, arguments.tables, arguments.seed, tell_progress)
    )
    server = school.server
    wrong = [*findings.damage(server.database), *findings.errors(server.log)]
    judged = findings.judgements(school, server.database)
    wrong += [*findings.faults(judged), *school.mishaps]
    mischief = ", ".join(f"{count:,} {name}" for name, count in sorted(school.mischief.items()))
    print(f"{arguments.kills:,} kills, {mischief}\n\n{findings.table(judged)}")
    print(f"{school.overtaken} × a client was overtaken by a write that it had dropped")
    for origin, count in school.hiccups.most_common():
        print(f"{count} × a client started again: {origin}", file=sys.stderr)
    if wrong:
        raise SystemExit("\n".join(wrong))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
