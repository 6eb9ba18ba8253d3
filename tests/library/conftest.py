import pytest

from library.installing import SETS, install, runnable
from support import openssl_prefix


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    options = [f"--variant={variant}" for name in SETS for variant in runnable(name)]
    if openssl_prefix():
        options += ["--provider", "--openssl", openssl_prefix()]
    (folder / "said").write_text(install(folder, *SETS, *options, CFLAGS="-O1"))
    return folder
