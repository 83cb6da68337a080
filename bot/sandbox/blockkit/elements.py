"""Interactive elements."""

from typing import Literal, Self

from pydantic import Field, model_validator

from bot.sandbox.blockkit.text import Id, Plain, Shape, Text, Url, fits


class Confirm(Shape):
    title: Plain
    text: Text
    confirm: Plain
    deny: Plain
    style: Literal["primary", "danger"] | None = None

    @model_validator(mode="after")
    def _limits(self) -> Self:
        fits(title=(self.title, 100), text=(self.text, 300), confirm=(self.confirm, 30), deny=(self.deny, 30))
        return self


class Option(Shape):
    text: Text
    value: str = Field(min_length=1, max_length=150)
    description: Text | None = None
    url: Url | None = None

    @model_validator(mode="after")
    def _limits(self) -> Self:
        fits(text=(self.text, 75), description=(self.description, 75))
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
        fits(text=(self.text, 75))
        return self


class Entry(Control):
    placeholder: Plain | None = None
    focus_on_load: bool = False

    @model_validator(mode="after")
    def _short_placeholder(self) -> Self:
        fits(placeholder=(self.placeholder, 150))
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


class ConversationFilter(Shape):
    include: list[Literal["im", "mpim", "private", "public"]] = Field([], min_length=1)
    exclude_external_shared_channels: bool = False
    exclude_bot_users: bool = False


class ConversationSelect(Entry):
    type: Literal["conversations_select"]
    initial_conversation: Id | None = None
    filter: ConversationFilter | None = None


class UsersSelect(Entry):
    type: Literal["multi_users_select"]
    initial_users: list[Id] = Field([])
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
    filetypes: list[str] = Field([])
    max_files: int = Field(10, ge=1, le=10)
