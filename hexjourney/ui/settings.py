"""Preferences that outlast a run. A value that is missing or damaged is its default."""

import msgspec
from PySide6.QtCore import QObject, QSettings, Signal

from hexjourney.folders import settings_folder


class Settings(QObject):
    changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._store = QSettings(str(settings_folder() / "settings.ini"), QSettings.Format.IniFormat, self)

    def get[Setting: (bool, int, float, str, bytes, list[str])](self, key: str, default: Setting) -> Setting:
        kind = list[str] if isinstance(default, list) else type(default)
        try:
            found: Setting = msgspec.json.decode(str(self._store.value(key)), type=kind)
        except msgspec.DecodeError, UnicodeError:
            return default
        return found

    def set[Setting: (bool, int, float, str, bytes, list[str])](self, key: str, value: Setting) -> None:
        self._store.setValue(key, msgspec.json.encode(value).decode())
        self.changed.emit(key)

    def flush(self) -> None:
        self._store.sync()
