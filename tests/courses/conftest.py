import pytest

from tests.support.courses import Term


@pytest.fixture
def term(site, client_for, set_clock):
    return Term(site, client_for, set_clock)
