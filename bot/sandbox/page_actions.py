"""What the page asks for on a person's behalf."""

from pathlib import Path

from bot.sandbox.cast import Json
from bot.sandbox.errors import ImpossibleActionError
from bot.sandbox.events import Timeline
from bot.sandbox.examples import EXAMPLES, LOG_NAME, crash_log
from bot.sandbox.files import Upload
from bot.sandbox.forms import FormError
from bot.sandbox.interactions import COMMAND, Interactions
from bot.sandbox.people import People
from bot.sandbox.workspace import Workspace, is_reply


class PageActions:
    def __init__(self, workspace: Workspace, timeline: Timeline, people: People, interactions: Interactions) -> None:
        self._workspace, self._timeline = workspace, timeline
        self._people, self._interactions = people, interactions
        self.uploads: dict[str, Path] = {}

    async def perform(self, asked: Json) -> Json:
        """The answer may hold `watch`, a thread in which a reply is awaited, or `errors` for a form's inputs."""
        match asked:
            case {"do": "send", "user": str(user), "channel": str(channel), "text": str(text)}:
                return await self._send(user, channel, text, asked.get("thread"), self._files(asked.get("files", [])))
            case {"do": "example", "user": str(user), "channel": str(channel), "id": str(example)}:
                return await self._example(user, channel, example)
            case {"do": "edit", "channel": str(channel), "ts": str(ts), "text": str(text)}:
                await self._people.edit(channel, ts, text)
            case {"do": "delete", "channel": str(channel), "ts": str(ts)}:
                await self._people.delete(channel, ts)
            case {"do": "forward", "user": str(user), "channel": str(channel), "ts": str(ts)}:
                return {"watch": await self._people.forward(user, channel, ts, self._workspace.dm(user))}
            case {"do": "invite", "user": str(user), "channel": str(channel)}:
                await self._people.invite(user, channel)
            case {"do": "home", "user": str(user)}:
                await self._people.open_home(user)
            case {"do": "shortcut", "user": str(user), "channel": str(channel), "ts": str(ts), "id": str(callback)}:
                message = self._workspace.message(channel, ts)
                _answered(await self._interactions.shortcut(user, channel, ts, callback))
                return {"watch": message["thread_ts"] if is_reply(message) else ts}
            case {"do": "act", "user": str(user), "block": str(block), "action": str(action)}:
                surface, values = self._surface(user, asked), asked.get("values")
                _answered(await self._interactions.act(user, surface, block, action, asked.get("chosen"), values))
            case {"do": "submit", "user": str(user), "values": dict(values), "files": dict(files)}:
                return await self._submit(user, values | {block: self._files(some) for block, some in files.items()})
            case {"do": "close", "user": str(user)}:
                await self._interactions.close_modal(user)
            case _:
                raise ImpossibleActionError("The sandbox does not know that action. Reload the page.")
        return {}

    async def _send(self, user: str, channel: str, text: str, thread: str | None, files: list[Upload]) -> Json:
        if text.split(maxsplit=1)[:1] == [COMMAND]:
            if thread or files:
                raise ImpossibleActionError(f"As in Slack, {COMMAND} takes no files and does not work in a thread.")
            _answered(await self._interactions.command(user, channel, text.strip()))
            return {}
        message = self._people.write(user, channel, text, thread_ts=thread, files=files)
        self._timeline.echo(self._timeline.add(message))
        return {"watch": thread or message["ts"]}

    async def _example(self, user: str, channel: str, example_id: str) -> Json:
        if not (example := next((one for one in EXAMPLES if one.id == example_id), None)):
            raise ImpossibleActionError("There is no such example. Reload the page.")
        if example.from_alert_bot:
            return {"watch": await self._people.post_as_bot(channel, example.text)}
        return await self._send(
            user, channel, example.text, None, [(LOG_NAME, crash_log())] if example.with_log else []
        )

    async def _submit(self, user: str, values: Json) -> Json:
        try:
            return {"errors": _answered(await self._interactions.submit(user, values)).get("errors", {})}
        except FormError as error:
            return {"errors": {error.block_id: error.reason}}

    def _files(self, named: object) -> list[Upload]:
        def upload(one: object) -> Upload:
            match one:
                case {"name": str(name), "id": str(key)} if key in self.uploads and self.uploads[key].exists():
                    return name, self.uploads[key]
            raise ImpossibleActionError("That upload is gone. Attach the file again.")

        return [upload(one) for one in (named if isinstance(named, list) else [named])]

    def _surface(self, user: str, asked: Json) -> Json:
        workspace = self._workspace
        if "view" not in asked:
            ts = str(asked.get("ts"))
            return workspace.ephemerals[user].get(ts) or workspace.message(str(asked.get("channel")), ts)
        for view in (workspace.modal(user), workspace.homes.get(user)):
            if view and view["id"] == asked["view"]:
                return view
        raise ImpossibleActionError("That form has closed.")


def _answered(ack: Json | None) -> Json:
    if ack is None:
        raise ImpossibleActionError("Seenit did not respond within Slack's 3 seconds. Try again.")
    return ack
