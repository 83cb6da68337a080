"""Modals and the Home tab, and the trigger ids that let the bot open a modal."""

import secrets
import time

from bot.sandbox import cast
from bot.sandbox.cast import Json
from bot.sandbox.checks import checked_view
from bot.sandbox.errors import ApiError
from bot.sandbox.workspace import Workspace, new_id

TRIGGER_SECONDS = 3.0
MAX_STACK = 3


class Views:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._triggers: dict[str, tuple[str, float]] = {}
        self._exchanged: set[str] = set()

    def new_trigger(self, user: str) -> str:
        trigger = f"{self._workspace.new_ts()}.{secrets.token_hex(16)}"
        self._triggers[trigger] = (user, time.monotonic())
        return trigger

    def open(self, args: Json) -> Json:
        view = self._new(args.get("view"), "modal")
        self._workspace.modals[self._exchange(args)] = [view]
        return {"view": view}

    def push(self, args: Json) -> Json:
        view = self._new(args.get("view"), "modal")
        return {"view": self._stack(self._exchange(args), view)}

    def update(self, args: Json) -> Json:
        def is_meant(view: Json) -> bool:
            return bool(view["id"] == args.get("view_id") or view["external_id"] == (args.get("external_id") or None))

        for stack in self._workspace.modals.values():
            for depth, old in enumerate(stack):
                if is_meant(old):
                    stack[depth] = self._replacing(old, args)
                    return {"view": stack[depth]}
        for user, old in self._workspace.homes.items():
            if is_meant(old):
                return self.publish(args | {"user_id": user})
        raise ApiError("not_found")

    def publish(self, args: Json) -> Json:
        if (user := args.get("user_id", "")) not in self._workspace.people:
            raise ApiError("invalid_arguments", "user_id names nobody")
        old = self._workspace.homes.get(user)
        self._workspace.homes[user] = self._replacing(old, args) if old else self._new(args.get("view"), "home")
        return {"view": self._workspace.homes[user]}

    def follow_ack(self, user: str, view: Json, ack: Json) -> None:
        """Do what the bot's answer to a submission asks."""
        match ack.get("response_action"):
            case None:
                self.close(user, view)
            case "clear":
                self._workspace.modals[user].clear()
            case "update":
                self.update({"view_id": view["id"], "view": ack.get("view")})
            case "push":
                self._stack(user, self._new(ack.get("view"), "modal"))
            case "errors":
                inputs = {block["block_id"] for block in view["blocks"] if block["type"] == "input"}
                if not ack.get("errors") or not inputs.issuperset(ack["errors"]):
                    raise ApiError("invalid_arguments", "errors must be keyed by the ids of input blocks")
            case other:
                raise ApiError("invalid_arguments", f"unknown response_action {other!r}")

    def close(self, user: str, view: Json) -> None:
        self._workspace.modals[user] = [other for other in self._workspace.modals[user] if other["id"] != view["id"]]
        self._workspace.changed()

    def _stack(self, user: str, view: Json) -> Json:
        if not (stack := self._workspace.modals[user]):
            raise ApiError("not_found")
        if len(stack) >= MAX_STACK:
            raise ApiError("push_limit_reached")
        stack.append(view | {"root_view_id": stack[0]["id"], "previous_view_id": stack[-1]["id"]})
        return stack[-1]

    def _replacing(self, old: Json, args: Json) -> Json:
        view = self._new(args.get("view"), old["type"])
        if args.get("hash") not in (None, "", old["hash"]):
            raise ApiError("hash_conflict")
        return view | {name: old[name] for name in ("id", "root_view_id", "previous_view_id")}

    def _new(self, given: object, kind: str) -> Json:
        view, view_id = checked_view(given, kind), new_id("V")
        wants_files = any(block.get("element", {}).get("type") == "file_input" for block in view["blocks"])
        if wants_files and (kind != "modal" or "files:read" not in self._workspace.scopes):
            raise ApiError("invalid_arguments", "file_input needs a modal and the files:read scope")
        defaults = {"callback_id": "", "private_metadata": "", "external_id": "", "state": {"values": {}}}
        ids = {"id": view_id, "root_view_id": view_id, "previous_view_id": None, "hash": self._workspace.new_ts()}
        return defaults | view | ids | {"team_id": cast.TEAM, "app_id": cast.APP, "bot_id": cast.BOT}

    def _exchange(self, args: Json) -> str:
        if (trigger := args.get("trigger_id", "")) not in self._triggers:
            raise ApiError("invalid_trigger_id")
        if trigger in self._exchanged:
            raise ApiError("exchanged_trigger_id")
        user, issued = self._triggers[trigger]
        if time.monotonic() - issued > TRIGGER_SECONDS:
            raise ApiError("expired_trigger_id")
        self._exchanged.add(trigger)
        return user
