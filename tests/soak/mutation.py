"""Feeds a reader damaged copies of good files. Each must end in a result or in a one-line UserError.

For a new reader, write `trial(samples, read, …)` in a script beside this one, as campaign_reader.py does.
"""

import argparse
import io
import json
import random
import re
import tempfile
import time
import traceback
import warnings
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from hexjourney.errors import UserError

NUMBERS = (
    0,
    1,
    -1,
    2,
    3,
    7,
    64,
    255,
    4_001,
    65_536,
    10**6,
    -(10**6),
    2**31,
    2**63,
    10**30,
    0.5,
    1e-320,
    1e308,
)
TEXTS = ("", " ", "x", "<b>&{0}{x}%s", "砂\n\0", "../../x", "darksun", "tarisia", "x" * 5_000)
WORDS = (
    *map(str, NUMBERS),
    "nan",
    "inf",
    "-inf",
    "1e999",
    "9" * 5_000,
    "true",
    '""',
    "[]",
    "{}",
    "[" * 2_000,
)
SLOW_SECONDS = 1.0


def mutate_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((1, 1, 2, 4, 32, 500))
        match rng.randrange(7):
            case 0:
                del data[start:end]
            case 1:
                del data[start:]
            case 2:
                data[start:start] = data[start:end]
            case 3:
                data[start:end] = rng.choice((b"\0", b"\xff")) * len(data[start:end])
            case _:
                data[start:end] = rng.randbytes(len(data[start:end]))
    return bytes(data)


def mutate_text(data, rng):
    """Changes whole words and lines, so that most results still parse."""
    if rng.random() < 0.2:
        return mutate_bytes(data, rng)
    lines = rng.random() < 0.3
    parts = data.splitlines(keepends=True) if lines else re.findall(rb"[\w.+-]+|[\s\S]", data)
    words = [index for index, part in enumerate(parts) if part.strip()]
    for _ in range(rng.choice((1, 1, 2, 4)) if words else 0):
        index, other = rng.choice(words), parts[rng.choice(words)]
        word = rng.choice(WORDS).encode()
        parts[index] = rng.choice((b"", other, other, parts[index] * 2, parts[index].upper(), word, word))
    return b"".join(parts)


def mutate_json(data, rng):
    """Changes values and keeps the syntax. Each key is as likely as any other, however often it occurs."""
    root, slots = [json.loads(data)], {}

    def gather(holder, trail):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            here = (*trail, key if isinstance(holder, dict) and len(holder) < 30 else "*")
            slots.setdefault(here, []).append((holder, key))
            if isinstance(holder[key], dict | list):
                gather(holder[key], here)

    gather(root, ())
    kinds = list(slots.values())
    holder, key = rng.choice(rng.choice(kinds))
    value, chance = holder[key], rng.random()
    if chance < 0.15 and holder is not root:
        del holder[key]
    elif chance < 0.25:
        holder[key] = rng.choice((None, [], {}, True, "x", 1, float("nan"), [[0, 0]]))
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float):
        holder[key] = rng.choice((value + 1, value - 1, -value, rng.choice(NUMBERS), rng.choice(NUMBERS)))
    elif isinstance(value, list):
        holder[key] = rng.choice((value[1:], value[:-1], value[:1], value[::-1], value * 2, []))
    else:
        holder[key] = rng.choice(TEXTS) if isinstance(value, str) else {}
    return json.dumps(root[0]).encode()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def mutate_zip(data, rng):
    """Mostly changes what is inside, since a checksum stops nearly every change to the bytes themselves."""
    chance = rng.random()
    if chance < 0.15:
        return mutate_bytes(data, rng)
    parts = unzipped(data)
    name = rng.choice(list(parts))
    if chance < 0.18:
        del parts[name]
    elif chance < 0.24:
        parts[name] = mutate_bytes(parts[name], rng)
    elif chance < 0.36:
        same_length = bytearray(parts[name])
        for _ in range(rng.choice((1, 5, 50)) if same_length else 0):
            same_length[rng.randrange(len(same_length))] = rng.choice((0, 1, 3, 63, rng.randrange(256)))
        parts[name] = bytes(same_length)
    else:
        records = [name for name in parts if name.endswith(".json")]
        [name] = rng.choices(records, [len(parts[name]) ** 0.5 for name in records])
        parts[name] = (mutate_json if chance < 0.92 else mutate_text)(parts[name], rng)
    return zipped(parts)


@dataclass
class Tally:
    read: int = 0
    refused: int = 0
    slowest: float = 0.0  # processor seconds, of any refusal
    faults: dict = field(default_factory=dict)  # where it went wrong: the seeds, and the first traceback

    def __str__(self):
        failed = sum(len(seeds) for seeds, _ in self.faults.values())
        reports = (f"Seeds {seeds[:5]}:\n{report}" for seeds, report in self.faults.values())
        return "\n".join([*reports, f"{self.read:,} read, {self.refused:,} refused, {failed:,} faults"])


def trial(samples, read, mutate, suffix, seeds, use=None):
    """`samples` are files' bytes. `read(path)` gives a result, and `use(result)` shows that it works."""
    tally = Tally()
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        path = Path(folder, "mutant" + suffix)
        for seed in seeds:
            rng = random.Random(seed)
            path.write_bytes(mutate(rng.choice(samples), rng))
            try:
                _try_one(path, read, use, tally)
            except Exception as error:
                last = traceback.extract_tb(error.__traceback__)[-1]
                report = "".join(traceback.format_exception(error, limit=-5))[-2_000:]
                tally.faults.setdefault((last.filename, last.lineno), ([], report))[0].append(seed)
    return tally


def _try_one(path, read, use, tally):
    started = time.process_time()
    try:
        result = read(path)
    except UserError as error:
        message = str(error)
        assert len(message.splitlines()) == 1 and len(message) < 500, f"unclear message: {message[:300]!r}"
        tally.slowest = max(tally.slowest, time.process_time() - started)
        tally.refused += 1
        return
    if use:
        use(result)
    tally.read += 1


def main(run, description):
    """The command line of a script whose `run(seeds)` gives a Tally."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    tally = run(range(options.first_seed, options.first_seed + options.count))
    print(f"{tally}\nSlowest refusal: {tally.slowest:.3f} s")
    raise SystemExit(bool(tally.faults) or tally.slowest > SLOW_SECONDS)
