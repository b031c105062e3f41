import json
from pathlib import Path

import pytest

from sigdesk.library import Library, audit, maintenance
from tests.library.released.make import PASSPHRASE, contents

RELEASED = Path(__file__).with_name("released")


@pytest.mark.parametrize("form", ["", "-encrypted"])
@pytest.mark.parametrize("release", sorted(path.stem for path in RELEASED.glob("*.json")))
def test_a_library_of_each_release_opens_whole(release, form, path):
    path.write_bytes((RELEASED / f"{release}{form}.sigdesk").read_bytes())
    with Library(path, PASSPHRASE) as library:
        assert bool(library.db.passphrase) == bool(form)
        assert contents(library) == json.loads((RELEASED / f"{release}.json").read_text())
        assert {"import", "verdict", "erase"} <= {e.action for e in audit.entries(library.db)}
        library.restore_signer(2)
        assert library.find("Deleted signer")
        assert maintenance.check(library) == []
