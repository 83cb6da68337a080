"""Who and what is in the workspace when it opens."""

from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]

TEAM = "T0SANDBOX1"
PARTNER_TEAM = "T0PARTNER1"
APP = "A0SEENIT01"
BOT = "B0SEENIT01"
BOT_USER = "U0SEENIT01"
ALERT_BOT = "B0ALERTS01"
ALERT_BOT_USER = "U0ALERTS01"
SYSTEM_USER = "USLACKBOT"

RESEARCHER = "U0RESEARCH"
COLLEAGUE = "U0COLLEAGUE"
STAFF = "U0STAFF001"
GUEST = "U0GUEST001"
PARTNER = "U0PARTNER1"

SUPPORT = "C0SUPPORT1"
STAFF_CHANNEL = "C0STAFF001"
PRIVATE = "C0PRIVATE1"
SHARED = "C0SHARED01"
RANDOM = "C0RANDOM01"


@dataclass(frozen=True)
class Person:
    id: str
    handle: str
    name: str
    team: str = TEAM
    guest: bool = False
    bot: bool = False


@dataclass
class Channel:
    """Messages are replaced and never changed in place, so whoever holds one keeps what they saw."""

    id: str
    name: str
    kind: Literal["channel", "group", "im"]
    members: set[str]
    topic: str = ""
    shared: bool = False
    messages: dict[str, Json] = field(default_factory=dict)
    threads: dict[str, list[str]] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)


PEOPLE = (
    Person(RESEARCHER, "researcher", "Researcher"),
    Person(COLLEAGUE, "colleague", "Colleague"),
    Person(STAFF, "support-lead", "Support lead"),
    Person(GUEST, "guest", "Guest", guest=True),
    Person(PARTNER, "partner", "Partner", team=PARTNER_TEAM),
    Person(BOT_USER, "seenit", "Seenit", bot=True),
    Person(ALERT_BOT_USER, "job-alerts", "Job alerts", bot=True),
    Person(SYSTEM_USER, "sandbox", "Sandbox", bot=True),
)


def opening_channels() -> list[Channel]:
    team = {RESEARCHER, COLLEAGUE, STAFF}
    return [
        Channel(SUPPORT, "training-help", "channel", {*team, GUEST, BOT_USER}, "Crashed jobs, odd errors, slow runs"),
        Channel(STAFF_CHANNEL, "support-staff", "group", {STAFF, BOT_USER}, "Hand-overs, drafts and alerts"),
        Channel(PRIVATE, "private-project", "group", {*team, BOT_USER}, "What is said here stays here"),
        Channel(SHARED, "partner-lab", "channel", {*team, PARTNER, BOT_USER}, "Shared with another organisation", True),
        Channel(RANDOM, "random", "channel", team, "Everything else"),
    ]
