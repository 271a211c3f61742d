"""From bytes to text, which the parsers take as UTF-8."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from bench.messages import RefusalError
from bench.reading.conventions import CONVENTIONS

_ENCODINGS = ("cp1252", "cp932")
# Korean, Chinese and Russian also decode as those two. With these beside them, they are asked about.
_DECOYS = ("cp949", "big5", "cp1251")
_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][^0-9,;\t\r\n]*")


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text without its byte order mark, and the name of the encoding that it was in."""
    name = encoding_of([data], encoding)
    with _decoding(name):
        if name != "utf-8":
            data = data.decode(name).encode(errors="replace")
        elif encoding is not None and not data.isascii():
            data.decode()
    if b"\0" in data:
        raise RefusalError("undecodable")
    return data.removeprefix(codecs.BOM_UTF8), name


def encoding_of(blocks: Iterable[bytes], named: str | None) -> str:
    """Valid UTF-8 is UTF-8. `blocks` end where lines do."""
    for place, block in enumerate(blocks):
        for kind, signatures in CONVENTIONS["other_formats"].items() if place == 0 else ():
            if block[:8].hex().startswith(tuple(signatures)):
                raise RefusalError(kind)
        if named is not None:
            with _decoding(named):
                b"\0\0\0\0".decode(named)  # hex and the like are codecs, but not of text
                return codecs.lookup(named).name
        if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf-16"
        try:
            block.isascii() or block.decode()
        except UnicodeDecodeError as error:
            return _detect(block[block.rfind(b"\n", 0, error.start) + 1 :][: 2**20])
    return "utf-8"


def _detect(data: bytes) -> str:
    """The detector is given each word once: among digits and repeats it misjudges short ones."""
    import chardet

    words = b"".join(islice(dict.fromkeys(_WORD.findall(data.rpartition(b"\n")[0] or data)), 1000))
    if len(words.strip()) == 1:  # a lone sign, such as £, is in no language
        return "cp1252"
    found = chardet.detect(
        words, include_encodings=_ENCODINGS + _DECOYS, no_match_encoding=None, compat_names=False
    )
    if (name := found["encoding"]) not in _ENCODINGS:
        raise RefusalError("undecodable")
    return str(name)


@contextmanager
def _decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise RefusalError("undecodable") from None
    except (LookupError, ValueError):
        raise RefusalError("unknown_encoding", name=[encoding]) from None
