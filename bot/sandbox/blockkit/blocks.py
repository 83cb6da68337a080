"""Blocks, and the surfaces that hold them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.sandbox.blockkit.elements import (
    Button,
    Choice,
    ConversationSelect,
    FileInput,
    TextInput,
    UserSelect,
    UsersSelect,
)
from bot.sandbox.blockkit.text import BY_TYPE, Id, Plain, RichBox, RichList, RichSection, Shape, Text, fits


class Block(Shape):
    block_id: Id | None = None


class Divider(Block):
    type: Literal["divider"]


class Header(Block):
    type: Literal["header"]
    text: Plain

    @model_validator(mode="after")
    def _limits(self) -> Self:
        fits(text=(self.text, 150))
        return self


class Section(Block):
    type: Literal["section"]
    text: Text | None = None
    fields: list[Text] = Field([], min_length=1, max_length=10)
    accessory: Annotated[Button | Choice | UserSelect | ConversationSelect | UsersSelect, BY_TYPE] | None = None
    expand: bool = False

    @model_validator(mode="after")
    def _limits(self) -> Self:
        if not (self.text or self.fields):
            raise ValueError("a section needs text or fields")
        for field in self.fields:
            fits(field=(field, 2000))
        return self


class Context(Block):
    type: Literal["context"]
    elements: list[Text] = Field(min_length=1, max_length=10)


class Actions(Block):
    type: Literal["actions"]
    elements: list[Annotated[Button | Choice | UserSelect | ConversationSelect, BY_TYPE]] = Field(
        min_length=1, max_length=25
    )


class Input(Block):
    type: Literal["input"]
    label: Plain
    element: Annotated[TextInput | Choice | UserSelect | ConversationSelect | UsersSelect | FileInput, BY_TYPE]
    hint: Plain | None = None
    optional: bool = False
    dispatch_action: bool = False

    @model_validator(mode="after")
    def _limits(self) -> Self:
        fits(label=(self.label, 2000), hint=(self.hint, 2000))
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
        fits(title=(self.title, 24), submit=(self.submit, 24), close=(self.close, 24))
        if not self.submit and any(block.type == "input" for block in self.blocks):
            raise ValueError("a modal with an input needs submit")
        return self
