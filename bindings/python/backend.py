"""Builds the wheel, as PEP 517 asks.

CMake does the compiling, and a wheel is a zip file. The usual tools that join the two are not in
Debian 12, and its setuptools needs the package `wheel`, which a new virtual environment lacks.
"""

from __future__ import annotations

import base64
import hashlib
import io
import os
import platform
import re
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
VERSION = re.findall(r'GADGETRY_VERSION "(.*)"', (ROOT / "include/gadgetry.h").read_text())[0]
NAME = f"gadgetry-{VERSION}"
LINKED_PACKAGES = ["libcadical-dev", "libjansson-dev", "libutf8proc-dev"]


def metadata() -> bytes:
    fields = f"""\
Metadata-Version: 2.1
Name: gadgetry
Version: {VERSION}
Summary: Solve, check, generate and play hard puzzles
License: MIT
Requires-Python: >=3.9
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

"""
    return fields.encode() + (ROOT / "docs/python.md").read_bytes()


def compile_engine(folder: Path) -> bytes:
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise SystemExit(f"Python.h is not in {headers}. On Debian, install python3-dev.")
    setting = f"-DPYTHON_INCLUDE_DIR={headers}"
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, setting], check=True)
    jobs = str(os.cpu_count() or 1)
    subprocess.run(
        ["cmake", "--build", folder, "--target", "python_engine", "-j", jobs], check=True
    )
    return (folder / "bindings/python/_engine.abi3.so").read_bytes()


def platform_tag() -> str:
    """The module needs only the C library, of this system's version or later."""
    library, version = platform.libc_ver()
    system = f"manylinux_{version}" if library == "glibc" else "linux"
    return f"{system}_{platform.machine()}".replace(".", "_")


def record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """The setting `build-dir` names a CMake folder to use again."""
    tag, info = f"cp39-abi3-{platform_tag()}", f"{NAME}.dist-info"
    sources = sorted(path for path in (HERE / "gadgetry").iterdir() if path.is_file())
    files = {f"gadgetry/{path.name}": path.read_bytes() for path in sources}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path((config_settings or {}).get("build-dir", scratch))
        files["gadgetry/_engine.abi3.so"] = compile_engine(folder)
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: gadgetry\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    # The module holds copies of these, and their licences ask that it carry their notices.
    for package in LINKED_PACKAGES:
        if (notice := Path("/usr/share/doc", package, "copyright")).exists():
            files[f"{info}/LICENSE.{package}"] = notice.read_bytes()
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()

    name = f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, contents in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    name = f"{NAME}.tar.gz"
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
        for path in filter(None, tracked.split("\0")):
            archive.add(ROOT / path, f"{NAME}/{path}")
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return name
