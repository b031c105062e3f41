"""Uses the Linux bundle as a person with no Python would: its commands, then its window.

    python packaging/smoke.py [dist/sigdesk] [--screenshots FOLDER]

It needs Xvfb and xdotool.
"""

import argparse
import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from checks import KNOWN, Installed, Samples, require
from PIL import ImageGrab

from sigdesk.gui.pages import PAGES
from sigdesk.library import Library, audit, is_encrypted

SIGNER = "Practice signer 1"
PASSPHRASE = "a passphrase for the smoke test"
PATIENCE = 60  # seconds


def check_contents(bundle):
    files = [path for path in bundle.rglob("*") if path.is_file() and not path.is_symlink()]
    print(f"size: {sum(path.stat().st_size for path in files) / 1e6:.0f} MB in {len(files)} files")
    require(not any({"torch", "distributed"} & set(path.parts) for path in files), "has an extra")
    notices = (bundle / "THIRD-PARTY.txt").read_text()
    for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "SIL OPEN FONT", "resnet18", "libxcb"):
        require(words in notices, f"THIRD-PARTY.txt lacks {words}")


def check_commands(sigdesk, scans, traces):
    print(f"first verify: {sigdesk.timed_verify(scans)}")
    print(f"--help: {sigdesk.timed('--help')}")
    print(sigdesk.run("--version"), end="")
    sigdesk.check_verdicts(scans)
    sigdesk.check_verdicts(traces)

    report = sigdesk.home / "report.pdf"
    sigdesk.run("verify", scans.forged, "--known", *scans.known, "--report", report)
    pages = pypdfium2.PdfDocument(report)
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    require(scans.forged.name in text, "the report does not name the questioned file")
    sigdesk.run("find", report)
    print(f"ok: a report of {len(pages)} pages, and a search of it for signatures")

    # These two would start worker processes anywhere but in the bundle.
    figures = json.loads(sigdesk.run("evaluate", traces.corpus, "--refs", 3, "--json"))
    require(0 <= figures["skilled"]["eer_global"] <= 50, f"evaluate gave {figures['skilled']}")
    lines = sigdesk.run("verify", *[traces.forged] * 100, "--known", *traces.known, "--json")
    scores = [json.loads(line)["score"] for line in lines.splitlines()]
    require(scores == scores[:1] * 100, "a hundred verdicts on one file differ")
    print("ok: evaluate, and verify on 100 files")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Screen:
    """An X display with no window manager."""

    def __init__(self, display, pictures):
        self.display, self.pictures = display, pictures

    def do(self, *words):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(["xdotool", *words], env=environment, capture_output=True).stdout

    def windows(self, title):
        return self.do("search", "--onlyvisible", "--name", title).split()

    def wait(self, condition, problem):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.require(time.monotonic() < deadline, problem)
            time.sleep(0.05)
        return result

    def focus(self, title):
        window, *_ = self.wait(lambda: self.windows(title), f"no window is called {title}")
        self.do("windowfocus", "--sync", window)
        time.sleep(0.3)

    def answer(self, title, text):
        self.focus(title)
        self.do("type", text)
        self.do("key", "Return")
        self.wait(lambda: not self.windows(title), f"{title} stayed open")

    def look(self, name):
        time.sleep(2)
        self.require(not self.windows("Something went wrong|That did not work"), f"{name} failed")
        self.save(name)

    def require(self, condition, problem):
        if not condition:
            self.save("failure")
        require(condition, problem)

    def save(self, name):
        if self.pictures:
            self.pictures.mkdir(parents=True, exist_ok=True)
            ImageGrab.grab(xdisplay=self.display).save(self.pictures / f"{name}.png")


def check_window(sigdesk, screen, scans, traces):
    path = sigdesk.home / "smoke.sigdesk"
    secret = {"SIGDESK_LIBRARY": str(path), "SIGDESK_PASSPHRASE": PASSPHRASE}
    sigdesk.run("enroll", SIGNER, *scans.known, *traces.known, **secret)
    signers = json.loads(sigdesk.run("signers", "--json", **secret))
    require(is_encrypted(path) and signers[0]["samples"] == 2 * KNOWN, f"it holds {signers}")

    environment = sigdesk.environment(DISPLAY=screen.display, **secret)
    start = time.perf_counter()
    with running(sigdesk.program, cwd=sigdesk.home, env=environment) as app:
        screen.wait(lambda: screen.windows(path.name) or app.poll() is not None, "no window")
        require(app.poll() is None, "the app did not start")
        print(f"window on an encrypted library: {time.perf_counter() - start:.2f} s")
        screen.focus(path.name)
        screen.do("key", "ctrl+f", "sleep", "1", "key", "Down", "Return")  # the only signer
        with Library(path, PASSPHRASE) as library:
            for samples in (scans, traces):
                verify_in_window(screen, library, samples)
        for number, page in enumerate(PAGES, 1):
            screen.do("key", f"ctrl+{number}")
            screen.look(page.name)
        screen.do("key", "alt+h", "a")
        screen.focus("About sigdesk")
        screen.do("key", "Tab", "space")
        screen.focus("Third-party licences")
        screen.look("licences")
        for title in ("Third-party licences", "About sigdesk"):
            screen.focus(title)
            screen.do("key", "Escape")
        screen.focus(path.name)
        screen.do("key", "ctrl+q")
        require(app.wait(PATIENCE) == 0, "the app did not end well")
    print("ok: the window verifies a scan and a trace, and shows each page and the licences")


def verify_in_window(screen, library, samples):
    def judged():
        screen.do("key", "ctrl+Return")
        time.sleep(2)
        logged = (entry.detail for entry in audit.entries(library.db) if entry.action == "verdict")
        return any(detail["source"] == samples.forged.name for detail in logged)

    screen.focus(library.path.name)
    screen.do("key", "ctrl+o")
    screen.answer("^Open", str(samples.forged))
    screen.focus(library.path.name)
    screen.wait(judged, f"no verdict on {samples.forged.name} was logged")
    screen.look(samples.corpus.name)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bundle", nargs="?", type=Path, default=Path("dist/sigdesk"))
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    check_contents(options.bundle)
    xvfb = "Xvfb", "-displayfd", "1", "-screen", "0", "1500x960x24", "-nolisten", "tcp", "-noreset"
    with TemporaryDirectory(prefix="sigdesk-") as name:
        sigdesk = Installed(options.bundle.resolve() / "sigdesk", Path(name))
        scans, traces = (Samples.write(sigdesk.home, kind) for kind in ("scan", "pen"))
        check_commands(sigdesk, scans, traces)
        with running(*xvfb, stdout=subprocess.PIPE, text=True) as server:
            screen = Screen(f":{server.stdout.readline().strip()}", options.screenshots)
            check_window(sigdesk, screen, scans, traces)


if __name__ == "__main__":
    main()
