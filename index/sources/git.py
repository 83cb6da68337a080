"""Fetch the guides of one commit. Nothing of the repository is kept, and nothing in it is run."""

import base64
import contextlib
import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from index.sources.address import Address
from index.sources.guide import Guide, SourceError, may_be_guide, may_hold_guides
from index.sources.local import read_file

TIMEOUT_SECONDS = 120.0

_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.symlinks": "false",
    "core.askPass": "",
    "credential.interactive": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "http.lowSpeedLimit": "1",
    "http.lowSpeedTime": "30",
}
_OF_ANOTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")


def git_guides(address: Address, limit: int) -> Iterator[Guide]:
    with tempfile.TemporaryDirectory(prefix="seenit-git-") as scratch:
        git = _Git(Path(scratch), address)
        git.run("init", "--quiet", "--template=")
        git.run("remote", "add", "--", "origin", address.location)
        ref, folder = _ref_and_folder(git, address)
        git.fetch(ref)
        paths = _guide_paths(git.run("ls-tree", "-r", "-z", "FETCH_HEAD"), folder)
        if not paths:
            raise SourceError(f"it has no guides in {folder or 'any folder'}; write URL#branch:folder")
        git.run("checkout", "FETCH_HEAD", "--pathspec-from-file=-", "--pathspec-file-nul", given="\0".join(paths))
        project = re.split(r"[/:]", address.location.removesuffix(".git").rstrip("/"))[-1]
        for path in paths:
            inner = PurePosixPath(path).name if path == folder else path.removeprefix(f"{folder}/")
            guide = read_file(Path(scratch, path), inner, limit)
            yield replace(
                guide, link=browsable_link(address.location, ref, path), project=project, named=path == folder
            )


def browsable_link(repository: str, ref: str, path: str) -> str:
    """The file's page on its forge. A server that is none of those known is taken to have GitHub's layout."""
    if repository.startswith("file://"):
        return f"{repository.rstrip('/')}/{quote(path)}"
    page = re.sub(r"^(?:ssh|git)://(?:[^@/]+@)?([^/:]+)(?::\d+)?/|^[^@/]+@([^/:]+):/?", r"https://\1\2/", repository)
    page = page.rstrip("/").removesuffix(".git")
    host = page.split("/")[2]
    if page.endswith(".wiki") and "github" in host:
        return f"{page.removesuffix('.wiki')}/wiki/{quote(PurePosixPath(path).stem)}"
    if "/_git/" in page:
        return f"{page}?path=/{quote(path)}"
    layout = "-/blob" if "gitlab" in host else "src" if re.search("bitbucket|codeberg|gitea|forgejo", host) else "blob"
    return f"{page}/{layout}/{quote(ref)}/{quote(path)}"


def _ref_and_folder(git: "_Git", address: Address) -> tuple[str, str]:
    if not address.ref:
        default = re.match(r"ref: refs/heads/(\S+)", git.run("ls-remote", "--symref", "origin", "HEAD"))
        return default[1] if default else "HEAD", address.folder
    if not address.ref_holds_folder:
        return address.ref, address.folder
    names = re.findall(r"refs/(?:heads|tags)/(\S+)", git.run("ls-remote", "--heads", "--tags", "origin"))
    fitting = (name for name in names if f"{address.ref}/".startswith(f"{name}/"))
    ref = max(fitting, key=len, default=address.ref.split("/")[0])
    return ref, address.ref[len(ref) :].strip("/")


def _guide_paths(listing: str, folder: str) -> list[str]:
    paths = []
    for record in filter(None, listing.split("\0")):
        details, _, path = record.partition("\t")
        is_regular_file = details.startswith("100")  # neither a link nor a submodule
        if is_regular_file and (not folder or f"{path}/".startswith(f"{folder}/")):
            *folders, name = path.removeprefix(f"{folder}/").split("/")
            if path == folder or (may_be_guide(name) and all(map(may_hold_guides, folders))):
                paths.append(path)
    return paths


class _Git:
    def __init__(self, folder: Path, address: Address) -> None:
        self._folder = folder
        self._secrets = [secret for secret in address.credentials or () if len(secret) > 3]
        self._environment = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_REPOSITORY}
        self._environment |= {
            "GIT_TERMINAL_PROMPT": "0",
            "GIT_ASKPASS": "",
            "SSH_ASKPASS_REQUIRE": "never",
            "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
            "GIT_LFS_SKIP_SMUDGE": "1",
            "GIT_LITERAL_PATHSPECS": "1",
            "LC_ALL": "C",
        }
        settings = dict(_SETTINGS)
        if address.credentials:
            # In the environment, a token shows neither in the list of processes nor in any file.
            token = base64.b64encode(":".join(address.credentials).encode()).decode()
            settings[f"http.{address.location}.extraHeader"] = f"Authorization: Basic {token}"
            settings["http.followRedirects"] = "false"  # git would send the header to wherever it is redirected
        given = os.environ.get("GIT_CONFIG_COUNT", "")
        start = int(given) if given.isdecimal() else 0
        for number, (key, value) in enumerate(settings.items(), start):
            self._environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        self._environment["GIT_CONFIG_COUNT"] = str(start + len(settings))

    def fetch(self, ref: str) -> None:
        """Only the one commit, and of its files only those that are checked out afterwards."""
        try:
            self.run("fetch", "--quiet", "--no-tags", "--depth=1", "--filter=blob:none", "--", "origin", ref)
        except SourceError as error:
            if "dumb http" not in str(error):
                raise
            self.run("fetch", "--quiet", "--no-tags", "--", "origin", ref)

    def run(self, *arguments: str, given: str = "") -> str:
        pipe = subprocess.PIPE
        try:
            # With a session of its own, ssh has no terminal to prompt on, and can be stopped along with git.
            process = subprocess.Popen(
                ["git", *arguments],
                cwd=self._folder,
                env=self._environment,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
            )
        except FileNotFoundError:
            raise SourceError("git is not installed; install it, or name a local folder") from None
        with process:
            try:
                output, errors = process.communicate(os.fsencode(given), timeout=TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:
                raise SourceError(f"git gave no answer in {TIMEOUT_SECONDS:g} seconds") from None
            finally:
                if process.returncode is None:
                    with contextlib.suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
        if process.returncode:
            raise SourceError(self._reason(errors.decode(errors="replace")))
        return os.fsdecode(output)

    def _reason(self, errors: str) -> str:
        if re.search(r"could not read (?:Username|Password)|Authentication failed|unable to get password", errors):
            return "the repository does not exist, or needs a valid token; write https://user:token@host/..."
        lines = [line for line in errors.splitlines() if line.strip() and not line.startswith(("warning:", "hint:"))]
        reason = re.sub(r"://[^/\s]*@", "://", lines[0].removeprefix("fatal: ") if lines else "no reason given")
        for secret in self._secrets:
            reason = reason.replace(secret, "***")
        return f"git failed: {reason[:300]}"
