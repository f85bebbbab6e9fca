"""From the bytes of a file that a person saved, such as `.env` or a record, to its text."""

from contextlib import suppress

# Latin-1 reads the five bytes that Windows-1252 lacks.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252", "latin-1"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)


def decode_text(data: bytes) -> str:
    # chardet keeps 27 MB from its first call on, so UTF-8, the usual case, is read without it.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, prefer_superset=True, max_bytes=len(data)
    )
    return data.decode(found["encoding"] or "utf-8", errors="replace")
