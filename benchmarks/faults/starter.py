"""Starts `insiemi` with these arguments, in a new process, for each line that it reads.

Loading the code and the templates takes longer than a life between two kills. It is done once,
here, and each server is a fork that has never opened the data.
"""

import gc
import os
import sys
from importlib import import_module

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.topics import syllabus_of
from insiemi_server import templating
from insiemi_server.launcher.cli import main
from insiemi_text import Translator


def load():
    import_module("insiemi_server.web.site")
    for topic in Topic:
        syllabus_of(topic)
    Translator("en")("plain.language")
    templates = templating._environment()
    for name in templates.list_templates(["html"]):
        if name.startswith(("pupil/", "console/")) or "/" not in name:
            templates.get_template(name)
    gc.freeze()


if __name__ == "__main__":
    load()
    while os.read(0, 1):
        if not (server := os.fork()):
            print(f"process {os.getpid()}", flush=True)
            sys.exit(main(sys.argv[1:]))
        _, status = os.waitpid(server, 0)
        print(f"process ended with {os.waitstatus_to_exitcode(status)}", flush=True)
