"""The model's records as JSON, within the limits on length and nesting."""

import json

import msgspec
import numpy as np

from hexjourney import limits
from hexjourney.errors import UserError

_CHUNK = 2**20
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_CHANGE = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], dtype=np.int8)


class Damage(UserError):
    """What is wrong with stored data, as the end of a sentence such as "X is damaged: …"."""


def encode(record: object) -> bytes:
    try:
        return msgspec.json.encode(record, enc_hook=_plain_number, order="deterministic")
    except UnicodeEncodeError:
        # Half an emoji, or a name taken from a file in another encoding, must not stop a save.
        plain = msgspec.to_builtins(record, enc_hook=_plain_number, order="deterministic")
        return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def decode[Record](data: bytes, kind: type[Record], what: str) -> Record:
    """`what` names the record for a GM, such as "the map"."""
    if _nested_too_deep(data):
        raise Damage(f"{what} is nested more than {limits.NESTING} levels deep")
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damage(f"{what} cannot be read") from error


def _plain_number(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(type(value))


def _nested_too_deep(data: bytes) -> bool:
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    depth, quoted = 0, False
    for start in range(0, len(marks), _CHUNK):
        chunk = np.frombuffer(marks[start : start + _CHUNK], dtype=np.uint8)
        in_text = np.logical_xor.accumulate(chunk == ord('"')) ^ quoted
        depths = depth + np.cumsum(_DEPTH_CHANGE[chunk] * ~in_text, dtype=np.int32)
        if depths.max() > limits.NESTING:
            return True
        depth, quoted = int(depths[-1]), bool(in_text[-1])
    return False
