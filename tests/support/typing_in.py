"""Line mode with no connection."""

from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_tui.plain.session import LineSession
from insiemi_tui.styles.look import Look


async def typed(classroom, visitor, lines, language="it", local=False):
    """Everything printed for these lines, until the end of input."""
    printed, remaining = [], iter(lines.split("|") if isinstance(lines, str) else lines)

    async def read():
        return next(remaining, None)

    await LineSession(
        PupilPresenter(classroom, visitor, local=local), Look(language=language), printed.append
    ).run(read)
    return "\n".join(printed)
