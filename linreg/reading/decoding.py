"""Bytes in any encoding to UTF-8."""

import codecs

import chardet

from linreg.errors import InputError

UNICODE = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-8"]
# Each further code page would be chosen for some short Western tables, and garble them.
CODE_PAGES = ["gb18030", "cp1252"]


def to_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Return the text as UTF-8 without a byte order mark, and the encoding it had."""
    is_ascii = raw.isascii()
    if encoding is None:
        # An accent on the last line can decide the matter, but only if there is one.
        examined, names = (1_024, UNICODE) if is_ascii else (len(raw), UNICODE + CODE_PAGES)
        found = chardet.detect(
            raw,
            include_encodings=names,
            no_match_encoding=names[-1],
            max_bytes=examined,
            compat_names=False,
        )
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(
            "This file is neither text nor a workbook. Save the table as CSV or .xlsx. If it is "
            "text, choose its encoding."
        )
    if is_ascii and encoding == "utf-8":
        return raw, encoding
    try:
        return raw.decode(encoding).encode().removeprefix(codecs.BOM_UTF8), encoding
    except (LookupError, ValueError):
        raise InputError(
            "The file cannot be read as {encoding}. Choose another encoding, such as utf-8, "
            "cp1252 or gb18030.",
            encoding=encoding,
        ) from None
