"""/course, /live, and the answers that teachers save from Discord."""

from bot.features.teaching import answer_form, export, live, preview, reload, report
from bot.features.teaching.wording import COURSE

__all__ = ["COMMANDS", "COURSE"]

COMMANDS = [
    live.COMMAND,
    report.COMMAND,
    export.COMMAND,
    preview.COMMAND,
    reload.COMMAND,
    answer_form.COMMAND,
]
