"""`python -m sigdesk`."""

from sigdesk.cli import main

if __name__ == "__main__":
    main()
