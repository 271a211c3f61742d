"""From bytes to text, which the parsers take as UTF-8."""

import codecs
import re
from collections.abc import Iterable
from mmap import mmap
from typing import TypeAlias

import numpy as np

from bench.messages import RefusalError
from bench.reading.conventions import CONVENTIONS

Contents: TypeAlias = bytes | mmap
"""A file's bytes. Search them with `find`: in a mapped file, `in` goes through them one by one."""

_ENCODINGS = ("cp1252", "cp932")
_SAMPLE_BYTES = 2**20
# A word with a character beyond ASCII. A euro or a pound sign by itself is in no language, so it is none.
_WORD = re.compile(rb"(?![\x80\xa3][^A-Za-z\x80-\xff])[A-Za-z]{0,20}[\x80-\xff][^0-9,;\t\r\n]*")


def as_utf8(data: Contents, encoding: str | None) -> tuple[Contents, str]:
    """The text without its byte order mark, and the name of the encoding that it was in."""
    name = encoding_of([data], encoding)
    if name != "utf-8" or encoding is not None:
        try:
            data = str(data, name).encode(errors="replace")
        except UnicodeError:
            raise RefusalError("undecodable") from None
    if data.find(b"\0") >= 0:
        raise RefusalError("undecodable")
    return data[3:] if data[:3] == codecs.BOM_UTF8 else data, name


def encoding_of(blocks: Iterable[Contents], named: str | None) -> str:
    """Valid UTF-8 is UTF-8. `blocks` end where lines do."""
    for place, block in enumerate(blocks):
        for kind, signatures in CONVENTIONS["other_formats"].items() if place == 0 else ():
            if block[:8].hex().startswith(tuple(signatures)):
                raise RefusalError(kind)
        if named is not None:
            return _standard_name(named)
        if block[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            return "utf-16"
        try:
            if np.frombuffer(block, np.uint8).max(initial=0) > 127:  # ASCII needs no copy to tell
                str(block, "utf-8")
        except UnicodeDecodeError as error:
            start = block.rfind(b"\n", 0, error.start) + 1
            return _detect(block[start : start + _SAMPLE_BYTES])
    return "utf-8"


def _standard_name(encoding: str) -> str:
    try:
        b"\0\0\0\0".decode(encoding)  # hex and the like are codecs, but not of text
    except (LookupError, ValueError):
        raise RefusalError("unknown_encoding", name=[encoding]) from None
    return codecs.lookup(encoding).name


def _detect(data: bytes) -> str:
    """The detector is given each word once: among digits and repeats it misjudges short ones.

    It is believed only where it reads them as one of the usual encodings does. On a few words, its other
    answers are too often wrong.
    """
    import chardet

    words = b"".join(dict.fromkeys(_WORD.findall(data)))
    found = chardet.detect(
        words,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["shift_jis_2004"],  # it would tie with CP932
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    for name in _ENCODINGS:
        if found and words.decode(name, "replace") == words.decode(found, "replace"):
            return name
    raise RefusalError("undecodable")
