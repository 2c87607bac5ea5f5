"""The console: paper."""

from insiemi_server.web.console.job import Job

JOB = Job()
