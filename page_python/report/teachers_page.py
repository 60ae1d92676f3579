"""What the teachers' page asks of its worker. Files travel as base64."""

import io
import zipfile
from base64 import b64decode, b64encode
from functools import partial
from typing import Any

from page_python.report.make import make_report, read_uploads
from page_python.report.uploads import Upload


def report(request: dict[str, Any]) -> dict[str, Any]:
    uploads = (Upload(each["path"], each["size"], partial(_content, each)) for each in request["files"])
    made = make_report(read_uploads(uploads), request["outline"], request["words"], request["styles"])
    files = {name: content.decode() for name, content in made.files.items()}
    return {"learners": made.learners, "files": files, "leftOut": made.left_out}


def _content(file: dict[str, Any]) -> bytes:
    if file["content"] is None:
        raise OSError("the browser could not read it")
    return b64decode(file["content"])


def package(request: dict[str, Any]) -> dict[str, str]:
    """Zips a SCORM package from its own `texts` and the site's files, which it has `fetched`."""
    files = {name: text.encode() for name, text in request["texts"].items()}
    files |= {name: b64decode(content) for name, content in request["fetched"].items()}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in sorted(files):
            archive.writestr(name, files[name])
    return {"zip": b64encode(buffer.getvalue()).decode()}
