"""Which table of scenery and event ideas suits a hex."""

from hexjourney.routing.survey import Step

_GROUNDS = {
    "fields": ("verdant-belt", "farmland", "grassland"),
    "scrub": ("scrub-plains", "stony-barrens", "moor"),
    "salt": ("salt-flats",),
    "sand": ("sandy-wastes", "desert"),
    "rock": ("rocky-badlands", "boulder-fields", "hills"),
    "mountains": ("mountains",),
    "forest": ("forest", "forest-ridge", "woods", "deep-forest"),
    "mire": ("mud-flats", "swamp", "marsh"),
    "silt": ("silt-familiar", "silt-unfamiliar", "silt-unknown"),
    "water": ("shallows", "sea"),
    "snow": ("snow",),
    "blight": ("dead-lands", "valley-of-dust-and-fire", "blight"),
}
_BY_GROUND = {ground: land for land, grounds in _GROUNDS.items() for ground in grounds}
# For a terrain of the GM's own making.
_BY_PASSAGE = {"steep": "mountains", "dense": "forest", "afloat": "water"}
_BY_GRADE = {1: "fields", 2: "scrub", 3: "rock", 4: "rock", 5: "blight"}


def land_of(step: Step) -> str:
    return _BY_GROUND.get(step.ground) or _BY_PASSAGE.get(step.passage) or _BY_GRADE[step.grade]
