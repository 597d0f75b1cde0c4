import pytest
from freezegun import freeze_time


@pytest.fixture
def february_first():
    with freeze_time("2025-02-01 12:00"):
        yield
