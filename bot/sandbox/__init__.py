"""A strict loopback stand-in for Slack, with a web page. It knows nothing of the bot that talks to it."""

from bot.sandbox.errors import ImpossibleActionError
from bot.sandbox.reading import text_of
from bot.sandbox.sandbox import Sandbox

__all__ = ["ImpossibleActionError", "Sandbox", "text_of"]
