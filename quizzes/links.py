"""Web addresses in lesson files."""

import re
from typing import Annotated
from urllib.parse import quote

from pydantic import PlainValidator

MAX_URL = 300
_URL = re.compile(r"(?i)(https?)(://[\w-]+(?:\.[\w-]+)*(?::\d{1,5})?)([/?#]\S*)?")


def checked_url(given: object) -> str:
    """A valid http(s) URL, with any character that could end a Markdown link percent-encoded."""
    found = _URL.fullmatch(given.strip()) if isinstance(given, str) else None
    if not found:
        raise ValueError('expected a full address with no spaces, as in "https://example.org/09"')
    scheme, host, path = found.groups("")
    url = scheme.lower() + host + quote(path, safe="%/?#:@!$&+,;=")
    if len(url) > MAX_URL:
        raise ValueError(f"this address is too long: keep it to {MAX_URL} characters")
    return url


Url = Annotated[str, PlainValidator(checked_url)]
