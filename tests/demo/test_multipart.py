import pytest

from bot.demo.api.multipart import read_multipart

KIND = "multipart/form-data; boundary=b"
FIELD = b'--b\r\nContent-Disposition: form-data; name="caption"\r\n\r\none\r\n\r\ntwo\r\n'
FILE = b'--b\r\nContent-Disposition: form-data; filename="a.png"; name=photo\r\n\r\n\x00--b\r\n'


@pytest.mark.parametrize("kind", [KIND, 'multipart/form-data; boundary="b"; charset=utf-8'])
def test_fields_and_files_are_told_apart(kind):
    assert list(read_multipart(kind, FIELD + FILE + b"--b--\r\n")) == [
        ("caption", None, b"one\r\n\r\ntwo"),
        ("photo", "a.png", b"\x00--b"),
    ]


@pytest.mark.parametrize(
    ("kind", "body", "why"),
    [
        ("multipart/form-data", FIELD + b"--b--", "no boundary"),
        (KIND, FIELD, "cut short"),
        (KIND, b"", "cut short"),
        (KIND, b"--b\r\nContent-Type: text/plain\r\n\r\nx\r\n--b--", "no name"),
    ],
)
def test_a_broken_form_is_refused(kind, body, why):
    with pytest.raises(ValueError, match=why):
        list(read_multipart(kind, body))
