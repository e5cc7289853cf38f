"""Tables show every row in a common laptop window."""

import pytest

from tests.driving import Tab


@pytest.mark.parametrize("link", ["descent?scene=race", "descent?scene=scaling"])
def test_a_table_of_descents_hides_no_row(browser, server, link):
    tab = Tab(browser, server.url, (1366, 630)).open(link)
    assert [misfit for misfit in tab.misfits if misfit.startswith("scroller")] == []
    tab.page.context.close()
