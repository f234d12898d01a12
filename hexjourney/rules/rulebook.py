"""A rule system's data folder, read on first use and checked as it is read."""

from functools import cached_property
from itertools import chain

import msgspec
from msgspec.structs import replace

from hexjourney.bundled import bundled
from hexjourney.rules.fields import Field, Values, filled

# The files of the folder that a GM may change as house rules, and what the window calls each.
TABLE_FILES = {"numbers": "Numbers", "orders": "Standing orders", "text": "Table text"}


class Rulebook:
    """Each file is TOML: `[Group]` headings, and under each, `"key" = { label = …, default = … }`."""

    def __init__(self, system_id: str) -> None:
        self.folder = bundled("resources", "rules", system_id)

    @cached_property
    def character(self) -> tuple[Field, ...]:
        return self._read("character")

    @cached_property
    def party(self) -> tuple[Field, ...]:
        """What the party has in common, such as supplies."""
        return self._read("party")

    @cached_property
    def options(self) -> tuple[Field, ...]:
        """What the GM sets for one journey. The first is always "means", whose default is "foot"."""
        return self._read("options")

    @cached_property
    def table_fields(self) -> dict[str, tuple[Field, ...]]:
        return {name: self._read(name) for name in TABLE_FILES}

    def tables(self, house_rules: Values) -> Values:
        """Every number, order and text in force."""
        return filled(chain(*self.table_fields.values()), house_rules)

    def tables_as_stored(self, tables: Values) -> Values:
        """A journey's own, with the fields that were added since it set out."""
        fields = chain(*self.table_fields.values())
        return self.tables({each.key: each.formerly for each in fields if each.formerly is not None} | tables)

    def _read(self, name: str) -> tuple[Field, ...]:
        data = (self.folder / f"{name}.toml").read_bytes()
        fields = tuple(
            replace(field, key=key, group=group, prose=name == "text")
            for group, entries in msgspec.toml.decode(data, type=dict[str, dict[str, Field]]).items()
            for key, field in entries.items()
        )
        for field in fields:
            field.checked(field.default)
        return fields
