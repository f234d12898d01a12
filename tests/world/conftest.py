import pytest

from tests.maps import LAYOUTS, furnished, layout_name


@pytest.fixture(params=LAYOUTS, ids=layout_name)
def world(request):
    return furnished(request.param)
