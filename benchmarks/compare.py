"""Measure our server beside its peers, and print one table. docs/performance.md has the method."""

import argparse
import asyncio
import compileall
import gc
import os
import sys
from collections import defaultdict
from functools import partial
from statistics import median

import psutil

import insiemi_engine
import insiemi_paper
import insiemi_server
import insiemi_text
import insiemi_tui
from benchmarks import measures, pages
from benchmarks.servers import (
    CLIENT_CORES,
    CONTENDERS,
    FLOOR,
    OURS,
    PROCESS_EACH,
    TEXTISH,
    started,
    textish_python,
)
from tests.support.clients import CUT_OFF
from tests.support.process import cap_memory

# Hundreds of processes would need more memory than an old PC has; only ours has shared tables.
RUN_ON = {
    "burst": CONTENDERS,
    "selection": CONTENDERS,
    "classroom": CONTENDERS,
    "school": (OURS, FLOOR, TEXTISH),
    "hard_shared": (OURS,),
    "hard_alone": (OURS,),
    "audience": (OURS,),
    "herd": (OURS,),
    "idle": (OURS, FLOOR, TEXTISH),
    "growth": (OURS,),
    "start_up": (OURS,),
    "taps": (OURS, FLOOR),
    "crowd": (OURS, FLOOR),
    "first_load": (OURS,),
}
# The figure, its row, its target, and the most that ours may be: a number, times a peer's, or
# another figure of ours. A row with no target only informs.
ROWS = (
    (
        "burst",
        "30 connect at once (s)",
        "≤ 5× floor, ≤ 1/15 of a process each",
        {FLOOR: 5, PROCESS_EACH: 1 / 15},
    ),
    ("key_cpu", "CPU for a selection key (ms)", "≤ 4× floor", {FLOOR: 4}),
    ("key_bytes", "Bytes for that key", "≤ 600", 600),
    ("memory", "Memory for each player (MB)", "≤ 1", 1),
    ("room_p99", "Key to screen, 30 players, p99 (ms)", "≤ 15", 15),
    ("school_p99", "Key to screen, 200 players, p99 (ms)", "≤ 50", 50),
    ("school_as_medium", "`hard` moves made as `medium`: those 200 (%)", "", None),
    ("shared_as_medium", "The same: 27 pupils at tables of three and a bot (%)", "", None),
    ("alone_as_medium", "The same: 27 pupils, each against three bots (%)", "", None),
    ("move_shown", "A move shown to 4 + 30, slowest (ms)", "≤ 100", 100),
    ("herd", "30 moved to a new screen at once (s)", "≤ 0.5", 0.5),
    ("idle", "300 idle (% of a core)", "≤ 3", 3),
    ("key_growth", "8 → 80 tables, CPU a key (×)", "< 1.5", 1.5),
    ("move_growth", "8 → 80 tables, CPU a move (×)", "< 1.5", 1.5),
    ("start_up", "Local start-up (× an empty app)", "≤ 1.3", 1.3),
    ("first_load", "Page: first load without fonts (KB)", "≤ 150", 150),
    ("first_fonts", "Page: its fonts, loaded once (KB)", "", None),
    ("pick_shown", "Page: a pick shown, 200 ms away (ms)", "≤ 50", 50),
    ("step_cpu", "CPU for a key that picks a special or undoes it (ms)", "", None),
    ("tap_cpu", "Page: CPU for a tap that does the same (ms)", "≤ that key", "step_cpu"),
    ("tap_bytes", "Page: bytes for that tap", "", None),
    ("crowd_p99", "Page: tap to answer, 500 pupils, p99 (ms)", "≤ 50", 50),
    ("crowd_busy", "Page: those 500 (% of a core)", "", None),
    ("crowd_memory", "Page: memory for each of them (MB)", "≤ 0.2", 0.2),
)
# The figures that have no row, and are told beneath the table.
NOTED = ("moves", "endings", "overtaken", "unanswered", "stolen")


async def measure(names, contenders, size, repeats):
    """Each figure's values for each contender."""
    figures = defaultdict(lambda: defaultdict(list))
    for repeat in range(repeats):
        for name in names:
            for contender in (one for one in RUN_ON[name] if one in contenders):
                gc.collect()
                gc.disable()  # A pause in this process would be counted against the server.
                before = psutil.cpu_times()
                on_the_web = hasattr(pages, name)
                try:
                    async with started(contender, on_the_web) as server, asyncio.timeout(600):
                        found = await getattr(pages if on_the_web else measures, name)(server, size)
                except CUT_OFF as error:
                    if contender == OURS:
                        raise
                    print(f"{contender} could not run {name}: {error!r:.200}", file=sys.stderr)
                    continue
                finally:
                    gc.enable()
                found[f"{name}_stolen"] = _percent_stolen(before, psutil.cpu_times())
                shown = " ".join(f"{figure}={value:.3g}" for figure, value in found.items())
                print(f"{repeat + 1}/{repeats} {contender}: {shown}", file=sys.stderr)
                for figure, value in found.items():
                    figures[figure][contender].append(value)
    return figures


def _percent_stolen(before, after):
    """Of the machine's time, how much its host gave to other virtual machines while ours waited."""
    return 100 * (after.steal - before.steal) / (sum(after) - sum(before))


def table(figures):
    lines = [
        ["Measure", *CONTENDERS, *(f"ours ÷ {peer}" for peer in CONTENDERS[1:]), "Target", "Met"]
    ]
    lines.append(["---"] * len(lines[0]))
    for figure, label, target, most in ROWS:
        if not (values := figures.get(figure, {})).get(OURS):
            continue
        middle = {name: median(found) for name, found in values.items()}
        ratios = {peer: middle[OURS] / middle[peer] for peer in CONTENDERS[1:] if middle.get(peer)}
        if isinstance(most, str):
            other = figures.get(most, {}).get(OURS)
            met = "?" if not other else "yes" if middle[OURS] <= median(other) else "NO"
        elif most is None:
            met = ""
        elif not isinstance(most, dict):
            met = "yes" if middle[OURS] <= most else "NO"
        elif most.keys() <= ratios.keys():
            met = "yes" if all(ratios[peer] <= times for peer, times in most.items()) else "NO"
        else:
            met = "?"
        spreads = [_spread(values.get(name)) for name in CONTENDERS]
        shown = [_number(ratios[peer]) if peer in ratios else "" for peer in CONTENDERS[1:]]
        lines.append([label, *spreads, *shown, target, met])
    played = [
        f"{figure.replace('_', ' ')}: {_spread(values[OURS])}"
        for figure, values in figures.items()
        if figure.endswith(NOTED) and OURS in values
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n\n" + "; ".join(played)


def _spread(values):
    if not values:
        return ""
    return f"{_number(median(values))} ({_number(min(values))}–{_number(max(values))})"


def _number(value):
    return f"{value:.0f}" if value >= 10 else f"{value:.2g}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 11))
    parser.add_argument("--only", nargs="+", choices=RUN_ON, default=list(RUN_ON))
    parser.add_argument("--servers", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parser.add_argument("--tiny", action="store_true", help="only to see that it all still runs")
    arguments = parser.parse_args()
    if TEXTISH in arguments.servers and not textish_python():
        print("textish is left out: it needs python3.12 or later on the PATH.", file=sys.stderr)
        arguments.servers.remove(TEXTISH)
    for package in (insiemi_engine, insiemi_text, insiemi_paper, insiemi_tui, insiemi_server):
        compileall.compile_dir(package.__path__[0], quiet=1)  # As installed.
    os.sched_setaffinity(0, CLIENT_CORES)
    size = measures.TINY if arguments.tiny else measures.Size()
    run = partial(measure, contenders=arguments.servers, size=size, repeats=arguments.repeats)
    # Chromium cannot start under a cap on address space, so its one visit comes before any load.
    figures = asyncio.run(run([name for name in arguments.only if name == "first_load"]))
    cap_memory()
    figures |= asyncio.run(run([name for name in arguments.only if name != "first_load"]))
    print(table(figures))


if __name__ == "__main__":
    main()
