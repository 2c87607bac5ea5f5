"""The console: whiteboard."""

from insiemi_server.web.console.job import Job

JOB = Job()
