"""The archives that `fixtures/make_release.py` made with earlier releases."""

import io
import json
import lzma
import tarfile
from functools import cache
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"


@cache
def _decompressed(release):
    return lzma.decompress((FIXTURES / release / "release.tar.xz").read_bytes())


def unpack(release, folder):
    with tarfile.open(fileobj=io.BytesIO(_decompressed(release))) as archive:
        archive.extractall(folder, filter="data")
    return folder


def recorded(release, name):
    with tarfile.open(fileobj=io.BytesIO(_decompressed(release))) as archive:
        return json.load(archive.extractfile(f"./{name}.json"))
