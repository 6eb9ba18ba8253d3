"""Sort the words of a compiler's command line by the step of a build that takes them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sigcycles.errors import Error

C_SUFFIXES = (".c", ".s", ".S")
CXX_SUFFIXES = (".cc", ".cpp")

_WITH_PATH = ("-I", "-L", "-B", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "@")
_JOINABLE = (*_WITH_PATH, "-l", "-D", "-U")
_WITH_WORD = ("-x", "--param", "-mllvm", "-Xclang", "-Xassembler", "-Xpreprocessor", "-target")
_LINKER_WITH_WORD = ("-Xlinker", "-u", "-z")
_FOR_LINKER = ("-l", "-L", "-Wl,", "-fuse-ld=", "-static-lib")


@dataclass
class UserFlags:
    compiling: list[str] = field(default_factory=list)
    linking: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)

    def add(self, words: Sequence[str], base: Path) -> None:
        """A build runs elsewhere, so paths that start from `base` are made absolute."""
        remaining = iter(words)
        for word in remaining:
            if word in (*_JOINABLE, *_WITH_WORD, *_LINKER_WITH_WORD):
                if (value := next(remaining, None)) is None:
                    raise Error(f"the flag {word} lacks its argument")
                if word in _JOINABLE:
                    self._add_option(word + value, base)
                else:
                    (self.compiling if word in _WITH_WORD else self.linking).extend([word, value])
            elif word.startswith(("-", "@")):
                self._add_option(word, base)
            else:
                self._add_file((base / Path(word).expanduser()).absolute())

    def _add_option(self, word: str, base: Path) -> None:
        if option := next((each for each in _WITH_PATH if word.startswith(each)), None):
            path = (base / Path(word.removeprefix(option)).expanduser()).absolute()
            if path.exists():  # otherwise it may lie on the include path
                word = f"{option}{path}"
                if option == "-L":
                    self.linking.append(f"-Wl,-rpath,{path}")
        (self.linking if word.startswith(_FOR_LINKER) else self.compiling).append(word)

    def _add_file(self, path: Path) -> None:
        if not path.is_file():
            raise Error(f"{path} stands among the flags, and is no file")
        if path.suffix in C_SUFFIXES + CXX_SUFFIXES:
            self.sources.append(str(path))
        else:
            self.linking.append(str(path))
            if ".so" in path.suffixes:
                self.linking.append(f"-Wl,-rpath,{path.parent}")
