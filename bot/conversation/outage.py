"""Several people hitting one failure within minutes."""

from bot.events import Sighted
from bot.stored import Stored

PEOPLE = 3
WINDOW_SECONDS = 10 * 60
OVER_AFTER_SECONDS = 60 * 60
"""With no sighting for this long an outage is forgotten, and the same failure may raise a new alert."""
MOST_LISTED = 10


class Outage(Stored):
    fingerprint: str
    sightings: list[Sighted] = []
    """One for each person."""
    declared_at: float | None = None


def sight(outage: Outage, sighting: Sighted) -> Outage:
    if outage.declared_at is not None:
        known = any(other.user == sighting.user for other in outage.sightings)
        if known or len(outage.sightings) >= MOST_LISTED:
            return outage
        return outage.model_copy(update={"sightings": [*outage.sightings, sighting]})
    recent = [
        other
        for other in outage.sightings
        if other.user != sighting.user and abs(sighting.at - other.at) <= WINDOW_SECONDS
    ]
    declared_at = sighting.at if len(recent) + 1 >= PEOPLE else None
    return Outage(fingerprint=outage.fingerprint, sightings=[*recent, sighting], declared_at=declared_at)
