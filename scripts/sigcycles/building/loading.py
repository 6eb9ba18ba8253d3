"""Call a built implementation from Python."""

import ctypes
from collections.abc import Callable
from typing import Any

from sigcycles.building.build import Build
from sigcycles.errors import Error

RandomSource = Callable[[int], bytes]

_Hook = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_ulonglong)
_Length = ctypes.c_ulonglong


class _Subject(ctypes.Structure):
    """The first fields of driver/subject.h."""

    _fields_ = (
        ("randombytes", _Hook),
        ("public_key_bytes", ctypes.c_size_t),
        ("secret_key_bytes", ctypes.c_size_t),
        ("output_bytes", ctypes.c_size_t),
    )


class Library:
    def __init__(self, built: Build) -> None:
        self.implementation = built.implementation
        self.object = ctypes.CDLL(str(built.library))
        self._subject = _Subject.in_dll(self.object, "sigcycles_subject")
        self.public_key_bytes: int = self._subject.public_key_bytes
        self.secret_key_bytes: int = self._subject.secret_key_bytes
        self.output_bytes: int = self._subject.output_bytes

    def function(self, name: str = "") -> Any:
        """The function CRYPTO_NAMESPACE(name); without a name, crypto_sign or crypto_hash."""
        return self.object["_".join(filter(None, [self.implementation.namespace, name]))]

    def draw_from(self, source: RandomSource) -> None:
        """Make randombytes(out, n) return source(n)."""

        def hook(out: int, count: int) -> None:
            ctypes.memmove(out, source(count), count)

        self._hook = self._subject.randombytes = _Hook(hook)

    def hash(self, message: bytes) -> bytes:
        out = ctypes.create_string_buffer(self.output_bytes)
        self._call("", out, message, _Length(len(message)))
        return out.raw

    def keypair(self) -> tuple[bytes, bytes]:
        pk = ctypes.create_string_buffer(self.public_key_bytes)
        sk = ctypes.create_string_buffer(self.secret_key_bytes)
        self._call("keypair", pk, sk)
        return pk.raw, sk.raw

    def sign(self, message: bytes, sk: bytes) -> bytes:
        sm, length = ctypes.create_string_buffer(len(message) + self.output_bytes), _Length()
        self._call("", sm, ctypes.byref(length), message, _Length(len(message)), sk)
        return sm.raw[: length.value]

    def open(self, sm: bytes, pk: bytes) -> bytes | None:
        """The message, or None if `sm` is rejected."""
        message, length = ctypes.create_string_buffer(len(sm)), _Length()
        status = self.function("open")(message, ctypes.byref(length), sm, _Length(len(sm)), pk)
        return message.raw[: length.value] if status == 0 else None

    def _call(self, name: str, *arguments: object) -> None:
        function = self.function(name)
        if status := function(*arguments):
            raise Error(f"{function.__name__} returned {status}")
