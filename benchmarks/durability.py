"""Whether kills during writes, or a full disk, lose anything that the library had confirmed.

Usage: python benchmarks/durability.py

A forked writer adds a signer with two samples in each transaction, and names the signer on a pipe
once that is committed. It is killed at a random moment while the journal exists. For the full
disk, the system refuses to let the writer's files grow past a random size.
"""

import os
import random
import resource
import signal
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sigdesk.library import Item, Library, LibraryError, maintenance
from sigdesk.synthesis import practice_signer

KILLS, FULL_DISKS = 50, 10
TRACE = Item.capture(practice_signer(1).trace(0), "trace")


def write(path, passphrase, pipe):
    library = Library(path, passphrase)
    # A small cache, so that pages reach the file before the commit.
    library.db.run("PRAGMA cache_size = 2")
    for turn in count():
        name = f"{os.getpid()}-{turn}"
        files = [TRACE.data + f"<!-- {name} {index} -->".encode() for index in range(2)]
        with library.db.transaction():
            items = [Item(data, "trace.inkml", TRACE.signature) for data in files]
            library.add_samples(library.add_signer(name).id, items)
        os.write(pipe, f"{name}\n".encode())


def fork_writer(path, passphrase, limit=None):
    reading, writing = os.pipe()
    if not (process := os.fork()):
        code = 1
        try:
            if limit:
                resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
            write(path, passphrase, writing)
        except LibraryError as error:
            code = int("disk is full" not in error.cause)
        finally:
            os._exit(code)
    os.close(writing)
    return process, os.fdopen(reading)


def kill(path, passphrase, chance):
    """The names that were confirmed, and whether the writer died inside a transaction."""
    journal = Path(f"{path}-journal")
    process, pipe = fork_writer(path, passphrase)
    with pipe:
        first = pipe.readline()
        assert first, "the writer could not use the library"
        time.sleep(chance.uniform(0, 0.01))
        while not journal.exists():
            time.sleep(0.0001)
        time.sleep(chance.uniform(0, 0.001))
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
        return (first + pipe.read()).split(), journal.exists()


def fill_disk(path, passphrase, chance):
    """The names that were confirmed, and whether the writer was told that the disk is full."""
    limit = path.stat().st_size + chance.randrange(400_000)
    process, pipe = fork_writer(path, passphrase, limit)
    with pipe:
        return pipe.read().split(), os.waitpid(process, 0)[1] == 0


def trial(passphrase, chance):
    with TemporaryDirectory() as folder:
        path = Path(folder, "library.sigdesk")
        confirmed, inside, told = set(), 0, 0
        while inside < KILLS:
            names, hit = kill(path, passphrase, chance)
            confirmed, inside = confirmed | set(names), inside + hit
        for _ in range(FULL_DISKS):
            names, clear = fill_disk(path, passphrase, chance)
            confirmed, told = confirmed | set(names), told + clear
        with Library(path, passphrase) as library:
            people, problems = library.signers(), maintenance.check(library)
    lost = len(confirmed - {person.name for person in people})
    halves = sum(person.samples != 2 for person in people)
    print(
        f"{'Encrypted' if passphrase else 'Plain'}: {inside} kills inside a transaction,"
        f" {told} of {FULL_DISKS} full disks reported, {len(confirmed)} confirmed, {lost} lost,"
        f" {halves} half written, {len(problems)} problems in the check"
    )
    return lost or halves or problems or told < FULL_DISKS


if __name__ == "__main__":
    failures = [trial(passphrase, random.Random(0)) for passphrase in (None, "a passphrase")]
    sys.exit(any(failures))
