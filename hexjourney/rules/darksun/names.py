"""What the rules call things."""

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
# Each proficiency's name, and the ability that it rests on.
SKILLS = {
    "navigation": ("Navigation", "int"),
    "survival": ("Survival", "int"),
    "hunting": ("Hunting", "wis"),
    "observation": ("Observation", "int"),
    "animal-handling": ("Animal handling", "wis"),
    "engineering": ("Engineering", "int"),
    "fast-talk": ("Fast talk", "cha"),
    "healing": ("Healing", "wis"),
    "heat-protection": ("Heat protection", "int"),
    "herbalism": ("Herbalism", "int"),
    "local-knowledge": ("Local knowledge", "cha"),
    "water-find": ("Water find", "int"),
}
ROLES = {"guide": "Guide", "scout": "Scout", "hunter": "Hunter", "look-out": "Look-out", "none": "None"}
HEATS = {"warm": "Warm", "hot": "Hot", "very-hot": "Very hot", "furnace": "Furnace", "inferno": "Inferno"}
ANIMALS = {"kank": "kanks", "inix": "inixes", "mekillot": "mekillots"}

EMBARKATIONS = (
    "Dark Signs and Evil Portents",
    "A Fell and Foreboding Start",
    "The Hunger of the Wastes",
    "The Wearisome Toil of Many Leagues",
    "Harsh Weather",
    "Meagre Supplies and Poor Meals",
    "Feasts Fit for Merchant Princes",
    "Fine Weather",
    "Paths Both Swift and True",
    "Blessings of the Wanderer",
    "With Hopeful Hearts and Clear Purpose",
    "From Auspicious Beginnings",
)
# The same results, as a modifier's label.
OMENS = (
    "Dark Signs",
    "Fell Start",
    "Hunger of the Wastes",
    "Wearisome Toil",
    "Harsh Weather",
    "Meagre Supplies",
    "Feasts",
    "Fine Weather",
    "Swift Paths",
    "Wanderer’s Blessings",
    "Hopeful Hearts",
    "Auspicious Beginnings",
)
EVENTS = (
    "A Chance Encounter",
    "Feasts Beneath the Moons",
    "An Obstacle",
    "In Need of Help",
    "Unwelcome Encounter",
    "Majestic and Stark Wonder",
    "A Hunt",
    "A Few Scattered Oases",
    "A Lingering Memory of a Lost Age",
    "An Arid and Bleak Place",
    "Monstrous Abominations",
    "What Lurks out in the Barrenness",
)
ARRIVALS = (
    "Sun-Scorched and Wind-Scoured",
    "A Few Bushels of Mouldering Grain",
    "Life is Grim and Short",
    "An Uncertain Arrival",
    "A Long But Worthy Journey",
    "Grimly Determined",
    "Tales of High Adventure",
    "To Stir the Untamed Heart",
)
