"""Described values. Character sheets, journey options and house rules are all made of these."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from hexjourney.errors import UserError
from hexjourney.phrases import folded, listed

Value = bool | int | float | str
Values = dict[str, Value]
# Values that their fields have checked, so that each has its field's type.
Checked = Mapping[str, Any]

PLACEHOLDER = re.compile(r"\{(\w+)\}")
LONGEST_TEXT = 4_000


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    """The default's type is the field's type."""

    label: str
    default: Value
    key: str = ""  # dotted, as in "abilities.str"; party files nest on the dots
    group: str = ""
    low: float = -99
    high: float = 99
    choices: dict[str, str] = {}  # value: label
    help: str = ""
    blank: str = ""  # where 0 means “work it out”: the word that stands in the empty box
    stand_in: bool = False  # our figure, in place of a published one
    prose: bool = False  # sentences, which may use the default's {placeholders}
    pattern: str = ""  # text must match this; `help` then says how
    lasting: bool = False  # journeys change it, and it carries over
    formerly: Value | None = None  # in force for a journey that set out before the field existed

    def checked(self, value: object) -> Value:
        """The value as it is stored, however a GM spelt it. Raises UserError if it cannot stand."""
        if self.choices:
            return self._choice(str(value))
        if isinstance(self.default, bool):
            return self._flag(str(value))
        if isinstance(self.default, str):
            return self._text(str(value))
        return self._number(str(value))

    def shown(self, value: Value) -> str:
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return self.choices.get(str(value), str(value).replace("-", "−", not isinstance(value, str)))

    def _choice(self, typed: str) -> Value:
        if typed in self.choices:
            return type(self.default)(typed)
        for choice, label in self.choices.items():
            if folded(typed) in (folded(choice), folded(label)):
                return type(self.default)(choice)
        raise UserError(f"{self.label} cannot be “{typed}”. Choose {listed(self.choices, 'or')}.")

    def _flag(self, typed: str) -> bool:
        if folded(typed) not in ("true", "yes", "1", "false", "no", "0"):
            raise UserError(f"{self.label} must be true or false, not “{typed}”.")
        return folded(typed) in ("true", "yes", "1")

    def _number(self, typed: str) -> float:
        whole = isinstance(self.default, int)
        try:
            number = float(typed.replace("−", "-"))
        except ValueError:
            number = math.nan
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            kind = "a whole number" if whole else "a number"
            raise UserError(f"{self.label} must be {kind} from {self.low:g} to {self.high:g}, not “{typed}”.")
        return int(number) if whole else number

    def _text(self, typed: str) -> str:
        if len(typed) > LONGEST_TEXT:
            raise UserError(f"{self.label} can be at most {LONGEST_TEXT:,} characters long.")
        if self.pattern and not re.fullmatch(self.pattern, typed.strip(), re.IGNORECASE):
            raise UserError(f"{self.label} cannot be “{typed}”. {self.help}")
        if self.prose:
            if not typed.strip():
                raise UserError(f"{self.label} cannot be empty.")
            allowed = PLACEHOLDER.findall(str(self.default))
            for name in PLACEHOLDER.findall(typed):
                if name not in allowed:
                    usable = listed((f"{{{each}}}" for each in dict.fromkeys(allowed)), "or")
                    advice = f" Use {usable}." if allowed else ""
                    raise UserError(f"{{{name}}} stands for nothing in {self.label}.{advice}")
        return typed.strip()


def filled(fields: Iterable[Field], values: Mapping[str, Value]) -> Values:
    """A value for every field: the one given if it can stand, or else the default."""

    def value_of(field: Field) -> Value:
        try:
            return field.checked(values[field.key]) if field.key in values else field.default
        except UserError:
            return field.default

    return {field.key: value_of(field) for field in fields}


def fill_in(text: str, /, **words: object) -> str:
    """Put words in place of their {placeholders}. Any other braces are the GM's own and stay."""
    return PLACEHOLDER.sub(lambda match: str(words.get(match[1], match[0])), text)
