"""Build one system's installers into dist/. Needs Python 3.15; docs/releasing.md lists the other tools."""

import argparse
import shutil
import sys
from importlib import import_module

from project import BUILD, DIST

SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}


def main() -> None:
    here = SYSTEMS[sys.platform]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", nargs="?", default=here, choices=SYSTEMS.values())
    system = parser.parse_args().system
    if system != here and (here, system) != ("linux", "windows"):
        parser.error(f"{system} cannot be built on {here}")
    work = BUILD / system
    if work.exists():
        shutil.rmtree(work)
    work.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    for path in import_module(f"{system}.pack").build(work):
        print(f"Built {path} ({path.stat().st_size / 10**6:.1f} MB)")


if __name__ == "__main__":
    main()
