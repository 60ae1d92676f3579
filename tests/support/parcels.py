"""Reads the scripts that carry files to a worker."""

import json

import zstandard


def archive_in(script):
    text = json.loads(script.decode("utf-16").removeprefix("foghillDeliver(").removesuffix(")"))
    sized = (
        (p, 2) if p < 0x10000 else (p + 0xD70000, 3) if p < 0x90000 else (p % 256, 1) for p in map(ord, text)
    )
    return zstandard.decompress(b"".join(number.to_bytes(size) for number, size in sized))
