"""The headers and macros that SUPERCOP supplies to an implementation."""

import re

from sigcycles.building.implementation import Implementation
from sigcycles.sources.assemble import Files

_BYTES = "unsigned char *"
_CONST = "const unsigned char *"
_LENGTH = "unsigned long long"
_TRANSFORM = f"{_BYTES}, {_LENGTH} *, {_CONST}, {_LENGTH}, {_CONST}"
_FUNCTIONS = {
    "crypto_sign": {"": _TRANSFORM, "_open": _TRANSFORM, "_keypair": f"{_BYTES}, {_BYTES}"},
    "crypto_hash": {"": f"{_BYTES}, {_CONST}, {_LENGTH}"},
}
_CONSTANTS = ("BYTES", "PUBLICKEYBYTES", "SECRETKEYBYTES", "DETERMINISTIC", "VERSION")


def macros(implementation: Implementation) -> list[str]:
    prefix = implementation.namespace
    return [
        "-DSUPERCOP",
        f"-DCRYPTO_NAMESPACETOP={prefix}",
        f"-D_CRYPTO_NAMESPACETOP=_{prefix}",
        f"-DCRYPTO_NAMESPACE(name)={prefix}_##name",
        f"-D_CRYPTO_NAMESPACE(name)=_{prefix}_##name",
        f"-DCRYPTO_SHARED_NAMESPACE(name)={prefix}_##name",
        f"-D_CRYPTO_SHARED_NAMESPACE(name)=_{prefix}_##name",
        "-DCRYPTO_ALIGN(n)=__attribute__((aligned(n)))",
    ]


def headers(implementation: Implementation) -> Files:
    operation, prefix = implementation.operation, implementation.namespace
    primitive = re.sub("[^A-Za-z0-9]", "_", implementation.primitive)
    api = implementation.files["api.h"].decode("utf-8-sig", errors="replace")
    functions = _FUNCTIONS[operation]
    lines = [
        "#pragma once",
        api.replace(" CRYPTO_", f" {prefix}_"),
        _with_c_linkage(*(f"int {prefix}{name}({types});" for name, types in functions.items())),
        f'#define {operation}_PRIMITIVE "{primitive}"',
        f'#define {operation}_IMPLEMENTATION "{prefix}"',
    ]
    for public in (operation, f"{operation}_{primitive}"):
        suffixes = [*functions, *(f"_{constant}" for constant in _CONSTANTS)]
        lines += [f"#define {public}{suffix} {prefix}{suffix}" for suffix in suffixes]
    texts = {
        f"{operation}.h": "\n".join(lines),
        f"{operation}_{primitive}.h": f'#include "{operation}.h"',
        "randombytes.h": _with_c_linkage(f"void randombytes({_BYTES}, {_LENGTH});"),
        "crypto_declassify.h": _with_c_linkage(f"void crypto_declassify(const void *, {_LENGTH});"),
    }
    return {name: f"{text}\n".encode() for name, text in texts.items()}


def _with_c_linkage(*declarations: str) -> str:
    only_in_cxx = "#ifdef __cplusplus\n{}\n#endif".format
    return "\n".join([only_in_cxx('extern "C" {'), *declarations, only_in_cxx("}")])
