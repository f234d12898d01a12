"""Small files in other programs' formats, written from the formats' descriptions."""

import gzip


def wxx(columns=("1 1 2", "2 0 1", "1 1 1", "1 1 1"), body="", orientation="COLUMNS", head="", packed=True):
    """A column is terrain indices. One that ends in ! is GM-only."""
    lines = (
        "\n".join(f"{t.strip('!')}\t10\t0\t{int('!' in t)}\t0\tZ" for t in each.split()) for each in columns
    )
    tiles = "".join(f"<tilerow>\n{each}\n</tilerow>\n" for each in lines)
    text = f"""<?xml version='1.1' encoding='utf-16'?>
<map type="WORLD" release="2025" hexOrientation="{orientation}">{head}
<terrainmap>Classic/Flat Desert Sandy\t1\tClassic/Mountains\t2\tBlank\t0\tOoze\t3</terrainmap>
<tiles viewLevel="WORLD" tilesWide="{len(columns)}" tilesHigh="{len(columns[0].split())}">{tiles}</tiles>
{body}</map>"""
    return gzip.compress(f"\ufeff{text}".encode("utf-16-be")) if packed else text.encode()


def feature(kind, name, x, y, more="", label=""):
    at = f'<location viewLevel="WORLD" x="{x}" y="{y}"/>'
    return f'<feature type="{kind}" {more}>{at}<label {label}>{at}{name}</label></feature>'


WXX_HEAD = """<gridandnumbering numberFirstCol="1" numberFirstRow="3" numberOrder="ROW_COL" numberPrePad="NO"
numberSeparator="-"/><maplayer name="Plans" isVisible="false"/><maplayer name="Above" isVisible="true"/>
<maplayer name="Terrain Land"/><maplayer name="Below All"/>"""
WXX_BODY = f"""<mapkey scaleText="1 Hex = 6 miles"/><features>
{feature("Classic/Settlement City", "&lt;b>&amp;Tyr 砂&#1;", 150, 150, 'uuid="a"')}
{feature("Military Castle", "Hush keep", 375, 300, 'isGMOnly="true"')}
{feature("Tower", "Hush tower", 600, 150, 'mapLayer="Plans"')}
{feature("Ruins", "Hush ruin", 825, 300, label='isGMOnly="true"')}
{feature("Coasts A", "", 150, 450)}</features>
<extraTerrain><mapLayer name="Above"><terrainAndLocation name="Ooze" gmOnly="true" location="675.0,750.0"/>
</mapLayer><mapLayer name="Below All"><terrainAndLocation name="Ooze" location="0.0,0.0"/></mapLayer>
</extraTerrain>
<labels><label rotate="30"><location x="600" y="450" scale="50"/>Waste</label>
<label isGMOnly="true"><location x="600" y="750"/>Hush word</label></labels>
<shapes><shape type="Path" tags="Stone road"><p type="m" x="150" y = "150"/>
<p type="c" x="150" y="750" cx1="170" cy1="300" cx2="130" cy2="600"/></shape>
<shape type="Path" tags="trail" isGMOnly="true"><p x="600" y="150"/><p x="600" y="750"/></shape>
<shape type="Path" tags="" strokeColor="0.5,0.7,0.9,1.0"><p x="825" y="300"/><p x="825" y="600"/></shape>
<shape type="Path" tags="border"><p x="0" y="0"/><p x="900" y="0"/></shape>
<shape type="Path" tags="road"><p x="0" y="0"/></shape></shapes>
<notes><note parent="a" title="Hush king"><notetext><![CDATA[<html><head><style>p {{}}</style></head>
<body><p>One &amp; <b>two</b></p><p>Three</p></body></html>]]></notetext></note>
<note key="WORLD,375.0,900.0" title="Hush well"><table>1\tDry</table></note></notes>"""

TEXT_MAP = """include https://maps.invalid/library.txt
0101 light-green firs thorp "Ürik 砂" 20
0102 sand
0102 keep name="Hold" lord="Abalach"
0103 water cliff2 “Deep” "Far" 50 translate(100,0) rotate(20)
0201 glassfield
0303 desert
0301 soil
0101-0103 road "King's way"
0101-0303 trail
0101-0301-0303-0101 border "March"
road path attributes stroke="black"
"""

TILESET = """<tileset firstgid="1" name="set"><tile id="0" type="Dunes"/><tile id="1" class="Mountain"/>
<tile id="2"><properties><property name="type" value="salt flats"/></properties></tile>
<tile id="3"><image source="art/castle.png"/></tile><tile id="4" type="road_ns"/></tileset>"""


def layer(csv="1,2,3,1,0,1", more='name="Ground"'):
    return f'<layer {more} width="3" height="2"><data encoding="csv">{csv}</data></layer>'


def tmx(body=None, tileset=TILESET, **changes):
    given = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 60, "tileheight": 52}
    given |= {"hexsidelength": 30, "staggeraxis": "x", "staggerindex": "odd"} | changes
    attributes = " ".join(f'{key}="{value}"' for key, value in given.items())
    return f'<?xml version="1.0"?>\n<map {attributes}>\n{tileset}\n{body or layer()}\n</map>'.encode()


TMX_BODY = f"""{layer()}{layer("5,5,0,0,0,4", 'name="Top"')}
<group name="GM only">{layer("2,0,0,0,2,0")}
<objectgroup><object name="Hush lair" x="30" y="26"><point/></object></objectgroup></group>
<group offsetx="45"><objectgroup offsety="26" name="Trails">
<object name="Tyr" type="city" x="30" y="26"><properties><property name="plot">Hush
now</property></properties></object>
<object name="Hush cave" x="30" y="26" visible="0"/>
<object x="75" y="0"><polyline points="0,0 2,50"/></object>
<object x="0" y="0" width="60" height="52"><text pixelsize="30">Waste</text></object>
<object name="Reach" x="-400" y="-400" width="900" height="900"><ellipse/></object>
</objectgroup></group><imagelayer/>"""
