"""A teacher's jobs beyond the lesson, each with its own addresses and buttons."""

from insiemi_server.web.console.jobs import paper, tournament, work

JOBS = work.JOB, paper.JOB, tournament.JOB
