"""These fail when an upgrade of Textual moves an internal that textual_host.py relies on."""

import inspect

import pytest
from textual.app import App
from textual.screen import Screen

from insiemi_tui.canvas_ui.textual_host import InsiemiApp, _Stage


@pytest.mark.parametrize(
    ("ours", "theirs", "name"),
    [
        (_Stage, Screen, "_refresh_layout"),
        (_Stage, Screen, "_compositor_refresh"),
        (InsiemiApp, App, "_handle_exception"),
        (InsiemiApp, App, "_get_default_css"),
        (InsiemiApp, App, "_set_pointer_shape"),
    ],
)
def test_what_we_override_is_still_there(ours, theirs, name):
    own, wanted = vars(ours)[name], getattr(theirs, name)
    assert list(inspect.signature(own).parameters) == list(inspect.signature(wanted).parameters)


@pytest.mark.parametrize(
    "name",
    [
        "_capture_stdout",
        "_capture_stderr",
        "_disable_tooltips",
        "_disable_notifications",
        "_driver",
        "_running",
        "_close_messages_no_wait",
    ],
)
def test_the_attributes_that_we_touch_are_still_there(name):
    assert hasattr(App(), name)
