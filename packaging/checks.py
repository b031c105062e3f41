"""What smoke.py and installs.py share: an installed sigdesk, run as a stranger would run it."""

import json
import math
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from sigdesk import enroll, read
from sigdesk.engine.profiles import PROFILES
from sigdesk.synthesis import write_corpus

KNOWN = 5


def require(condition, problem):
    if not condition:
        raise SystemExit(f"FAILED: {problem}")


@dataclass(frozen=True)
class Samples:
    """Two practice signers' files, and of the first the known ones and two in question."""

    corpus: Path
    known: list[Path]
    genuine: Path
    forged: Path

    @classmethod
    def write(cls, folder, kind):
        corpus = write_corpus(folder / kind, kind, 2, KNOWN + 1, 2)
        genuine, forged = (
            sorted(corpus.glob(f"001/{label}/*")) for label in ("genuine", "forgery")
        )
        return cls(corpus, genuine[:KNOWN], genuine[KNOWN], forged[0])


@dataclass(frozen=True)
class Installed:
    """It runs in `home`, with an empty PATH and nothing else of this process's environment."""

    program: Path
    home: Path

    def environment(self, **extra):
        return {"HOME": str(self.home), "PATH": str(self.home / "bin"), "LANG": "C.UTF-8", **extra}

    def run(self, *arguments, **extra):
        """The output of a command that must succeed."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.home,
            env=self.environment(**extra),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        problem = f"{self.program} {arguments[0]}: {done.stderr}"
        require(done.returncode == 0 and "Traceback" not in done.stderr, problem)
        return done.stdout

    def timed(self, *arguments):
        before, start = _processor_seconds(), time.perf_counter()
        self.run(*arguments)
        return f"{time.perf_counter() - start:.2f} s ({_processor_seconds() - before:.2f} s CPU)"

    def timed_verify(self, samples):
        return self.timed("verify", samples.genuine, "--known", *samples.known)

    def check_verdicts(self, samples):
        """Under each profile, every expert gives the score that it gives in this checkout."""
        questioned = samples.genuine, samples.forged
        for profile in PROFILES:
            options = "--known", *samples.known, "--profile", profile, "--json"
            lines = self.run("verify", *questioned, *options).splitlines()
            signer = enroll(map(read, samples.known), profile)
            for path, got in zip(questioned, map(json.loads, lines), strict=True):
                wanted = signer.verify(read(path))
                same = got["experts"].keys() == wanted.experts.keys() and all(
                    math.isclose(got["experts"][name], score, abs_tol=1e-3)
                    for name, score in wanted.experts.items()
                )
                require(same and got["decision"] == wanted.decision, f"{got}, not {wanted.experts}")
        print(f"ok: {samples.corpus.name} verdicts under {' and '.join(PROFILES)}")


def _processor_seconds():
    times = os.times()
    return times.children_user + times.children_system
