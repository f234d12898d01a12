"""The rows of Gloomtrail's tables, in the order of their dice, by the keys that the data files use."""

DANGERS = {"safe": "Safe", "risky": "Risky", "dangerous": "Dangerous", "deadly": "Deadly"}
SKILLS = ("survival", "perception", "athletics", "stealth", "lore", "influence")
ENCOUNTERS = {
    "ambush": "Ambush on the Road",
    "blocked": "Blocked Crossing",
    "crossing": "Dangerous Crossing",
    "company": "Dubious Company",
    "ruin": "Hidden Ruin",
    "territory": "Hostile Territory",
    "landmark": "Landmark",
    "lost": "Lost Path",
    "storm": "Merciless Storm",
    "hope": "Sign of Hope",
    "predator": "Territorial Predator",
}
SETTINGS = {
    "ancient": "Ancient/Overgrown",
    "bizarre": "Bizarre/Weird",
    "corrupted": "Corrupted/Blighted",
    "ruined": "Ruined/Abandoned",
    "sacred": "Sacred/Divine",
    "treacherous": "Treacherous/Hazardous",
    "whimsical": "Whimsical/Fairy-tale",
    "wondrous": "Wondrous/Marvellous",
}
LANDMARKS = {
    "brewery": "Brewery or Winery",
    "campsite": "Campsite",
    "cave": "Cave",
    "chapel": "Chapel or Monastery",
    "farm": "Farm, Ranch or Mill",
    "graveyard": "Graveyard",
    "hovel": "Hovel or Lighthouse",
    "inn": "Inn",
    "mine": "Mine or Quarry",
    "shrine": "Shrine",
    "tower": "Tower",
    "wreck": "Wreck or Shipwreck",
}
SETBACKS = {
    "time": "Wrong Turn",
    "rations": "Spoiled Rations",
    "fatigue": "Hard Going",
    "gear": "Broken Gear",
    "wound": "Bad Fall",
    "attention": "Unwanted Attention",
}
