"""A teacher's jobs beyond the lesson, each with its own addresses and buttons."""

from insiemi_server.web.console.jobs import paper, tournament, whiteboard, work

JOBS = work.JOB, paper.JOB, whiteboard.JOB, tournament.JOB
