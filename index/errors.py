"""The base of every error that is meant for a person."""


class SeenitError(Exception):
    """A fault that the reader can mend. Its message is one line that names the cause and the way out."""
