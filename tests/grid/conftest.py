import pytest

from tests.maps import LAYOUTS, layout_name


@pytest.fixture(params=LAYOUTS, ids=layout_name)
def grid(request):
    return request.param
