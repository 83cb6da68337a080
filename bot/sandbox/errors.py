"""The two ways in which the sandbox says no: to the bot, and to a person."""

from index.errors import SeenitError

# Codes that prove a mistake in the caller. The others can meet a correct bot, because the workspace changed under it.
MISTAKES = frozenset(
    {
        "exchanged_trigger_id",
        "expired_trigger_id",
        "invalid_arguments",
        "invalid_blocks",
        "invalid_cursor",
        "invalid_json",
        "invalid_metadata_format",
        "invalid_name",
        "invalid_trigger_id",
        "metadata_too_large",
        "msg_blocks_too_long",
        "msg_too_long",
        "no_text",
        "push_limit_reached",
        "unknown_method",
        "used_url",
        "view_too_large",
    }
)


class ApiError(Exception):
    """Slack's `ok: false`. `extra` holds further fields of the response."""

    def __init__(self, code: str, detail: str = "", **extra: str) -> None:
        super().__init__(f"{code}: {detail}" if detail else code)
        self.code, self.detail, self.extra = code, detail, extra


class ImpossibleActionError(SeenitError):
    """Slack's own client would not let a person do this."""
