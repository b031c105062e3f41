"""What the bundle's executable runs."""

import sys

from sigdesk.cli import main

if sys.argv[1:] and "--help" not in sys.argv:
    import joblib

    # joblib starts a worker process by running sys.executable, which here is sigdesk itself.
    # The app asks for threads on its own, and like --help it need not wait for this import.
    joblib.parallel_config("threading")

main()
