"""Median milliseconds of one core to enrol five pen files and to verify one, reading included.

Usage: pen_speed.py CORPORA
"""

import sys
from pathlib import Path
from statistics import median
from time import process_time

import sigdesk
from sigdesk.evaluation.corpus import open_corpus

REFERENCES = 5
QUESTIONED = 5
WRITERS = 8


def measure(corpus: Path, profile: str) -> tuple[float, float]:
    enrol, verify = [], []
    for writer in open_corpus(corpus)[:WRITERS]:
        start = process_time()
        signer = sigdesk.enroll(map(sigdesk.read, writer.genuine[:REFERENCES]), profile)
        enrol.append(process_time() - start)
        for path in writer.genuine[REFERENCES:][:QUESTIONED]:
            start = process_time()
            signer.verify(sigdesk.read(path))
            verify.append(process_time() - start)
    return 1000 * median(enrol), 1000 * median(verify)


if __name__ == "__main__":
    for name in ("svc-task1", "chinese", "dutch"):
        for profile in ("default", "classic"):
            enrol_ms, verify_ms = measure(Path(sys.argv[1], "pen", name), profile)
            print(f"{name:10} {profile:8} enrol {enrol_ms:6.1f} ms   verify {verify_ms:5.2f} ms")
