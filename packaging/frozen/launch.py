"""Where the frozen programs start."""

import os
import sys

from hexjourney.cli import main

if sys.platform == "linux":
    # A browser or PDF viewer opened from the app must load the system's libraries and not ours.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
