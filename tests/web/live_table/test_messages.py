"""The socket's messages, and the page's types for them."""

from runpy import run_path
from typing import get_args

from bot.web.live_table import messages
from tests.support.process import ROOT


def test_the_types_of_the_page_are_up_to_date():
    script = run_path(ROOT / "scripts/page_types.py")
    assert script["TYPES"].read_text("utf-8") == script["declarations"](), "run `make page-types`"


def test_every_request_can_be_read():
    assert set(get_args(messages.AnyRequest)) == set(messages.Request.__subclasses__())
