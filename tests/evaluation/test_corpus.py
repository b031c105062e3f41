import json

import pytest

from sigdesk.evaluation import provenance
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.models import Models
from sigdesk.signature import InputError

# For writer `w` and sample `n`: a genuine file, a forgery, and the writers' names.
LAYOUTS = {
    "ours": ("{w}/genuine/{n}.png", "{w}/forgery/{n}.png", ["2", "10"]),
    "cedar": ("full_org/original_{w}_{n}.png", "full_forg/forgeries_{w}_{n}.png", ["2", "10"]),
    "gpds": ("{w:03}/c-{w:03}-{n:02}.jpg", "{w:03}/cf-{w:03}-{n:02}.jpg", ["002", "010"]),
    "mcyt": ("{w:04}/{w:04}v{n:02}.bmp", "{w:04}/0003_{w:04}f{n:02}.bmp", ["0002", "0010"]),
    "bhsig": ("Hindi/{w}/H-S-{w}-G-{n:02}.tif", "Hindi/{w}/H-S-{w}-F-{n:02}.tif", ["H-2", "H-10"]),
    "svc": ("Task1/U{w}S{n}.TXT", "Task1/U{w}S{later}.TXT", ["2", "10"]),
    "svc sample": ("USER{w}_{n}.txt", "USER{w}_{later}.txt", ["2", "10"]),
}


def create(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    return tuple(folder / name for name in names)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_writers_and_their_files_come_in_the_order_of_their_numbers(tmp_path, layout):
    *patterns, names = LAYOUTS[layout]
    expected = [
        tuple(
            create(tmp_path, *(pattern.format(w=w, n=n, later=n + 20) for n in (1, 2, 10, 20)))
            for pattern in patterns
        )
        for w in (2, 10)
    ]
    create(expected[0][0][0].parent, "Thumbs.db", ".hidden")
    create(tmp_path, "README.txt")
    writers = open_corpus(tmp_path)
    assert [writer.name for writer in writers] == names
    assert [(writer.genuine, writer.forgeries) for writer in writers] == expected


def test_the_two_scripts_of_bhsig_are_different_writers(tmp_path):
    create(tmp_path, "Bengali/1/B-S-1-G-01.tif", "Hindi/1/H-S-1-G-01.tif")
    assert [writer.source for writer in open_corpus(tmp_path)] == ["bengali", "hindi"]


def test_both_svc_tasks_at_once_are_refused(tmp_path):
    create(tmp_path, "Task1/U1S1.TXT", "Task2/U1S1.TXT")
    with pytest.raises(InputError, match="only one of them"):
        open_corpus(tmp_path)


def test_a_folder_of_something_else_says_what_was_expected(tmp_path):
    create(tmp_path, "photo.png")
    with pytest.raises(InputError, match="expected <writer>/genuine"):
        open_corpus(tmp_path)


def test_a_fitted_writer_is_known_under_other_names_and_by_its_corpus(tmp_path):
    create(tmp_path, "original_1_1.png", "original_1_2.png", "original_2_1.png")
    fitted, new = open_corpus(tmp_path)
    (tmp_path / "writers.json").write_text(json.dumps({"cedar": [fitted.fingerprint], "nfi": []}))
    fitted.genuine[0].rename(tmp_path / "original_1_9.png")
    writers, models = open_corpus(tmp_path), Models(tmp_path)
    assert provenance.unseen(writers, models) == [new]
    assert provenance.related(writers, models) == ["cedar"]
