"""A wheel of this installation, for a lab whose workflow has no address to install it from."""

import base64
import hashlib
import io
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bench.experiments.lab import OUR_ROOT

_PACKAGE = Path(__file__).parents[1]


@cache
def own_wheel() -> tuple[str, bytes]:
    """Its name and bytes. Our own records and manual are left out, since no other lab needs them."""
    installed = distribution("imbalance-lab")
    stem = f"imbalance_lab-{installed.version}"
    contents = {name: path.read_bytes() for name, path in sorted(_packaged_files())}
    about = {name: installed.read_text(name) for name in ("METADATA", "entry_points.txt", "licenses/LICENSE")}
    about["WHEEL"] = (
        "Wheel-Version: 1.0\nGenerator: imbalance-lab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    contents |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items() if text}
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_checksum(content)},{len(content)}" for name, content in contents.items()]
    contents[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    with ZipFile(buffer := io.BytesIO(), "w") as wheel:
        for name, content in contents.items():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def _packaged_files() -> Iterator[tuple[str, Path]]:
    """Each with its place in a wheel."""
    code = (path for path in _PACKAGE.rglob("[!.]*") if not path.is_relative_to(_PACKAGE / "packaged"))
    site = [
        OUR_ROOT / "mkdocs.yml",
        *OUR_ROOT.glob("templates/**/[!.]*"),
        *OUR_ROOT.glob("docs/assets/**/[!.]*"),
    ]
    for paths, root, place in ((code, _PACKAGE, "bench"), (site, OUR_ROOT, "bench/packaged")):
        for path in paths:
            if path.is_file() and path.suffix != ".pyc":
                yield f"{place}/{path.relative_to(root).as_posix()}", path


def _checksum(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
