"""What the process that bots are forked from does once, so that no bot has to do it again."""

import alembic.command  # noqa: F401
import pytest  # noqa: F401 (multiprocessing imports the main module again in each child)

import bot.chat.serving
import bot.features.catalogue
import bot.ops.restore_backup  # noqa: F401
import tests.standin.forking  # noqa: F401
from quizzes.faq.finding import Finder
from quizzes.loading import load_course

Finder(load_course().course)  # its index is cached
