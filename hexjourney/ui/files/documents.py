"""Which file the open campaign belongs to, and every way of leaving it for another."""

import os
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt

from hexjourney.caches import forget_campaign
from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.formats import recovery
from hexjourney.formats.campaign_file import SUFFIX, DamagedFile, load
from hexjourney.formats.opening import is_bundled, is_campaign_file, open_bundled
from hexjourney.formats.recovery import Origin
from hexjourney.formats.versions import Version, key_of, latest_good
from hexjourney.render.map.symbols import own_image
from hexjourney.render.map.underlay import pyramid
from hexjourney.ui.asking import choose, complain, explaining
from hexjourney.ui.desk import Desk
from hexjourney.ui.file_dialogs import path_to_open, path_to_save
from hexjourney.ui.files import disk
from hexjourney.ui.files.autosave import Autosave
from hexjourney.ui.files.background import Background
from hexjourney.ui.files.locks import InUse, claim
from hexjourney.ui.files.recent import RecentFiles
from hexjourney.ui.files.recovering import leftovers, moment, report_unreadable, wanted_back
from hexjourney.ui.widgets import take_typing
from hexjourney.ui.worker import Worker, waiting
from hexjourney.work import Progress

KIND = "HexJourney campaigns"
# Seconds before Cancel is offered. Until then, what the GM types is kept for the window.
OPENING_GRACE, SAVING_GRACE = 1.0, 2.0


class Documents(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        # Given any opened or dropped file that is no campaign file. It ends by calling `start`, or raises.
        self.foreign_opener: Callable[[Path], None] = _refuse_foreign
        self.foreign_kinds: dict[str, str] = {}  # for the Open dialog, such as "Tiled maps": "*.tmx *.tmj"
        self.recent = RecentFiles(desk.settings)
        self.background = Background(desk)
        self.autosave = Autosave(
            self, desk.session, self.background, Origin.untitled(desk.session.world.details.name)
        )
        self._desk, self._session = desk, desk.session
        self._lock: QLockFile | None = None
        self._key = ""  # of the file, so that its disk need not be asked again
        self._keeper = Worker(desk)  # copies a file that has been opened to the earlier versions
        self._remembered: Future[None] | None = None
        self._edits = 0
        self._warned = False
        self._session.opened.connect(self._opened)
        self._session.undo_stack.indexChanged.connect(self._count_edit)
        self._session.undo_stack.cleanChanged.connect(self._show_title)
        self.autosave.failed.connect(self._warn_of_autosave, Qt.ConnectionType.QueuedConnection)
        desk.close_guards.append(self._may_close)
        self._show_title()

    @property
    def path(self) -> Path | None:
        return self.autosave.origin.path

    @property
    def title(self) -> str:
        return self.autosave.origin.title

    @property
    def modified(self) -> bool:
        return not self._session.undo_stack.isClean()

    def startup(self, path: Path | None = None) -> None:
        """Offer back any unsaved work; then open `path`, or else the GM's last campaign."""
        with explaining(self._desk):
            recovered = self.recover()
            if path and not (recovered and self._is_open(path)):
                self.open_path(path)
            elif not path and not recovered and not self.path and (last := self.recent.paths()[:1]):
                self._reopen(last[0])
        self.autosave.begin()

    def start(self, campaign: Campaign, title: str, *, unsaved: bool = False) -> bool:
        """Show an untitled campaign. False if the GM would rather stay with the one that is open.

        With `unsaved`, it took work to make, and is guarded even before its first edit.
        """
        with suppress(CancelledError):
            if self._may_leave():
                self._adopt(campaign, Origin.untitled(title), None, unsaved=unsaved)
                return True
        return False

    def start_bundled(self, name: str) -> None:
        campaign = open_bundled(name)
        self.start(campaign, campaign.world.details.name)

    def choose_and_open(self) -> None:
        kinds = {KIND: f"*{SUFFIX}", **self.foreign_kinds}
        if self.foreign_kinds:
            kinds = {"All maps": " ".join(kinds.values()), **kinds}
        filters = ";;".join(f"{name} ({patterns})" for name, patterns in {**kinds, "All files": "*"}.items())
        if path := path_to_open(self._desk, self._desk, "Open", filters):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """Any trouble is explained to the GM, and leaves the open campaign as it is."""
        path = path.absolute()
        with explaining(self._desk):
            self._reach(path, OPENING_GRACE)
            if not is_campaign_file(path):
                self.foreign_opener(path)
            elif is_bundled(path):
                self.start_bundled(path.stem)
            elif self._may_leave():
                try:
                    self._open(path)
                except InUse as error:
                    if choose(self._desk, str(error), "Open a Copy", "Cancel") == "Open a Copy":
                        self._adopt(self._read(path)[0], Origin.untitled(f"{path.stem} (copy)"), None)

    def restore(self, version: Version) -> None:
        """Show an earlier version in the file's place. The file itself changes only when the GM saves."""
        campaign = self._await("Opening…", partial(load, version.path))
        if self._may_leave():
            self._adopt(campaign, self.autosave.origin, self._lock, unsaved=True)
            self._desk.tell(f"This is the version of {moment(version.saved)}. Save to keep it.")

    def recover(self, *, asked: bool = False) -> bool:
        """Offer each piece of unsaved work that was left behind, until one is taken."""
        with leftovers() as found:
            if asked and not found:
                complain(self._desk, "No unsaved work is waiting to be recovered.")
            for left in found:
                if left.bulletin is None:
                    report_unreadable(self._desk, left.folder)
                elif wanted_back(self._desk, left.bulletin, left.folder):
                    if not self._may_leave():
                        return False
                    if self._take_back(left.folder, left.bulletin.origin):
                        return True
        return False

    def save(self) -> bool:
        """False if the campaign was not saved, in which case the GM knows why."""
        return self._save_to(self.path)

    def save_as(self) -> bool:
        return self._save_to(None)

    def _reopen(self, path: Path) -> None:
        self._reach(path, OPENING_GRACE)
        try:
            if os.path.lexists(path):
                self._open(path)
            else:
                self._desk.tell(f"Your last campaign, {path.name}, is no longer in {path.parent}.")
        except InUse:
            pass  # the GM wants a second window, for something else

    def _open(self, path: Path) -> None:
        lock = self._claim(path)
        try:
            campaign, mark = self._read(path)
        except DamagedFile as error:
            self._offer_good_version(path, lock, error)
        else:
            self._adopt(campaign, Origin.at(path, mark), lock)
            self._remembered = self._keeper.submit(partial(disk.remember, path, mark))

    def _read(self, path: Path) -> tuple[Campaign, str]:
        return self._await(f"Opening {path.name}…", partial(disk.read, path))

    def _reach(self, path: Path, grace: float) -> None:
        """Wake a sleeping disk, or let the GM give up on it, before the window's thread touches it."""
        self._desk.waiter.follow(f"Waiting for {path.name}…", lambda _: key_of(path), grace)

    def _await[Result](self, doing: str, task: Callable[[], Result]) -> Result:
        """Raises CancelledError, so the open campaign must not have been touched yet."""
        return self._desk.waiter.follow(doing, lambda _: task(), OPENING_GRACE)

    def _offer_good_version(self, path: Path, lock: QLockFile, error: DamagedFile) -> None:
        found = self._await("Looking for an earlier version…", partial(latest_good, path))
        if found is None:
            raise UserError(f"{error} There is no earlier version of it on this computer.") from error
        version, campaign = found
        detail = (
            f"A good version was kept from {moment(version.saved)}. Saving it will replace the damaged file."
        )
        if choose(self._desk, str(error), "Open That Version", "Cancel", detail=detail) != "Cancel":
            mark = self._await("Opening…", partial(disk.mark_of, path))
            self._adopt(campaign, Origin.at(path, mark), lock, unsaved=True)

    def _take_back(self, folder: Path, origin: Origin) -> bool:
        try:
            campaign = self._await("Recovering…", partial(recovery.recover, folder))
        except UserError:
            report_unreadable(self._desk, folder)
            return False
        try:
            lock = self._claim(origin.path) if origin.path else None
        except InUse:
            origin, lock = Origin.untitled(f"{origin.title} (recovered)"), None
        self._adopt(campaign, origin, lock, unsaved=True)
        if self.background.patiently("Recovering…", self.autosave.first_written):
            recovery.discard(folder)
        return True

    def _adopt(
        self, campaign: Campaign, origin: Origin, lock: QLockFile | None, *, unsaved: bool = False
    ) -> None:
        details = campaign.world.details
        if details.underlay and (picture := details.images.get(details.underlay.image)):
            # A large scan would otherwise be decoded in the middle of the first frame.
            self._await("Opening the picture…", partial(pyramid, picture))
        else:
            pyramid.cache_clear()  # a large scan is hundreds of megabytes
        forget_campaign()
        if pictured := [terrain for terrain in details.terrains if terrain.image]:
            self._await(
                "Opening the pictures…", lambda: [own_image(each, details.images) for each in pictured]
            )
        self._session.open(campaign)
        if unsaved:
            self._session.undo_stack.resetClean()
        self._belong(origin, lock)
        self.autosave.begin()

    def _opened(self) -> None:
        # Whoever opened it, Save must not put it in the last campaign's file.
        self._belong(Origin.untitled(self._session.world.details.name), None)

    def _belong(self, origin: Origin, lock: QLockFile | None) -> None:
        self._lock = lock  # a lock lapses when the last reference to it goes
        self._key = key_of(origin.path) if origin.path else ""
        self.autosave.describe(origin)
        if self.path:
            self.recent.add(self.path)
        self._show_title()

    def _is_open(self, path: Path) -> bool:
        return path == self.path or key_of(path) == self._key

    def _claim(self, path: Path) -> QLockFile:
        return self._lock if self._lock and self._is_open(path) else claim(path)

    def _save_to(self, path: Path | None) -> bool:
        take_typing(self._desk)
        replace_any = False
        while path := path or path_to_save(self._desk, self._desk, "Save As", self.title, KIND, SUFFIX):
            try:
                self._write(path.absolute(), replace_any=replace_any)
            except CancelledError:
                self._desk.tell(f"{path.name} was not saved, as you cancelled.")
                return False
            except disk.ChangedOutside as error:
                detail = "If you replace it, the other version stays under File › Earlier Versions."
                answer = choose(self._desk, str(error), "Save As…", "Replace", "Cancel", detail=detail)
            except UserError as error:
                detail = "Your work is still here, and any file that was there is unharmed."
                answer = choose(self._desk, str(error), "Save As…", "Try Again", "Cancel", detail=detail)
            else:
                return True
            if answer == "Cancel":
                break
            path, replace_any = None if answer == "Save As…" else path, answer == "Replace"
        return False

    def _write(self, path: Path, *, replace_any: bool) -> None:
        self._reach(path, SAVING_GRACE)
        lock = self._claim(path)
        expected = self.autosave.origin.fingerprint if self._is_open(path) and not replace_any else None
        edits, campaign = self._edits, Campaign(self._session.world.copy(), self._session.story)
        remembered = self._remembered if self._is_open(path) else None

        def write(progress: Progress) -> str:
            if remembered:
                wait([remembered])  # or it would copy the new file for the old
            return disk.write(campaign, path, expected, progress)

        mark = self._desk.waiter.follow(f"Saving {path.name}…", write, SAVING_GRACE)
        self._belong(Origin.at(path, mark), lock)
        # A journey that is playing itself may have moved on meanwhile.
        if edits == self._edits:
            self._session.undo_stack.setClean()
        else:
            self._session.undo_stack.resetClean()
        self._desk.tell(f"Saved {path.name}.")

    def _count_edit(self) -> None:
        self._edits += 1

    def _may_leave(self) -> bool:
        if waiting():
            return False
        take_typing(self._desk)
        while self.modified:
            question, detail = f"Save the changes to “{self.title}”?", "If you do not, they will be lost."
            answer = choose(self._desk, question, "Save", "Don’t Save", "Cancel", detail=detail)
            if answer != "Save" or not self.save():
                return answer == "Don’t Save"
        return True

    def _may_close(self) -> bool:
        if not self._may_leave():
            return False
        self.autosave.end()
        self.background.drain()
        self._lock = None
        return True

    def _show_title(self) -> None:
        # Qt reads [*] as the place for the modified mark, and two together as the text itself.
        self._desk.setWindowTitle(f"{self.title.replace('[*]', '[*][*]')}[*] – HexJourney")
        self._desk.setWindowModified(self.modified)
        self._desk.setWindowFilePath(str(self.path or ""))

    def _warn_of_autosave(self, reason: str) -> None:
        text = f"HexJourney cannot keep its safety copy of your work: {reason}."
        self._desk.tell(text)
        if not self._warned:
            self._warned = True
            detail = "It will keep trying. Until then, save often, on another disk if need be."
            choose(self._desk, text, "OK", detail=detail)


def _refuse_foreign(path: Path) -> None:
    raise UserError(f"{path.name} is not a HexJourney campaign.")
