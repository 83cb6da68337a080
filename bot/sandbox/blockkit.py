"""The shapes and limits of Block Kit, for the blocks and elements that the page can draw."""

from typing import Annotated, Literal, Self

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


def _fits(**limits: tuple[Plain | Mrkdwn | None, int]) -> None:
    for name, (text, limit) in limits.items():
        if text and len(text.text) > limit:
            raise ValueError(f"{name} must be at most {limit} characters")


class Confirm(Shape):
    title: Plain
    text: Text
    confirm: Plain
    deny: Plain
    style: Literal["primary", "danger"] | None = None

    @model_validator(mode="after")
    def _limits(self) -> Self:
        _fits(title=(self.title, 100), text=(self.text, 300), confirm=(self.confirm, 30), deny=(self.deny, 30))
        return self


class Option(Shape):
    text: Text
    value: str = Field(min_length=1, max_length=150)
    description: Text | None = None
    url: Url | None = None

    @model_validator(mode="after")
    def _limits(self) -> Self:
        _fits(text=(self.text, 75), description=(self.description, 75))
        return self


class OptionGroup(Shape):
    label: Plain
    options: list[Option] = Field(min_length=1, max_length=100)


class Control(Shape):
    action_id: Id | None = None
    confirm: Confirm | None = None


class Button(Control):
    type: Literal["button"]
    text: Plain
    value: str | None = Field(None, min_length=1, max_length=2000)
    url: Url | None = None
    style: Literal["primary", "danger"] | None = None
    accessibility_label: str | None = Field(None, max_length=75)

    @model_validator(mode="after")
    def _limits(self) -> Self:
        _fits(text=(self.text, 75))
        return self


class Entry(Control):
    placeholder: Plain | None = None
    focus_on_load: bool = False

    @model_validator(mode="after")
    def _short_placeholder(self) -> Self:
        _fits(placeholder=(self.placeholder, 150))
        return self


class Choice(Entry):
    type: Literal["static_select", "multi_static_select", "radio_buttons", "checkboxes", "overflow"]
    options: list[Option] = Field([], min_length=1)
    option_groups: list[OptionGroup] = Field([], min_length=1, max_length=100)
    initial_option: Option | None = None
    initial_options: list[Option] = Field([], min_length=1)
    max_selected_items: int | None = Field(None, ge=1)

    @model_validator(mode="after")
    def _limits(self) -> Self:
        menu, several = self.type.endswith("select"), self.type in ("multi_static_select", "checkboxes")
        most = 100 if menu else 5 if self.type == "overflow" else 10
        offered = self.options or [option for group in self.option_groups for option in group.options]
        if not offered or len(self.options) > most or (self.option_groups and (self.options or not menu)):
            raise ValueError(f"{self.type} takes 1 to {most} options")
        if len({option.value for option in offered}) < len(offered):
            raise ValueError("options must have different values")
        if (menu or self.type == "overflow") and any(option.text.type != "plain_text" for option in offered):
            raise ValueError(f"the options of {self.type} must be plain_text")
        if (self.initial_option if several else self.initial_options) or (self.placeholder and not menu):
            raise ValueError(f"{self.type} has a field of another element")
        if any(option not in offered for option in filter(None, [self.initial_option, *self.initial_options])):
            raise ValueError("an initial option must equal one of the options")
        return self


class UserSelect(Entry):
    type: Literal["users_select"]
    initial_user: Id | None = None


class UsersSelect(Entry):
    type: Literal["multi_users_select"]
    initial_users: list[Id] = []
    max_selected_items: int | None = Field(None, ge=1)


class TextInput(Entry):
    type: Literal["plain_text_input"]
    initial_value: str = ""
    multiline: bool = False
    min_length: int = Field(0, ge=0, le=3000)
    max_length: int = Field(3000, ge=1, le=3000)

    @model_validator(mode="after")
    def _limits(self) -> Self:
        if len(self.initial_value) > self.max_length:
            raise ValueError(f"initial_value must be at most {self.max_length} characters")
        return self


class FileInput(Shape):
    type: Literal["file_input"]
    action_id: Id | None = None
    filetypes: list[str] = []
    max_files: int = Field(10, ge=1, le=10)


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


class Block(Shape):
    block_id: Id | None = None


class Divider(Block):
    type: Literal["divider"]


class Header(Block):
    type: Literal["header"]
    text: Plain

    @model_validator(mode="after")
    def _limits(self) -> Self:
        _fits(text=(self.text, 150))
        return self


class Section(Block):
    type: Literal["section"]
    text: Text | None = None
    fields: list[Text] = Field([], min_length=1, max_length=10)
    accessory: Annotated[Button | Choice | UserSelect | UsersSelect, BY_TYPE] | None = None
    expand: bool = False

    @model_validator(mode="after")
    def _limits(self) -> Self:
        if not (self.text or self.fields):
            raise ValueError("a section needs text or fields")
        for field in self.fields:
            _fits(field=(field, 2000))
        return self


class Context(Block):
    type: Literal["context"]
    elements: list[Text] = Field(min_length=1, max_length=10)


class Actions(Block):
    type: Literal["actions"]
    elements: list[Annotated[Button | Choice | UserSelect, BY_TYPE]] = Field(min_length=1, max_length=25)


class Input(Block):
    type: Literal["input"]
    label: Plain
    element: Annotated[TextInput | Choice | UserSelect | UsersSelect | FileInput, BY_TYPE]
    hint: Plain | None = None
    optional: bool = False
    dispatch_action: bool = False

    @model_validator(mode="after")
    def _limits(self) -> Self:
        _fits(label=(self.label, 2000), hint=(self.hint, 2000))
        return self


class RichText(Block):
    type: Literal["rich_text"]
    elements: list[Annotated[RichSection | RichBox | RichList, BY_TYPE]] = Field(min_length=1)


AnyBlock = Annotated[Divider | Header | Section | Context | Actions | Input | RichText, BY_TYPE]


class Message(Shape):
    blocks: list[AnyBlock] = Field(max_length=50)


class Home(Shape):
    type: Literal["home"]
    blocks: list[AnyBlock] = Field(max_length=100)
    callback_id: str = Field("", max_length=255)
    external_id: str = Field("", max_length=255)
    private_metadata: str = Field("", max_length=3000)


class Modal(Home):
    type: Literal["modal"]  # type: ignore[assignment]
    title: Plain
    submit: Plain | None = None
    close: Plain | None = None
    clear_on_close: bool = False
    notify_on_close: bool = False

    @model_validator(mode="after")
    def _limits(self) -> Self:
        _fits(title=(self.title, 24), submit=(self.submit, 24), close=(self.close, 24))
        if not self.submit and any(block.type == "input" for block in self.blocks):
            raise ValueError("a modal with an input needs submit")
        return self
