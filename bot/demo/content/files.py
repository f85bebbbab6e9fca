"""Uploaded photos and documents, kept so that their ids can be used again."""

import struct
from dataclasses import dataclass, field

from bot.demo.errors import Json, bad_request

MAX_PHOTO_BYTES = 10 * 1024 * 1024
MAX_DOCUMENT_BYTES = 50 * 1024 * 1024
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20

PNG = b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class File:
    id: str
    kind: str  # "photo" or "document"
    name: str
    data: bytes = field(repr=False)
    width: int = 0
    height: int = 0

    def wire(self) -> Json | list[Json]:
        ids = {"file_id": self.id, "file_unique_id": f"u-{self.id}", "file_size": len(self.data)}
        if self.kind == "photo":
            return [{**ids, "width": self.width, "height": self.height}]
        return {**ids, "file_name": self.name}


class Files:
    def __init__(self) -> None:
        self._files: dict[str, File] = {}

    def get(self, file_id: str) -> File | None:
        return self._files.get(file_id)

    def resolve(self, kind: str, reference: str | None, uploads: dict[str, Upload]) -> File:
        """The file that a call means: a part named after its kind, `attach://part`, or an id."""
        if reference and not reference.startswith("attach://"):
            known = self._files.get(reference)
            if known is None:
                raise bad_request("wrong file identifier/HTTP URL specified")
            if known.kind != kind:
                raise bad_request(f"can't use file of type {known.kind.title()} as {kind.title()}")
            return known
        upload = uploads.get(reference.removeprefix("attach://") if reference else kind)
        if upload is None:
            raise bad_request(f"there is no {kind} in the request")
        if not upload.data:
            raise bad_request("file must be non-empty")
        if len(upload.data) > (MAX_PHOTO_BYTES if kind == "photo" else MAX_DOCUMENT_BYTES):
            raise bad_request(f"file of size {len(upload.data)} bytes is too big for a {kind}")
        size = _photo_size(upload.data) if kind == "photo" else (0, 0)
        file = File(f"{kind}-{len(self._files) + 1}", kind, upload.name, upload.data, *size)
        self._files[file.id] = file
        return file


def _photo_size(data: bytes) -> tuple[int, int]:
    try:
        width, height = _read_size(data)
    except (ValueError, struct.error):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    short, long = sorted((width, height))
    if not short or short + long > MAX_PHOTO_SIDES or long > short * MAX_PHOTO_RATIO:
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return width, height


def _read_size(data: bytes) -> tuple[int, int]:
    """Read only the header: decoding every picture would slow the benchmarks."""
    if data.startswith(PNG):
        width, height = struct.unpack_from(">II", data, 16)
        return width, height
    if data.startswith(b"\xff\xd8"):
        at = 2
        while True:
            marker, length = struct.unpack_from(">HH", data, at)
            if marker in (0xFFC0, 0xFFC1, 0xFFC2):  # the start of a frame
                height, width = struct.unpack_from(">HH", data, at + 5)
                return width, height
            at += 2 + length
    raise ValueError("neither PNG nor JPEG")
