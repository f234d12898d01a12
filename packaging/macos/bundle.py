"""What macOS is told about the app."""

import os

from project import VERSION, WINDOWED

IDENTIFIER = "org.hexjourney.HexJourney"
ICON = "hexjourney.icns"
# With none, PyInstaller signs ad hoc, which lets the app run but does not quiet Gatekeeper.
IDENTITY = os.environ.get("MACOS_IDENTITY") or None
_KIND, _KIND_NAME = "org.hexjourney.campaign", "HexJourney campaign"

INFO = {
    "CFBundleExecutable": WINDOWED,
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    "LSBackgroundOnly": False,
    "LSMinimumSystemVersion": "14.0",
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    # Finder sends a double-clicked file as an event, which the window takes in ui/files/menu.py.
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": _KIND_NAME,
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": ICON,
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_KIND],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _KIND,
            "UTTypeDescription": _KIND_NAME,
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {"public.filename-extension": ["hexjourney"]},
        }
    ],
}
