"""How people get here: SSH, the browser, and the operator's commands."""

import warnings

# With a recent cryptography, importing asyncssh prints a screenful about DSA, which we never use.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
