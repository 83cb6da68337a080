"""The shapes and limits of Block Kit, for the blocks and elements that the page can draw."""

from bot.sandbox.blockkit.blocks import Home, Message, Modal
from bot.sandbox.blockkit.text import Shape

__all__ = ["Home", "Message", "Modal", "Shape"]
