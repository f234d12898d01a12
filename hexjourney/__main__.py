import sys

from hexjourney.cli import main

sys.exit(main())
