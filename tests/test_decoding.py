"""Bytes that a detector of encodings, left to its defaults, gets wrong or gives up on."""

import subprocess
import sys

import pytest

from bot.decoding import decode_text
from bot.rhum.record_file import MAX_BYTES, read_json

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"\xef\xbb\xbf", ""),
        (b"\xff\xfe", ""),
        (b"{}", "{}"),
        (b"#\n", "#\n"),
        (b"DATABASE_URL=sqlite:///\xe2\x82\xacuro.db", "DATABASE_URL=sqlite:///€uro.db"),
        (b"# \xc3\xa8 \xff\nPORT=8080\n", "# Ã¨ ÿ\nPORT=8080\n"),
        (b"# \xe8\n", "# è\n"),
        (b"# perch\xe9\nPORT=8080\n", "# perché\nPORT=8080\n"),
        (b"DEFAULT_LANGUAGE=\x93it\x94\r\n", "DEFAULT_LANGUAGE=“it”\r\n"),
        (b"LOG_LEVEL=\xa0info\n", "LOG_LEVEL=\u00a0info\n"),
        (b'["D\x92Angelo","Zo\xeb"]', '["D’Angelo","Zoë"]'),
        (b"# coding: cp1252\n# citt\xc3\xa0\n", "# coding: cp1252\n# città\n"),
        (b"# coding: latin-1\nHOST=\x93a\x94\n", "# coding: latin-1\nHOST=“a”\n"),
        (b'{"players": ["An\x81na", "Marco"]}', '{"players": ["An\x81na", "Marco"]}'),
    ],
    ids=ascii,
)
def test_short_files(data, text):
    assert decode_text(data) == text


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(
    "text",
    ['{"players":["李明","🦊","👨‍👩‍👧‍👦","★彡x彡★"]}', "#🤖\r\nPORT=8080\r\n", "PORT=1"],
    ids=["names", "emoji", "ascii"],
)
def test_every_form_of_unicode(text, encoding, mark):
    assert decode_text((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_the_largest_record_with_one_name_far_inside(encoding):
    room = MAX_BYTES // len(" ".encode(encoding)) - 40
    text = f'["{"x" * (room // 2)}", "Niccolò D’Angelo", "{"x" * (room // 2)}"]'
    assert read_json(text.encode(encoding))[1] == "Niccolò D’Angelo"


@pytest.mark.parametrize(("encoding", "loaded"), [("utf-8", False), ("cp1252", True)])
def test_the_detector_takes_memory_only_for_a_file_that_needs_it(tmp_path, encoding, loaded):
    (tmp_path / ".env").write_text("# città\nPORT=8080\n", encoding)
    script = (
        "import sys; from bot.cli import main; main(['check', '--offline']); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "PORT=8080" in printed
    assert ("chardet" in printed) == loaded
