import errno
import os
import sys
from pathlib import Path

import pytest

from hexjourney.errors import UserError
from hexjourney.formats import atomic
from tests.soak.save_faults import run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and permission bits")


def write(path, data=b"new"):
    with atomic.writing(path) as file:
        file.write(data)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "a.pdf").write_bytes(b"old")
    return tmp_path / "maps" / "a.pdf"


def test_a_fault_at_any_step_of_a_save_leaves_a_whole_file(tmp_path):
    outcomes = run(tmp_path, [errno.ENOSPC])
    assert outcomes["refused"] >= 5 and outcomes["saved"] >= 5


def test_the_data_is_flushed_before_it_takes_the_old_file_s_place(path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda fd: seen.append((os.fstat(fd).st_size, path.read_bytes())))
    write(path, b"longer")
    assert seen[0] == (6, b"old")


def test_an_error_in_the_block_leaves_nothing_behind(path):
    with pytest.raises(ZeroDivisionError), atomic.writing(path) as file:
        file.write(b"%d" % (1 / 0))
    assert {each.name: each.read_bytes() for each in path.parent.iterdir()} == {"a.pdf": b"old"}


@posix
def test_permissions_are_kept_and_a_link_is_followed(path, tmp_path):
    path.chmod(0o640)
    (link := tmp_path / "link.pdf").symlink_to(path)
    write(link)
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_read_only_file_is_left_alone(path):
    path.chmod(0o444)
    with pytest.raises(UserError, match="read-only"):
        write(path)
    assert path.read_bytes() == b"old"


def test_a_vanished_folder_and_a_folder_in_the_way_are_named(path):
    with pytest.raises(UserError, match=r"^b\.pdf could not be saved: its folder has been moved"):
        write(path.parent / "gone" / "b.pdf")
    with pytest.raises(UserError, match="a folder has that name"):
        write(path.parent)


@pytest.mark.parametrize(("times_held", "result"), [(2, b"new"), (99, b"old")])
def test_a_file_that_is_held_for_a_moment_is_waited_for(path, monkeypatch, times_held, result):
    replace, refusals = Path.replace, [OSError(errno.EBUSY, "Busy")] * times_held

    def held(*paths):
        if refusals:
            raise refusals.pop()
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(atomic, "RETRY_SECONDS", (0, 0, 0))
    try:
        write(path)
    except UserError as error:
        assert "sync client" in str(error)
    assert path.read_bytes() == result


def test_only_long_abandoned_temporary_files_are_swept(path):
    old, fresh = (path.with_name(f".hexjourney-{digit * 12}.tmp") for digit in "01")
    for each in (old, fresh):
        each.touch()
    for each in (old, path):
        os.utime(each, (0, 0))
    atomic.sweep(path.parent)
    assert set(path.parent.iterdir()) == {path, fresh}
