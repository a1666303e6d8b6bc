"""The kit as a wheel, packed from its installed files, so that it needs no build tool or network."""

import io
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution

from guessing.course import KIT, PACKAGE, Course

WHEEL = b"Wheel-Version: 1.0\nGenerator: guessing-kit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
ENTRY_POINTS = b"[console_scripts]\nguessing = guessing.cli:main\n"


def kit_wheel(requires: list[str] | None = None) -> tuple[str, bytes]:
    """Its file name and contents. `requires` replaces the usual dependencies."""
    kit = distribution("guessing-kit")
    code = Course(PACKAGE).files("**/*")
    files = {
        f"guessing/{p.as_posix()}": code[p].read_bytes() for p in code if p.parts[0] != "_course"
    }
    for place, path in Course(KIT).handed_out.items():
        files[f"guessing/_course/{place.as_posix()}"] = path.read_bytes()
    headers = ["Metadata-Version: 2.1", "Name: guessing-kit", f"Version: {kit.version}"]
    headers += ["License: MIT", f"Requires-Python: {kit.metadata['Requires-Python']}"]
    headers += [f"Provides-Extra: {extra}" for extra in kit.metadata.get_all("Provides-Extra", [])]
    headers += [
        f"Requires-Dist: {each}" for each in (kit.requires if requires is None else requires) or []
    ]
    info = f"guessing_kit-{kit.version}.dist-info"
    files[f"{info}/METADATA"] = "\n".join([*headers, ""]).encode()
    files[f"{info}/LICENSE"] = (
        kit.read_text("licenses/LICENSE") or kit.read_text("LICENSE") or ""
    ).encode()
    files |= {f"{info}/WHEEL": WHEEL, f"{info}/entry_points.txt": ENTRY_POINTS}
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"guessing_kit-{kit.version}-py3-none-any.whl", zipped(files)


def zipped(files: dict[str, bytes]) -> bytes:
    """The same bytes for the same files. A script that starts with #! can be run."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode is honoured
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).rstrip(b"=").decode()
