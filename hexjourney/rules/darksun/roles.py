"""Who does what on the road."""

from collections.abc import Sequence
from itertools import permutations

from hexjourney.rules.darksun.traveller import Traveller

# The checks that the event table asks of each role, once for each event that asks.
DUTIES = {
    "guide": ("survival", "navigation"),
    "look-out": ("observation", "observation", "observation"),
    "scout": ("observation", "observation", "navigation"),
    "hunter": ("hunting", "survival"),
}
# A point on the Embarkation roll colours the whole journey, so it counts for several on one check.
_EMBARKATION_WEIGHT = 4


def best_at(travellers: Sequence[Traveller], test: str) -> Traveller:
    """The first of those with the highest target."""
    targets = [each.target(test) for each in travellers]
    return travellers[targets.index(max(targets))]


def lead_of(travellers: Sequence[Traveller], role: str) -> Traveller | None:
    first = None
    for each in travellers:
        if each.role == role:
            if each.lead:
                return each
            first = first or each
    return first


def rolling_order(travellers: Sequence[Traveller]) -> list[Traveller]:
    """The Guide, then party order. There is only one Guide, so any other is left without a role."""
    guide = lead_of(travellers, "guide")
    for each in travellers:
        if each.role == "guide" and each is not guide:
            each.role = "none"
    return sorted(travellers, key=lambda each: (each is not guide, each.index))


def fitness(traveller: Traveller, role: str) -> int:
    embarking = _EMBARKATION_WEIGHT * traveller.embarkation_bonus() if role == "guide" else 0
    return embarking + sum(traveller.target(test) for test in DUTIES[role])


def best_roles(travellers: Sequence[Traveller]) -> dict[Traveller, tuple[str, bool]]:
    """Each one's role, and whether they lead it. The rest help wherever their proficiencies count."""
    roles = list(DUTIES)[: len(travellers)]
    fit = {(each, role): fitness(each, role) for each in travellers for role in roles}
    # A role's best holder is always among its top few, which keeps a large party quick.
    tops = {each for role in roles for each in sorted(travellers, key=lambda t: -fit[t, role])[: len(roles)]}
    leads = max(
        permutations([each for each in travellers if each in tops], len(roles)),
        key=lambda order: sum(fit[pair] for pair in zip(order, roles, strict=True)),
    )
    chosen = {each: (role, True) for each, role in zip(leads, roles, strict=True)}
    unhelped = {role: list(DUTIES[role]) for role in roles if role != "guide"}
    for each in travellers:
        if each not in chosen:
            gains = {role: sum(each.knacks[t].slots > 0 for t in tests) for role, tests in unhelped.items()}
            role = max(gains, key=gains.__getitem__)
            unhelped[role] = [test for test in unhelped[role] if not each.knacks[test].slots]
            chosen[each] = (role, False)
    return chosen


def refilled(travellers: Sequence[Traveller]) -> dict[Traveller, str]:
    """Roles after a death: those who lead nothing fill the gaps, and somebody always guides."""
    roles = {each: each.role for each in travellers}
    spare = [each for each in travellers if each.role == "none" or lead_of(travellers, each.role) is not each]
    for role in DUTIES:
        able = spare or (travellers if role == "guide" else ())
        if able and role not in roles.values():
            taker = max(able, key=lambda each: fitness(each, role))
            roles[taker] = role
            spare = [each for each in spare if each is not taker]
    return roles
