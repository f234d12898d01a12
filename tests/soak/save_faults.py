"""Makes each call to the disk fail in turn during a save: python -m tests.soak.save_faults"""

import errno
import io
import os
import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hexjourney.errors import UserError
from hexjourney.formats import atomic
from hexjourney.formats.campaign_file import load, save
from hexjourney.formats.versions import fingerprint, versions_of
from hexjourney.ui.files import disk
from tests.campaigns import full_campaign

CALLS = [
    *((os, name) for name in ("open", "fsync", "replace", "chmod", "utime", "mkdir")),
    *((Path, name) for name in ("open", "stat", "unlink")),
    (shutil, "copyfile"),
]
CODES = [errno.ENOSPC, errno.EACCES, errno.EROFS, errno.EBUSY, errno.EIO]


class Faults(ExitStack):
    """The disk fails at one numbered step and, if `lasting`, at every step after it."""

    def __init__(self, step, code, lasting):
        super().__init__()
        self.step, self.code, self.lasting, self.taken = step, code, lasting, 0
        self.enter_context(patch.object(atomic, "RETRY_SECONDS", (0,)))
        for owner, name in CALLS:
            self.enter_context(patch.object(owner, name, self._failing(getattr(owner, name))))

    def take_step(self):
        self.taken += 1
        if self.taken == self.step or (self.lasting and self.taken > self.step):
            raise OSError(self.code, os.strerror(self.code))

    def _failing(self, real):
        def call(*arguments, **keywords):
            self.take_step()
            result = real(*arguments, **keywords)
            return _HalfWriter(result.detach(), self) if isinstance(result, io.BufferedWriter) else result

        return call


class _HalfWriter(io.BufferedWriter):
    def __init__(self, raw, faults):
        super().__init__(raw)
        self._faults = faults

    def write(self, data):
        half = super().write(data[: len(data) // 2])
        self._faults.take_step()
        return half + super().write(data[half:])


def run(folder, codes):
    old, new, outcomes = full_campaign(seed=1), full_campaign(seed=2), Counter()
    for code, lasting in ((code, lasting) for code in codes for lasting in (False, True)):
        for step in count(1):
            path = folder / f"{code}-{lasting}-{step}" / "game.hexjourney"
            path.parent.mkdir()
            save(old, path)
            mark = fingerprint(path)
            with Faults(step, code, lasting) as faults:
                try:
                    disk.write(new, path, mark)
                    outcome = "saved"
                except UserError:
                    outcome = "refused"
            assert load(path) == (new if outcome == "saved" else old), f"step {step} was {outcome}"
            assert lasting or list(path.parent.iterdir()) == [path]
            assert all(load(version.path) in (old, new) for version in versions_of(path))
            if faults.taken < step:
                break
            outcomes[outcome] += 1
    return outcomes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HEXJOURNEY_HOME"] = scratch
        print(dict(run(Path(scratch), CODES)))
