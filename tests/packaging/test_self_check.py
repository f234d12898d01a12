import subprocess
import sys

from hexjourney.cli import main


def self_check(folder, damage=""):
    """In a process of its own, as it starts and ends the application."""
    code = f"import sys; {damage}\nfrom hexjourney.cli import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", code, "--self-check", folder], capture_output=True, timeout=80
    )
    return done.returncode, (folder / "self-check.txt").read_text(encoding="utf-8")


def test_a_whole_install_passes_and_the_gms_files_are_left_alone(tmp_path, home):
    status, report = self_check(tmp_path / "report")
    assert (status, report.splitlines()[-1]) == (0, "All is well."), report
    assert {path.name for path in (tmp_path / "report").glob("*.png")} == {
        "forecast.png",
        "print-preview.png",
    }
    assert not home.exists()


def test_a_missing_part_fails_and_is_named(tmp_path):
    status, report = self_check(tmp_path, "sys.modules['hexjourney.rules.tarisia.camp'] = None")
    assert status == 1
    assert "tarisia.camp" in report
    assert "All is well" not in report


def test_a_failure_that_cannot_even_be_described_is_no_pass(tmp_path):
    damage = "import hexjourney.ui.self_check as check; check._typefaces = check.account_of = None"
    status, report = self_check(tmp_path, damage)
    assert (status, report.splitlines()[-1]) == (1, "Something is wrong. Please send us this report.")


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["--self-check", str(tmp_path / "file")]) == 1
    assert "cannot be written" in capsys.readouterr().err
