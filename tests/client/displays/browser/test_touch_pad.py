"""The buttons that a touch screen gets."""

import re

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from walkup.fronts.pages import page_routes


@pytest.mark.parametrize(
    ("language", "labels"),
    [
        ("en", {"go to", "heal", "favours", "climb"}),
        ("es", {"ir a", "curarte", "favores", "subida"}),
    ],
)
async def test_each_sheet_is_full_and_finds_healing_favours_and_the_climb_are_there(
    hosted, language, labels
):
    await hosted.open()
    site = web.Application()
    site.add_routes(page_routes(hosted.tower))
    async with TestClient(TestServer(site)) as visitor:
        page = await (await visitor.get("/", headers={"Accept-Language": language})).text()
    sheets = re.findall(r'<div class="sheet".*?</div>', page, re.DOTALL)
    buttons = [re.findall(r">(.+)</button>", sheet) for sheet in sheets]
    assert {len(sheet) for sheet in buttons} == {8}
    assert labels <= {label for sheet in buttons for label in sheet}
