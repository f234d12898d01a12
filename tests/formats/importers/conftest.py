import pytest

from hexjourney.formats.importers import import_map


@pytest.fixture
def bring(tmp_path):
    """Imports a file with these contents, and sees that it is left as it was."""

    def imported(data, name="map.dat"):
        data = data.encode() if isinstance(data, str) else data
        (tmp_path / name).write_bytes(data)
        result = import_map(tmp_path / name)
        assert (tmp_path / name).read_bytes() == data
        return result

    return imported
