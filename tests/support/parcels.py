"""Reads the scripts that carry files to a worker."""

import gzip
import json

import zstandard

from builder.runtime.transport import as_text


def _bytes_in(script):
    text = json.loads(script.decode("utf-16").removeprefix("foghillDeliver(").removesuffix(")"))
    sized = (
        (p, 2) if p < 0x10000 else (p + 0xD70000, 3) if p < 0x90000 else (p % 256, 1) for p in map(ord, text)
    )
    return b"".join(number.to_bytes(size) for number, size in sized)


def archive_in(script):
    return zstandard.decompress(_bytes_in(script))


def running_first(code):
    """A handler for the route of the worker's script, which puts `code` before its own."""

    def handle(route):
        source = code.encode() + gzip.decompress(_bytes_in(route.fetch().body()))
        script = f"foghillDeliver({json.dumps(as_text(gzip.compress(source)))})"
        route.fulfill(body=script, content_type="text/javascript")

    return handle
