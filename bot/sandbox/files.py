"""Files that people upload."""

import asyncio
import mimetypes
import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from aiohttp import web

from bot.sandbox import cast
from bot.sandbox.cast import Json
from bot.sandbox.errors import ApiError, ImpossibleActionError
from bot.sandbox.workspace import Workspace, new_id

Upload = tuple[str, bytes | Path]

MAX_FILE_BYTES = 1_000_000_000
MAX_SNIPPET_BYTES = 1_000_000
CHUNK_BYTES = 1 << 20
_PACKED = {"gzip": "application/gzip", "bzip2": "application/x-bzip2", "xz": "application/x-xz"}


def size_of(content: bytes | Path) -> int:
    return len(content) if isinstance(content, bytes) else content.stat().st_size


@dataclass(frozen=True)
class File:
    info: Json
    content: bytes | Path
    channel: str | None  # None for one sent through the bot's own form


class Files:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder: Path | None = None
        self.by_id: dict[str, File] = {}

    def add(self, user: str, upload: Upload, channel: str | None) -> Json:
        name, content = upload
        file_id, size, suffix = new_id("F"), size_of(content), PurePosixPath(name).suffix.lower()
        guessed, packing = mimetypes.guess_type("file" + suffix)
        text = suffix in (".log", ".out", ".err", ".txt")
        mimetype = "text/plain" if text else _PACKED.get(packing or "") or guessed or "application/octet-stream"
        address = f"{self._workspace.origin}/sandbox/files/{file_id}"
        info = {
            "id": file_id,
            "created": int(time.time()),
            "name": name,
            "title": name,
            "mimetype": mimetype,
            "filetype": "text" if text else suffix[1:] or "binary",
            "user": user,
            "user_team": self._workspace.person(user).team,
            "size": size,
            "mode": "snippet" if mimetype.startswith("text/") and size <= MAX_SNIPPET_BYTES else "hosted",
            "is_external": False,
            "file_access": "visible",
            "url_private": f"{address}/file{quote(suffix, safe='')}",
            "url_private_download": f"{address}/download/file{quote(suffix, safe='')}",
        }
        self.by_id[file_id] = File(info, content, channel)
        return info

    def for_bot(self, file_id: str) -> File:
        if not (file := self.by_id.get(file_id)):
            raise ApiError("file_not_found")
        if file.channel and cast.BOT_USER not in self._workspace.channels[file.channel].members:
            raise ApiError("not_visible")
        return file

    def remove(self, file_id: str) -> None:
        file = self.by_id.pop(file_id, None)
        if file and isinstance(file.content, Path) and file.content.parent == self._folder:
            file.content.unlink(missing_ok=True)

    async def receive(self, chunks: AsyncIterator[bytes]) -> Path:
        """Stream an upload to a temporary folder, which `close` removes."""
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="seenit-sandbox-"))
        path = self._folder / new_id("")
        try:
            with path.open("wb") as target:
                async for chunk in chunks:
                    if target.tell() + len(chunk) > MAX_FILE_BYTES:
                        raise ImpossibleActionError("Slack takes files of up to 1 GB. Compress it, or send its end.")
                    await asyncio.to_thread(target.write, chunk)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return path

    def close(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


async def send(request: web.Request, file: File, headers: dict[str, str]) -> web.StreamResponse:
    headers = {"Content-Type": file.info["mimetype"], "X-Content-Type-Options": "nosniff"} | headers
    if isinstance(file.content, bytes):
        return web.Response(body=file.content, headers=headers)
    # Not FileResponse, which would send `job.log.gz` for `job.log` when both are in the folder.
    response = web.StreamResponse(headers=headers)
    response.content_length = file.info["size"]
    with file.content.open("rb") as source:
        try:
            await response.prepare(request)
            while chunk := await asyncio.to_thread(source.read, CHUNK_BYTES):
                await response.write(chunk)
        except ConnectionError:
            pass  # the reader has seen enough
    return response
