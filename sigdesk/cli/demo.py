"""`sigdesk demo`."""


def command() -> None:
    """Open the app on a scratch library of practice signers. Your own library is not touched."""
    from sigdesk.gui.application import run_demo

    run_demo()
