"""The build backend for pip: CMake builds the module, and the wheel takes along the libraries that it loads.

`--config-settings build=FOLDER` builds in that folder, or takes what is built there.
"""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSION = re.findall(r"project\(Lyapunov VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
STEM = f"{PROJECT['name']}-{VERSION}"
# Every Linux has these, and drivers need the system's own.
SYSTEM_LIBRARY = re.compile(r"(libc|libm|libdl|librt|libpthread|libstdc\+\+|libgcc_s)\.so|ld-linux")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def compile_module(build: Path) -> Path:
    """Returns the extension module."""
    for program in ("cmake", "patchelf"):
        if not shutil.which(program):
            sys.exit(f"{program} is missing; docs/python.md says what to install")
    if not (build / "CMakeCache.txt").exists():
        options = ["-DCMAKE_UNITY_BUILD=ON", "-DLYAPUNOV_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}"]
        subprocess.run(
            ["cmake", "-S", ROOT, "-B", build, "-DLYAPUNOV_PYTHON_REQUIRED=ON", *options], check=True
        )
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    subprocess.run(["cmake", "--build", build, "--target", "lyapunov-python", "--parallel", jobs], check=True)
    module = build / f"python/lyapunov/_core{sysconfig.get_config_var('EXT_SUFFIX')}"
    if not module.exists():
        sys.exit(f"{build} is built for another version of Python; name a new folder")
    return module


def bundle_libraries(binaries: dict[Path, Path], folder: Path) -> list[Path]:
    """Copies each binary to its place, and all that they load into `folder`. Returns the originals of those.

    They get names of their own, so that other modules and drivers still load their own versions.
    """
    loaded = re.findall(r"^\s*([^/\s]+) => (/.*) \(0x", output_of("ldd", *binaries), re.MULTILINE)
    libraries = {name: Path(path).resolve() for name, path in loaded if not SYSTEM_LIBRARY.match(name)}
    renamed = {name: name.replace(".so", "-lyapunov.so", 1) for name in libraries}
    replacements = [word for pair in renamed.items() for word in ("--replace-needed", *pair)]
    for source, copy in (
        binaries | {path: folder / renamed[name] for name, path in libraries.items()}
    ).items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
        output_of("patchelf", *replacements, copy)
        output_of(
            "patchelf",
            "--force-rpath",
            "--set-rpath",
            f"$ORIGIN/{os.path.relpath(folder, copy.parent)}",
            copy,
        )
        if source not in binaries:
            output_of("patchelf", "--set-soname", copy.name, copy)
    return list(libraries.values())


def gather_licences(build: Path, libraries: list[Path], folder: Path) -> None:
    """Those of the code that is built in and, on Debian, of the libraries."""
    output_of("cmake", "--install", build, "--component", "wheel-licences", "--prefix", folder)
    if not shutil.which("dpkg-query"):
        print("The wheel lacks its libraries' licences; add them before you pass it on", file=sys.stderr)
        return
    patterns = [f"*/{library.parent.name}/{library.name}" for library in libraries]
    owners = subprocess.run(
        ["dpkg-query", "--search", *patterns], check=False, capture_output=True, text=True
    )
    packages = sorted(set(re.findall(r"^(\S+): ", owners.stdout, re.MULTILINE)))
    for package in packages:
        name = package.split(":")[0]
        if (licence := Path("/usr/share/doc", name, "copyright")).exists():
            shutil.copy(licence, folder / name)
    # Debian's notices only point to the texts of the common licences.
    notices = "".join(path.read_text() for path in folder.iterdir())
    for text in Path("/usr/share/common-licenses").iterdir():
        if f"common-licenses/{text.name}" in notices:
            shutil.copy(text, folder)
    line = "${Package}: apt-get source ${source:Package}=${source:Version}\n"
    (folder / "SOURCES").write_text(output_of("dpkg-query", "--show", "--showformat", line, *packages))


def metadata() -> str:
    lines = [
        "Metadata-Version: 2.2",
        f"Name: {PROJECT['name']}",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
        f"Requires-Python: {PROJECT['requires-python']}",
        *(f"Requires-Dist: {needed}" for needed in PROJECT["dependencies"]),
    ]
    for extra, needs in PROJECT["optional-dependencies"].items():
        lines += [
            f"Provides-Extra: {extra}",
            *(f'Requires-Dist: {needed}; extra == "{extra}"' for needed in needs),
        ]
    return "\n".join(lines) + "\n"


def write_wheel(tree: Path, folder: Path) -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_')}"
    info = tree / f"{STEM}.dist-info"
    (info / "METADATA").write_text(metadata())
    (info / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: lyapunov\nRoot-Is-Purelib: false\nTag: {tag}\n"
    )
    name = f"{STEM}-{tag}.whl"
    record = ""
    with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for path in sorted(filter(Path.is_file, tree.rglob("*"))):
            digest = base64.urlsafe_b64encode(hashlib.sha256(path.read_bytes()).digest()).rstrip(b"=")
            record += f"{path.relative_to(tree)},sha256={digest.decode()},{path.stat().st_size}\n"
            wheel.write(path, path.relative_to(tree))
        wheel.writestr(f"{info.name}/RECORD", f"{record}{info.name}/RECORD,,\n")
    return name


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        build = Path((config_settings or {}).get("build", f"{scratch}/build")).resolve()
        module = compile_module(build)
        tree = Path(scratch, "tree")
        package = tree / "lyapunov"
        shutil.copytree(module.parent, package, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
        # The engine looks for its shader compiler in ../lib/lyapunov.
        compilers = {path: package / path.relative_to(build) for path in build.glob("lib/lyapunov/*.so")}
        libraries = bundle_libraries({module: package / module.name} | compilers, package / "lib")
        gather_licences(build, libraries, tree / f"{STEM}.dist-info/licenses")
        return write_wheel(tree, Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    name = f"{STEM}.tar.gz"
    with (
        tarfile.open(Path(sdist_directory, name), "w:gz") as archive,
        tempfile.TemporaryDirectory() as scratch,
    ):
        for path in output_of("git", "-C", ROOT, "ls-files").splitlines():
            archive.add(ROOT / path, f"{STEM}/{path}")
        Path(scratch, "PKG-INFO").write_text(metadata())
        archive.add(Path(scratch, "PKG-INFO"), f"{STEM}/PKG-INFO")
    return name


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: dict[str, str] | None = None
) -> str:
    """Without this pip would build the wheel once for its metadata, and again to install it."""
    info = Path(metadata_directory, f"{STEM}.dist-info")
    info.mkdir()
    (info / "METADATA").write_text(metadata())
    return info.name
