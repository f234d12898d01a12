"""Party files: TOML that a GM can type, with a table for each system that a member is played in."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
lazy from difflib import get_close_matches

import tomli_w

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.phrases import folded, listed
from hexjourney.rules.fields import Field, Value, Values
from hexjourney.rules.party import RACES, Member, Party
from hexjourney.rules.systems import SYSTEM_NAMES, system

_RACE = Field("Race", "human", choices=RACES)
_NAME = Field("Name", "")
_TEXT_OR_COMMENT = r""""(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*"""
_ODD_SPACE = r"[^\S \t\n]"


def sample_party(system_id: str) -> Party:
    return read_party(system(system_id).book.folder / "sample-party.toml")


def read_party(path: Path) -> Party:
    try:
        if path.stat().st_size > limits.PARTY_BYTES:
            raise UserError("It is over 1 MB, too large to be a party file.")
        if not path.is_file():
            raise UserError("It is not a file.")
        return _party(_folded_keys(_parsed(path.read_text(encoding="utf-8-sig"))), path.stem)
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from error
    except UserError as error:
        raise UserError(f"{path.name}: {_one_line(str(error))}") from error


def party_text(party: Party) -> str:
    members = [
        {"name": member.name, "race": member.race} | _nested(member.sheets) for member in party.members
    ]
    return tomli_w.dumps({"name": party.name} | _nested(party.sheets) | {"member": members})


def _parsed(text: str) -> dict[str, Any]:
    # Text pasted from a web page or a word processor has spaces that TOML does not know.
    text = re.sub(f"({_TEXT_OR_COMMENT})|{_ODD_SPACE}", lambda match: match[1] or " ", text)
    bare = re.sub(_TEXT_OR_COMMENT, "", text)
    if any(key.count(".") > limits.NESTING for key in re.split(r"[=,\n]", bare)):
        raise UserError(f"It is nested more than {limits.NESTING} levels deep.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = ' Quotation marks must be straight, like "this".' if re.search("[“”‘’]", bare) else ""
        raise UserError(f"It is not laid out as a party file. {error}.{hint}") from error
    except (ValueError, RecursionError) as error:
        raise UserError("It has a number or a list that is far too long.") from error


def _one_line(message: str) -> str:
    """Messages quote the file, which may hold anything."""
    line = " ".join(message.split())
    return line if len(line) <= 400 else f"{line[:150]}…{line[-200:]}"


def _single(field: Field, value: object) -> Value:
    if isinstance(value, list | dict):
        raise UserError(f"{field.label} must be a single value, not a list or a table.")
    return field.checked(value)


def _party(data: dict[str, Any], file_name: str) -> Party:
    name, members = data.pop("name", file_name), data.pop("member", None)
    if not isinstance(members, list) or not all(isinstance(member, dict) for member in members):
        raise UserError("It lists no characters. Start each one with a line that says [[member]].")
    if len(members) > limits.PARTY_MEMBERS:
        raise UserError(f"A party can have at most {limits.PARTY_MEMBERS} characters.")
    sheets = {key: _sheet(table, system(key).book.party) for key, table in _by_system(data)}
    found = tuple(_member(_folded_keys(member), number) for number, member in enumerate(members, 1))
    return Party(str(_single(_NAME, name)) or file_name, found, sheets)


def _member(data: dict[str, Any], number: int) -> Member:
    name = str(_single(_NAME, data.pop("name", "")))
    if not name:
        raise UserError(f"Character {number} has no name.")
    try:
        race = str(_single(_RACE, data.pop("race", "human")))
        return Member(name, race, {key: _sheet(t, system(key).book.character) for key, t in _by_system(data)})
    except UserError as error:
        raise UserError(f"{name}: {error}") from error


def _folded_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in table.items():
        if folded(key) in result:
            raise UserError(f"“{key}” is given twice, in different spellings.")
        result[folded(key)] = value
    return result


def _by_system(data: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, table in data.items():
        if key not in SYSTEM_NAMES or not isinstance(table, dict):
            raise UserError(f"“{key}” is not a table for {listed(SYSTEM_NAMES, 'or')}.")
        yield key, table


def _sheet(table: Mapping[str, Any], fields: Sequence[Field]) -> Values:
    known = {folded(field.key): field for field in fields}
    sheet: Values = {}
    for key, value in _flattened(table):
        if (field := known.get(folded(key))) is None:
            close = get_close_matches(key, [field.key for field in fields], n=1)
            raise UserError(f"“{key}” is not on the sheet." + "".join(f" Did you mean {c}?" for c in close))
        if field.key in sheet:
            raise UserError(f"“{key}” is given twice, in different spellings.")
        sheet[field.key] = _single(field, value)
    return sheet


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if prefix.count(".") > limits.NESTING:
            raise UserError(f"It is nested more than {limits.NESTING} levels deep.")
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _nested(sheets: dict[str, Values]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for system_id, sheet in sheets.items():
        for key, value in sheet.items():
            *parents, last = system_id, *key.split(".")
            table = root
            for parent in parents:
                table = table.setdefault(parent, {})
            table[last] = value
    return root
