"""Commands, shortcuts, clicks and forms. Each returns the payload of the bot's ack, or None if none came in time."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.sandbox import cast
from bot.sandbox.cast import Json
from bot.sandbox.delivery import Delivery
from bot.sandbox.errors import ApiError, ImpossibleActionError
from bot.sandbox.events import Timeline, as_delivered
from bot.sandbox.files import Files
from bot.sandbox.forms import element_state, state_of, submitted_state
from bot.sandbox.markup import escape
from bot.sandbox.reading import controls, options_of, text_of
from bot.sandbox.responses import Responses
from bot.sandbox.views import Views
from bot.sandbox.workspace import Workspace

COMMAND = "/troubleshoot"


class Interactions:
    def __init__(
        self,
        workspace: Workspace,
        timeline: Timeline,
        delivery: Delivery,
        files: Files,
        views: Views,
        responses: Responses,
    ) -> None:
        self._workspace, self._timeline, self._delivery = workspace, timeline, delivery
        self._files, self._views, self._responses = files, views, responses

    async def command(self, user: str, channel: str, text: str = "") -> Json | None:
        """Run the slash command. `text` is what follows its name, which may be left in."""
        place, person = self._workspace.enter(user, channel), self._workspace.person(user)
        text = text.removeprefix(COMMAND).strip()
        body = {
            "command": COMMAND,
            "text": text,
            "team_id": cast.TEAM,
            "team_domain": "sandbox",
            "api_app_id": cast.APP,
            "channel_id": channel,
            "channel_name": "privategroup" if place.kind == "group" else place.name,
            "user_id": user,
            "user_name": person.handle,
            "is_enterprise_install": "false",
            "response_url": self._responses.new_url(user, channel),
            "trigger_id": self._views.new_trigger(user),
        }
        ack = await self._delivery.interaction("slash_commands", body)
        if ack and ack.get("response_type") == "in_channel":
            typed = {"user": user, "text": escape(f"{COMMAND} {text}")}
            self._timeline.echo(self._timeline.add(self._timeline.compose(channel, typed)))
        if ack and (ack.get("text") or ack.get("blocks")):
            self._follow(ack, lambda: self._responses.say(user, channel, ack))
        return ack

    async def shortcut(self, user: str, channel: str, ts: str, callback_id: str) -> Json | None:
        body = self._payload("message_action", user) | {
            "callback_id": callback_id,
            "action_ts": self._workspace.new_ts(),
            "channel": self._channel(self._workspace.enter(user, channel).id),
            "message_ts": ts,
            "message": as_delivered(self._workspace.message(channel, ts)),
            "response_url": self._responses.new_url(user, channel),
        }
        return await self._delivery.interaction("interactive", body)

    async def click(self, user: str, surface: Json, label: str, *, nth: int = 0) -> Json | None:
        """Press the `nth` button, or choose the option, that reads `label` in a message or view as it was seen.

        In a menu of conversations, `label` is a channel's id.
        """
        found: list[tuple[Json, Json, str | None]] = []
        for block, element in controls(surface):
            if element["type"] == "button" and element["text"]["text"] == label:
                found.append((block, element, None))
            elif element["type"] == "conversations_select" and label in self._workspace.channels:
                found.append((block, element, label))
            elif block["type"] != "input" or block.get("dispatch_action"):
                found += [(block, element, o["value"]) for o in options_of(element) if o["text"]["text"] == label]
        if nth >= len(found):
            raise ImpossibleActionError(f"Nothing to click reads {label!r} in:\n{text_of(surface)}")
        block, element, chosen = found[nth]
        return await self.act(user, surface, block["block_id"], element["action_id"], chosen)

    async def act(
        self,
        user: str,
        surface: Json,
        block_id: str,
        action_id: str,
        chosen: Any = None,
        values: Mapping[str, Any] | None = None,
    ) -> Json | None:
        """Use an element by its ids. `values` is what has been entered in the inputs around it."""
        elements = {(block["block_id"], element["action_id"]): element for block, element in controls(surface)}
        if not (element := elements.get((block_id, action_id))):
            raise ImpossibleActionError("That has just changed. Try again.")
        action = {"block_id": block_id, "action_id": action_id, "action_ts": self._workspace.new_ts()}
        state = state_of(surface, values or {})
        if element["type"] == "button":
            action |= {name: element[name] for name in element.keys() & {"type", "text", "value", "style", "url"}}
        else:
            action |= (entry := element_state(element, chosen))
            if element["type"] != "overflow":
                state["values"][block_id][action_id] = entry
        body = self._payload("block_actions", user) | {"actions": [action]} | self._container(user, surface, state)
        return await self._delivery.interaction("interactive", body)

    async def submit(self, user: str, values: Mapping[str, Any] | None = None) -> Json | None:
        """Submit the user's open modal. Inputs that `values` does not name, by block id, keep their initial values."""
        view = self._open_modal(user)
        if "submit" not in view:
            raise ImpossibleActionError(f"This modal has no submit button:\n{text_of(view)}")
        state = submitted_state(view, values or {}, lambda upload: self._files.add(user, upload, None))
        body = self._payload("view_submission", user) | {"view": view | {"state": state}, "response_urls": []}
        ack = await self._delivery.interaction("interactive", body)
        if ack is not None:
            self._follow(ack, lambda: self._views.follow_ack(user, view, ack))
        return ack

    async def close_modal(self, user: str) -> None:
        view = self._open_modal(user)
        for closing in self._workspace.modals[user] if view.get("clear_on_close") else [view]:
            self._views.close(user, closing)
        if view.get("notify_on_close"):
            body = self._payload("view_closed", user) | {"view": view, "is_cleared": bool(view.get("clear_on_close"))}
            await self._delivery.interaction("interactive", body)

    def _open_modal(self, user: str) -> Json:
        if not (view := self._workspace.modal(user)):
            raise ImpossibleActionError(f"{self._workspace.person(user).name} has no open form.")
        return view

    def _follow(self, ack: Json, effect: Callable[[], None]) -> None:
        try:
            effect()
        except ApiError as error:
            self._workspace.record("ack", ack, error.code, error.detail)
        else:
            self._workspace.record("ack", ack, "ok")

    def _container(self, user: str, surface: Json, state: Json) -> Json:
        if surface["type"] != "message":
            return {"container": {"type": "view", "view_id": surface["id"]}, "view": surface | {"state": state}}
        channel, private = surface["channel"], surface.get("is_ephemeral", False)
        container = {"type": "message", "message_ts": surface["ts"], "channel_id": channel, "is_ephemeral": private}
        if "thread_ts" in surface:
            container["thread_ts"] = surface["thread_ts"]
        return {
            "container": container,
            "channel": self._channel(channel),
            "state": state,
            "response_url": self._responses.new_url(user, channel, surface),
        } | ({} if private else {"message": as_delivered(surface)})

    def _channel(self, channel: str) -> Json:
        place = self._workspace.channel(channel)
        return {"id": channel, "name": "privategroup" if place.kind == "group" else place.name}

    def _payload(self, kind: str, user: str) -> Json:
        person = self._workspace.person(user)
        return {
            "type": kind,
            "api_app_id": cast.APP,
            "team": {"id": cast.TEAM, "domain": "sandbox"},
            "user": {"id": user, "username": person.handle, "name": person.handle, "team_id": person.team},
            "trigger_id": self._views.new_trigger(user),
            "enterprise": None,
            "is_enterprise_install": False,
        }
