"""From bytes to text, which the parsers take as UTF-8."""

import codecs

from bench.messages import RefusalError
from bench.reading.conventions import CONVENTIONS

# Left to try every encoding, the detector takes a short CP932 header for Korean.
_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
# A column of ○ and × looks like noise to it, so it only ranks the encodings and rejects none for that.
_ANY_MESS = 10


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text without its byte order mark, and the name of the encoding that it was in."""
    for kind, signatures in CONVENTIONS["other_formats"].items():
        if data[:8].hex().startswith(tuple(signatures)):
            raise RefusalError(kind)
    try:
        text, encoding = (data.decode(encoding), encoding) if encoding is not None else _detect(data)
    except UnicodeError:
        raise RefusalError("undecodable") from None
    except (LookupError, ValueError):
        raise RefusalError("unknown_encoding", name=[str(encoding)]) from None
    if "\0" in text:
        raise RefusalError("undecodable")
    name = codecs.lookup(encoding).name
    if name == "utf-8":  # which spares a large file a copy
        return data.removeprefix(codecs.BOM_UTF8), name
    return text.lstrip("\ufeff").encode(errors="replace"), name


def _detect(data: bytes) -> tuple[str, str]:
    import charset_normalizer

    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS).best()
    if match is None:
        raise UnicodeError
    return str(match), match.encoding
