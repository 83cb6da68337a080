"""Tell which project a guide is about, and the words by which a message would name it."""

import re
from collections import Counter
from collections.abc import Sequence

from index.formats.tree import Code, Document, Heading, Paragraph, walk

_GENERIC = frozenset(
    [
        "a",
        "about",
        "an",
        "and",
        "answers",
        "asked",
        "common",
        "content",
        "contents",
        "debug",
        "debugging",
        "developer",
        "developers",
        "doc",
        "docs",
        "documentation",
        "en",
        "error",
        "errors",
        "export",
        "faq",
        "faqs",
        "fix",
        "fixes",
        "for",
        "frequently",
        "general",
        "getting",
        "guide",
        "guides",
        "help",
        "home",
        "how",
        "html",
        "in",
        "index",
        "install",
        "installation",
        "internal",
        "issue",
        "issues",
        "kb",
        "known",
        "latest",
        "main",
        "manual",
        "master",
        "md",
        "messages",
        "notes",
        "of",
        "on",
        "our",
        "page",
        "pages",
        "problem",
        "problems",
        "q",
        "qa",
        "question",
        "questions",
        "readme",
        "reference",
        "runbook",
        "runbooks",
        "setup",
        "sheet",
        "sheet1",
        "site",
        "solutions",
        "source",
        "src",
        "stable",
        "started",
        "support",
        "team",
        "the",
        "tips",
        "to",
        "troubleshoot",
        "troubleshooting",
        "usage",
        "user",
        "users",
        "using",
        "v",
        "wiki",
        "with",
        "workaround",
        "workarounds",
        "www",
        "your",
        "codes",
        "tricks",
    ]
)
_EVERYDAY_COMMANDS = frozenset(
    [
        "apt",
        "apt-get",
        "awk",
        "bash",
        "brew",
        "cat",
        "cd",
        "chmod",
        "chown",
        "cmake",
        "conda",
        "cp",
        "curl",
        "def",
        "dmesg",
        "dnf",
        "docker",
        "echo",
        "env",
        "export",
        "find",
        "for",
        "from",
        "gcc",
        "git",
        "grep",
        "if",
        "import",
        "journalctl",
        "kill",
        "kubectl",
        "ln",
        "ls",
        "make",
        "mkdir",
        "module",
        "mount",
        "mv",
        "node",
        "npm",
        "npx",
        "ping",
        "pip",
        "pip3",
        "pnpm",
        "print",
        "ps",
        "python",
        "python3",
        "return",
        "rm",
        "sed",
        "service",
        "set",
        "sh",
        "source",
        "ssh",
        "sudo",
        "sysctl",
        "systemctl",
        "tail",
        "tar",
        "the",
        "this",
        "touch",
        "unset",
        "wget",
        "which",
        "with",
        "yarn",
        "yum",
        "error",
        "warning",
        "note",
        "info",
        "const",
        "let",
        "var",
        "class",
        "raise",
        "try",
        "go",
        "cargo",
    ]
)
# Projects are often named with a word that messages use in its ordinary sense.
_EVERYDAY_WORDS = frozenset(
    [
        "accelerate",
        "access",
        "account",
        "agent",
        "api",
        "app",
        "application",
        "backup",
        "base",
        "batch",
        "beam",
        "black",
        "box",
        "bridge",
        "build",
        "cache",
        "chat",
        "check",
        "cli",
        "click",
        "client",
        "cloud",
        "cluster",
        "code",
        "compile",
        "compiler",
        "compute",
        "config",
        "configuration",
        "connect",
        "connection",
        "core",
        "data",
        "database",
        "dataset",
        "datasets",
        "deploy",
        "deployment",
        "desktop",
        "dev",
        "device",
        "disk",
        "driver",
        "engine",
        "environment",
        "express",
        "file",
        "files",
        "flow",
        "gateway",
        "go",
        "gpu",
        "hardware",
        "image",
        "import",
        "job",
        "jobs",
        "just",
        "kernel",
        "key",
        "kind",
        "library",
        "link",
        "linux",
        "load",
        "local",
        "log",
        "login",
        "logs",
        "machine",
        "mail",
        "make",
        "memory",
        "model",
        "models",
        "module",
        "network",
        "networking",
        "next",
        "node",
        "notebook",
        "package",
        "packages",
        "performance",
        "pipeline",
        "platform",
        "plugin",
        "process",
        "product",
        "project",
        "proxy",
        "python",
        "query",
        "queue",
        "release",
        "remote",
        "request",
        "requests",
        "run",
        "runner",
        "runtime",
        "scheduler",
        "script",
        "search",
        "security",
        "server",
        "service",
        "shell",
        "software",
        "stack",
        "storage",
        "stream",
        "sync",
        "system",
        "task",
        "test",
        "testing",
        "tests",
        "tool",
        "tools",
        "train",
        "training",
        "update",
        "upgrade",
        "version",
        "view",
        "web",
        "windows",
        "work",
        "worker",
    ]
)


def identify(document: Document, title: str, names: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The project's name and words, or nothing. `names` are the guide's file and repository, without suffixes."""
    blocks = list(walk(document.blocks))
    prose = " ".join(block.text for block in blocks if isinstance(block, Paragraph | Heading))[:300_000]
    code = "\n".join(block.text for block in blocks if isinstance(block, Code))[:300_000]
    commands = _commands(prose, code)
    text = f"{prose} {code}"
    candidates = [_proper_part(title), _proper_part(document.site), *map(_proper_part, names)]
    if ranked := Counter(name for name, _ in commands if name not in _EVERYDAY_COMMANDS).most_common(1):
        name, count = ranked[0]
        if count >= 3 and count >= len(commands) / 4:
            candidates.append(name)
    name = ""
    words: dict[str, None] = {}
    for index, candidate in enumerate(candidates):
        pattern = "[ _-]".join(map(re.escape, re.split(r"[ _-]", candidate)))
        mentions = re.findall(rf"(?<![\w-]){pattern}(?!\w)", text, re.IGNORECASE) if candidate else []
        if not mentions or (len(mentions) < 2 and (index > 1 or not _is_a_name(candidate))):
            continue
        spelling = Counter(mentions).most_common(1)[0][0]
        if not set(re.split(r"[ _-]", candidate.lower())) <= _EVERYDAY_WORDS:
            name = name or (candidate if index < 2 else spelling)
            words.update(dict.fromkeys(sorted({mention.lower() for mention in mentions})))
        elif phrases := _phrases(candidate.lower(), commands, prose):
            name = name or spelling
            words.update(dict.fromkeys(phrases))
    return name, tuple(words)


def _proper_part(title: str) -> str:
    """The first run of words in a title that are not those of every guide."""
    run: list[str] = []
    for word in re.findall(
        r"[^\W_][\w.+]*(?:-[\w+]+)*|[:|,()&—–]| - ", title if " " in title else re.sub("[-_]", " ", title)
    ):
        if word.lower().strip(".") in _GENERIC or not word[0].isalpha() or re.fullmatch(r"v\d\S*", word):
            if run:
                break
        else:
            run.append(word.strip("."))
    return " ".join(run) if len(run) <= 3 and len("".join(run)) > 1 else ""


def _is_a_name(words: str) -> bool:
    return words[0].isupper() or any(map(str.isdigit, words))


def _commands(prose: str, code: str) -> list[tuple[str, str]]:
    command = r"(?:\$ )?(?:sudo )?([a-z][a-z\d-]{1,30}) (-{0,2}[a-z][\w-]*)"
    return re.findall(rf"(?m)^ {{0,8}}{command}", code) + re.findall(rf"(?<!\S)`{command}", prose)


def _phrases(name: str, commands: Sequence[tuple[str, str]], prose: str) -> list[str]:
    """An everyday word names the project only as its command, or before a noun that the guide keeps pairing it with."""
    subcommands = sorted({f"{name} {argument}" for command, argument in commands if command == name})
    if not subcommands:
        return []
    following = Counter(re.findall(rf"\b{re.escape(name)}`? ([a-z]{{4,}})", prose.lower()))
    return subcommands + [
        f"{name} {word}" for word, count in following.items() if count > 1 and word in _EVERYDAY_WORDS
    ]
