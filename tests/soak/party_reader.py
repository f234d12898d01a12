"""Damaged party files: python -m tests.soak.party_reader"""

import tomllib

from hexjourney.formats.party_file import party_text, read_party
from hexjourney.rules.systems import SYSTEM_NAMES, system
from tests.builders import setup_for
from tests.soak.mutation import main, mutate_text, trial


def use(party):
    assert len(tomllib.loads(party_text(party))["member"]) == len(party.members)
    for system_id in {key for member in party.members for key in member.sheets}:
        system(system_id).plan(setup_for(system_id, party=party))


def run(seeds):
    samples = [(system(each).book.folder / "sample-party.toml").read_bytes() for each in SYSTEM_NAMES]
    return trial(samples, read_party, mutate_text, ".toml", seeds, use)


if __name__ == "__main__":
    main(run, __doc__)
