import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from sigdesk import enroll, read
from sigdesk.synthesis.practice import write_corpus


@pytest.fixture(scope="module", params=["scan", "pen"])
def files(request, tmp_path_factory):
    """Four known signatures, then a genuine and two forged ones in question."""
    folder = write_corpus(tmp_path_factory.mktemp("corpus"), request.param, 1, 5, 2)
    genuine, forged = (sorted(folder.glob(f"*/{label}/*")) for label in ("genuine", "forgery"))
    return genuine[:4], genuine[4:] + forged


def objects(printed):
    return [json.loads(line) for line in printed.out.splitlines()]


def test_every_interface_gives_the_same_verdict(sigdesk, files):
    known, asked = files
    signer = enroll(map(read, known))
    expected = [signer.verify(read(path)).as_json() for path in asked]
    sigdesk("enroll", "Signer A", *known)
    for against in (("--known", *known), ("--signer", "Signer A")):
        printed = objects(sigdesk("verify", *asked, *against, "--json"))
        assert [{name: line[name] for name in expected[0]} for line in printed] == expected


def test_the_library_may_be_named_before_the_command(sigdesk, files):
    sigdesk("--library", "other.sigdesk", "enroll", "A", *files[0])
    assert objects(sigdesk("signers", "--json")) == [[]]
    (listed,) = objects(sigdesk("signers", "--json", "--library=other.sigdesk"))
    assert [(person["name"], person["samples"]) for person in listed] == [("A", 4)]


def test_one_verdict_is_told_in_words(sigdesk, files):
    text = sigdesk("verify", files[1][0], "--known", *files[0], "--profile", "classic").out
    assert "log10 LR" in text
    assert "The comparison" in text


def test_a_folder_goes_on_past_a_bad_file(sigdesk, files):
    Path("asked").mkdir()
    Path("asked/0.png").write_text("no picture")
    shutil.copy(files[1][0], f"asked/1{files[1][0].suffix}")
    printed = sigdesk("verify", "asked", "--known", *files[0], "--json", "--csv", "o.csv", status=2)
    assert ["error" in line for line in objects(printed)] == [True, False]
    assert "0.png" in printed.err
    rows = list(csv.DictReader(Path("o.csv").read_text("utf-8-sig").splitlines()))
    assert [row["decision"] for row in rows] == ["error", objects(printed)[1]["decision"]]


def test_questioned_copies_of_each_other_are_referred(sigdesk, files):
    known, (own, *_) = files
    copy = shutil.copy(own, f"copy{own.suffix}")
    for line in objects(sigdesk("verify", own, copy, "--known", *known, "--json")):
        assert (line["decision"], line["findings"][0]["code"]) == ("refer", "duplicate")


@pytest.mark.parametrize("name", ["empty.png", "cut.png", "blank.png", "dot.png", "gone.png"])
def test_bad_input_gets_one_line_and_no_score(sigdesk, files, name):
    paper = np.full((200, 400), 255, np.uint8)
    cv2.imwrite("blank.png", paper)
    cv2.imwrite("dot.png", cv2.circle(paper, (90, 90), 3, 0, -1))
    Path("empty.png").touch()
    Path("cut.png").write_bytes(Path("dot.png").read_bytes()[:90])
    for words in ((name, "--known", *files[0]), (files[1][0], "--known", name)):
        printed = sigdesk("verify", *words, "--json", status=2)
        assert not printed.out
        (line,) = printed.err.splitlines()
        assert name in line


def test_an_output_never_replaces_a_signature(sigdesk, files):
    known, (own, *_) = files
    before = own.read_bytes()
    sigdesk("verify", own, "--known", *known, "--csv", own, status=2)
    assert own.read_bytes() == before


def test_known_signatures_come_from_one_place(sigdesk, files):
    assert "--known" in sigdesk("verify", files[1][0], status=2).err


def test_help_imports_nothing_heavy():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sigdesk", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "cv2", "PySide6"}
