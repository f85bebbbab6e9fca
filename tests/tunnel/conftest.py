import pytest

from tests.support.tunnels import stand_in_programs


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """With nothing else on PATH, so that no test can start a real tunnel."""
    with stand_in_programs(tmp_path / "bin") as programs:
        monkeypatch.setenv("PATH", str(programs.folder))
        yield programs
