import icepool
import pytest

from hexjourney.formats.party_file import read_party
from hexjourney.rules.forecast import Forecast
from hexjourney.rules.party import Member, Party
from tests.builders import setup_for
from tests.rules.darksun.table import event, party


def veteran(name, race, role, save, scores, **slots):
    abilities = zip(("str", "dex", "con", "int", "wis", "cha"), scores, strict=True)
    sheet = {f"abilities.{key}": score for key, score in abilities}
    sheet |= {f"slots.{key.replace('_', '-')}": count for key, count in slots.items()}
    return Member(name, race, {"darksun": sheet | {"role": role, "save": save}})


VETERANS = Party("Veterans", (
    veteran("Ashka", "human", "guide", 11, (13, 14, 15, 16, 17, 12),
            navigation=2, survival=3, heat_protection=1, water_find=1),
    veteran("Tirrek", "elf", "scout", 12, (12, 19, 12, 15, 12, 16), survival=2, observation=1, fast_talk=1),
    veteran("Morrun", "mul", "hunter", 11, (19, 13, 18, 11, 15, 9), hunting=2, survival=2, animal_handling=1),
    veteran("Senna", "half-elf", "look-out", 9, (10, 15, 13, 17, 18, 14),
            observation=2, healing=2, herbalism=2),
))  # fmt: skip
# From a separate implementation of the same rules, at 400,000 journeys a case.
CASES = [
    ("road:28", "foot", 1.4996, 0.0589, 0.0594,
     [0.0, 0.0, 0.0, 0.0, 0.0834, 0.0837, 0.0834, 0.0829, 0.0828, 0.0829, 0.0844, 0.4165],
     [0.0015, 0.0315, 0.0971, 0.1255, 0.1252, 0.1242, 0.1249, 0.3701]),
    ("sandy-wastes:9,stony-barrens:5,road:6", "kank", 3.4174, 0.2413, 0.3483,
     [0.0, 0.0, 0.0828, 0.0834, 0.0834, 0.0837, 0.0838, 0.0837, 0.0833, 0.0829, 0.0827, 0.2504],
     [0.1369, 0.1034, 0.1199, 0.1252, 0.124, 0.1195, 0.1073, 0.1639]),
    ("dead-lands:30,mountains:12", "foot", 5.9184, 1.6403, 0.8128,
     [0.083, 0.0834, 0.0833, 0.0842, 0.0835, 0.0828, 0.0844, 0.0825, 0.0832, 0.0836, 0.0831, 0.083],
     [0.4767, 0.1191, 0.1135, 0.1, 0.0778, 0.0519, 0.0314, 0.0296]),
]  # fmt: skip


@pytest.mark.parametrize(("hexes", "means", "events", "lost", "fight", "embarkation", "arrival"), CASES)
def test_forecasts_match_a_separate_implementation(hexes, means, events, lost, fight, embarkation, arrival):
    forecast = Forecast(setup_for("darksun", hexes, VETERANS, {"means": means})).run(20_000)
    measure = {each.key: each for each in forecast.measures}
    assert forecast.mean(measure["mean_events"]) == pytest.approx(events, abs=0.03)
    assert forecast.mean(measure["mean_con_damage"]) == pytest.approx(lost, abs=0.06)
    assert forecast.mean(measure["fight"]) == pytest.approx(fight, abs=0.015)
    assert list(forecast.shares(measure["embarkation"]).values()) == pytest.approx(embarkation, abs=0.015)
    assert list(forecast.shares(measure["arrival"]).values()) == pytest.approx(arrival, abs=0.015)


def test_the_veterans_file_is_the_party_above(shared):
    assert read_party(shared / "parties" / "veterans.toml").members == VETERANS.members


def test_an_unguided_embarkation_agrees_with_icepool():
    forecast = Forecast(setup_for("darksun", "salt-flats:4", party({"role": "none"}))).run(10_000)
    rows = (icepool.d12.lowest(2) + 1 - 2).clip(1, 12)
    expected = [float(rows.probability(row)) for row in range(1, 13)]
    assert list(forecast.shares(forecast.measures[-1]).values()) == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("target", [3, 11, 22])
def test_every_throw_of_an_unfilled_check_agrees_with_icepool(target):
    table = event(7, who=party({"role": "none", "abilities.wis": target + 1}))
    passes = 0
    for face in range(1, 21):
        for other in range(1, face + 1):
            passes += (table.roll((other, face)).con[0] == 0) * (1 if other == face else 2)
            table.step_back()
    assert passes == icepool.d20.highest(2).map(lambda face: face <= target and face != 20).quantity(True)
