"""A summary's colours."""

from msgspec import Struct


class Inks(Struct, frozen=True):
    text: str
    muted: str
    accent: str
    rule: str
    tint: str  # behind what is read aloud
    good: str
    bad: str
    secret: str
    saving: bool


COLOUR = Inks("#2b2118", "#6a5b49", "#9a3515", "#cdb98f", "#f8f0dc", "#33632d", "#a3261e", "#6a3391", False)
SAVING = Inks("#000000", "#444444", "#000000", "#9a9a9a", "#ffffff", "#000000", "#000000", "#000000", True)
