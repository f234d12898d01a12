"""Paint a hex map, draw a route, play the journey and print it."""

import os

__version__ = "1.1.3"

# Clearing huge pages for a large map's arrays, and waking helper threads for a small tile or matrix, each
# take longer than the work itself. The libraries read these as they load.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
