import pytest

from hexjourney.errors import UserError
from hexjourney.formats.party_file import party_text, read_party, sample_party
from hexjourney.rules.party import Member, Party
from hexjourney.rules.systems import SYSTEM_NAMES
from tests.campaigns import AWKWARD
from tests.soak import party_reader

CLEAN = """name = "Dune Runners"

[[member]]
name = "Ürik"
race = "half-elf"
[member.darksun]
role = "look-out"
abilities = { wis = 17 }
"""
LOOK_OUT = Member("Ürik", "half-elf", {"darksun": {"role": "look-out", "abilities.wis": 17}})


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        path = tmp_path / "crew.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_party(path)

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" = ", "\xa0=\xa0"),
        CLEAN.replace("half-elf", " Half Elf ").replace("look-out", "LOOKOUT").replace("wis", "WIS"),
        CLEAN.replace("darksun", "Dark-Sun").replace("17", '"17"').replace("member", "Member"),
        CLEAN.replace("abilities = { wis = 17 }", "abilities.wis = 17.0  # she's wise"),
    ],
)
def test_a_file_reads_the_same_however_it_was_typed(read, text):
    assert read(text) == Party("Dune Runners", (LOOK_OUT,))


def test_a_party_with_no_name_takes_the_file_s(read):
    assert read(CLEAN.partition("\n")[2]).name == "crew"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "lists no characters"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.replace('"Ürik"', "“Ürik”"), "line 4.*must be straight"),
        (CLEAN.replace('"Ürik"', '""'), "Character 1 has no name"),
        (CLEAN.replace('"Ürik"', '["Ürik"]'), "Name must be a single value"),
        (CLEAN.replace("half-elf", "orc"), "Ürik: Race cannot be “orc”"),
        (CLEAN.replace("17", "17.5"), "Ürik: .* must be a whole number"),
        (CLEAN.replace("17", "9" * 5_000), "far too long"),
        (CLEAN.replace("role", "rol"), "Did you mean role"),
        (CLEAN + 'Role = "guide"', "given twice"),
        (CLEAN.replace("darksun", "runequest"), "“runequest” is not a table for"),
        (CLEAN + "a." * 200_000 + "a = 1", "nested more than 64"),
        ('[[member]]\nname = "A"\n' * 31, "at most 30"),
        (CLEAN + "#" * 2**20, "over 1 MB"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_mistake_is_named(read, text, words):
    with pytest.raises(UserError, match=rf"^crew\.toml.*{words}"):
        read(text)


@pytest.mark.parametrize("system_id", SYSTEM_NAMES)
def test_the_sample_parties_go_out_and_come_back(read, system_id):
    party = sample_party(system_id)
    assert party.members and read(party_text(party)) == party


def test_a_gm_s_text_comes_back_as_typed(read):
    party = Party(AWKWARD, (Member("St.\xa0O'Hara # \\ " + "." * 80),))
    assert read(party_text(party)) == party


def test_the_veterans(shared):
    party = read_party(shared / "parties" / "veterans.toml")
    assert [member.name for member in party.members] == ["Ashka", "Tirrek", "Morrun", "Senna"]
    assert party.members[0].sheet("darksun")["slots.heat-protection"] == 1


def test_mutated_files_end_in_a_party_or_a_clear_error():
    tally = party_reader.run(range(500))
    assert not tally.faults, str(tally)
    assert tally.read > 20 and tally.refused > 20
