import pytest

from pbem.report import maps


@pytest.fixture(autouse=True)
def quick_maps(monkeypatch):
    """Drawing is most of a report's time, and no test here looks at the picture."""
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
