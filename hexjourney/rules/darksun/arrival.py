"""The Arrival roll, and its eight results."""

from hexjourney.phrases import signed
from hexjourney.rules.darksun.checks import PASS_OR_FAIL, check, damage_roll, points_of, role_check, roller
from hexjourney.rules.darksun.choices import NO_SURPRISE, choose_traveller, decide, fight
from hexjourney.rules.darksun.names import ABILITIES, ARRIVALS
from hexjourney.rules.darksun.omen import labelled
from hexjourney.rules.darksun.outset import UNFILLED
from hexjourney.rules.darksun.roles import lead_of
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.prompts import Play, Roll

_ABILITY_KEYS, _ABILITY_NAMES = tuple(ABILITIES), tuple(ABILITIES.values())
_UNCERTAINTIES = {
    "navigation": "The Guide must find the place",
    "fast-talk": "Someone must talk the party in",
    "fight": "A short, desperate fight",
    "nothing": "Nothing more",
}


def arrive(trek: Trek) -> Play[None]:
    trek.gloom = trek.opening = trek.opening_ability = ()
    trek.write("stage", "Arrival", "all")
    guide = lead_of(trek.living, "guide")
    # Players hear the result, so the die would tell them the terrain's modifier.
    roll = Roll(
        "Arrival",
        (guide or max(trek.living, key=Traveller.embarkation_bonus)).name,
        (8,) if guide else (8, 8),
        (*trek.omen.arrival, *trek.arrival_modifiers),
        outcomes=ARRIVALS,
        keep="sum" if guide else "low",
        audience="revealed",
        why="In what spirits the party arrives." + ("" if guide else UNFILLED),
    )
    trek.arrival = row = trek.row(roll, (yield roll))
    if trek.log is not None:
        place = trek.course.survey.steps[-1].told_as("your goal")
        trek.write("narration", f"{ARRIVALS[row - 1]}. {trek.text(f'arrival.{row}', place=place)}", "all")
    match row:
        case 1:
            yield from _sun_scorched(trek)
        case 2:
            yield from _mouldering_grain(trek)
        case 3:
            _grim_and_short(trek)
        case 4:
            yield from _uncertain(trek)
        case 5:
            trek.mend(trek.living)
        case 6:
            trek.determined = True
            bonus = signed(trek.tables["arrival.determined"])
            trek.write("effect", f"{bonus} to the next Embarkation roll.", "all", good=True)
        case 7:
            _high_adventure(trek)
        case _:
            for each in trek.living:
                each.shed_fresh_damage()
            trek.write("effect", "All ability damage from this journey is gone.", "all", good=True)


def _sun_scorched(trek: Trek) -> Play[None]:
    weariness = labelled("Peril Rating", -trek.omen.peril)
    if trek.saw_bleak_place:
        weariness += labelled("Arid and Bleak Place", trek.tables["arrival.bleak"])
    for each in trek.living:
        roll = Roll(
            "Save against paralysation",
            each.name,
            (20,),
            weariness + labelled("Carried from an event", each.next_save),
            "over",
            each.save,
            PASS_OR_FAIL,
            group="Saving throws",
            audience="revealed",
            open=True,
            why="To keep hope. A failure costs 1d6 Wisdom.",
        )
        answer = yield roll
        each.next_save = 0
        saved = answer == 0 if isinstance(answer, int) else answer[0] + roll.bonus >= each.save
        trek.write_roll(roll, answer, PASS_OR_FAIL[not saved], saved)
        if not saved:
            roll = damage_roll(each, "Wisdom damage", 6, "Saving throws", "For the failed save.")
            answer = yield roll
            trek.write_roll(roll, answer)
            trek.hurt([each], points_of(answer), "wis")


def _mouldering_grain(trek: Trek) -> Play[None]:
    for each in trek.living:
        why = "Which ability the hunger saps."
        roll = Roll(
            "Hunger", each.name, (6,), outcomes=_ABILITY_NAMES, group="Hunger", audience="all", why=why
        )
        ability = _ABILITY_KEYS[trek.row(roll, (yield roll)) - 1]
        roll = damage_roll(each, ABILITIES[ability] + " damage", 4, "Hunger", "How much the hunger takes.")
        answer = yield roll
        trek.write_roll(roll, answer)
        trek.hurt([each], points_of(answer), ability)


def _grim_and_short(trek: Trek) -> None:
    social, initiative = -trek.tables["arrival.social"], trek.tables["arrival.initiative"]
    for each in trek.living:
        each.social, each.initiative = social, initiative
    if trek.log is not None:
        text = (
            f"Everyone takes {signed(social)} on social rolls until they succeed at one, "
            f"and a {signed(initiative)} bonus to initiative in any fight here."
        )
        trek.write("effect", text, "all", good=False)


def _high_adventure(trek: Trek) -> None:
    social = trek.tables["arrival.social"]
    for each in trek.living:
        each.social = social
    if trek.log is not None:
        trek.write(
            "effect",
            f"Everyone takes {signed(social)} on social rolls until they fail one.",
            "all",
            good=True,
        )


def _uncertain(trek: Trek) -> Play[None]:
    trial = yield from decide(
        "What does it take to arrive?", "GM", _UNCERTAINTIES, trek.tables["order.uncertain"], "gm"
    )
    if trial == "navigation":
        guide = roller(trek, "guide", "navigation")
        if (yield from role_check(trek, guide, "guide", "navigation", "To find the right place.")) > 0:
            trek.say("arrival.4.found", guide.name)
        else:
            trek.say("arrival.4.lost", guide.name)
            trek.hurt(trek.living, 1)
    elif trial == "fast-talk":
        talker = yield from choose_traveller(trek, "Who does the talking?", trek.living, "fast-talk")
        admitted = (yield from check(trek, talker, "fast-talk", "To be let in.")) > 0
        trek.say("arrival.4.admitted" if admitted else "arrival.4.barred", talker.name)
    elif trial == "fight":
        yield from fight(trek, NO_SURPRISE)
