"""How people get here: SSH, the browser, and the operator's commands."""
