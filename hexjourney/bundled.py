from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds maps/ and resources/ inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent


def bundled(*parts: str) -> Path:
    """Find a file that ships with the app, such as `bundled("maps", "tablelands.hexjourney")`."""
    return _ROOT.joinpath(*parts)
