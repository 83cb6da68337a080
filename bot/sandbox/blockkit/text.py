"""Text objects and rich text, and what all shapes share."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

Id = Annotated[str, Field(min_length=1, max_length=255)]
Filled = Annotated[str, Field(min_length=1)]
Url = Annotated[str, Field(max_length=3000, pattern=r"^[A-Za-z][A-Za-z0-9+.-]*:\S+$")]
BY_TYPE = Field(discriminator="type")


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _no_nulls(cls, given: object) -> object:
        if isinstance(given, dict) and (nulls := [name for name, value in given.items() if value is None]):
            raise ValueError(f"{nulls[0]} must not be null")
        return given


class Plain(Shape):
    type: Literal["plain_text"]
    text: str = Field(min_length=1, max_length=3000)
    emoji: bool = True


class Mrkdwn(Shape):
    type: Literal["mrkdwn"]
    text: str = Field(min_length=1, max_length=3000)
    verbatim: bool = False


Text = Annotated[Plain | Mrkdwn, BY_TYPE]


def fits(**limits: tuple[Plain | Mrkdwn | None, int]) -> None:
    for name, (text, limit) in limits.items():
        if text and len(text.text) > limit:
            raise ValueError(f"{name} must be at most {limit} characters")


Style = dict[Literal["bold", "italic", "strike", "code"], bool]


class TextLeaf(Shape):
    type: Literal["text"]
    text: Filled
    style: Style = {}


class LinkLeaf(Shape):
    type: Literal["link"]
    url: Url
    text: Filled | None = None
    unsafe: bool = False
    style: Style = {}


class UserLeaf(Shape):
    type: Literal["user"]
    user_id: str = Field(pattern="^[UW][A-Z0-9]+$")
    style: Style = {}


class ChannelLeaf(Shape):
    type: Literal["channel"]
    channel_id: str = Field(pattern="^[CDG][A-Z0-9]+$")
    style: Style = {}


class EmojiLeaf(Shape):
    type: Literal["emoji"]
    name: Filled
    unicode: str = ""


class BroadcastLeaf(Shape):
    type: Literal["broadcast"]
    range: Literal["here", "channel", "everyone"]


class DateLeaf(Shape):
    type: Literal["date"]
    timestamp: int
    format: Filled
    fallback: str = ""
    style: Style = {}


Leaf = Annotated[TextLeaf | LinkLeaf | UserLeaf | ChannelLeaf | EmojiLeaf | BroadcastLeaf | DateLeaf, BY_TYPE]


class RichSection(Shape):
    type: Literal["rich_text_section"]
    elements: list[Leaf] = Field(min_length=1)


class RichBox(Shape):
    type: Literal["rich_text_preformatted", "rich_text_quote"]
    elements: list[Leaf] = Field(min_length=1)
    border: Literal[0, 1] = 0


class RichList(Shape):
    type: Literal["rich_text_list"]
    style: Literal["bullet", "ordered"]
    elements: list[RichSection] = Field(min_length=1)
    indent: int = Field(0, ge=0, le=8)
    offset: int = Field(0, ge=0)
    border: Literal[0, 1] = 0
