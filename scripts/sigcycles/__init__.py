"""Check, time and compare post-quantum signature implementations."""

import sys

from sigcycles.aliases import AliasFinder

sys.meta_path.append(AliasFinder())
