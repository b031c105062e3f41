import configparser
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_entry_points_at_the_folder_whatever_its_name(tmp_path):
    bundle = tmp_path / "100% $ure"
    bundle.mkdir()
    for name in ("add-to-menu.sh", "sigdesk.desktop"):
        shutil.copy(PACKAGING / name, bundle)
    subprocess.run([bundle / "add-to-menu.sh"], env={"HOME": str(tmp_path)}, check=True)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / ".local/share/applications/sigdesk.desktop")
    assert entry["Desktop Entry"]["Exec"] == rf'"{tmp_path}/100%% \\$ure/sigdesk"'
    assert entry["Desktop Entry"]["Icon"] == f"{bundle}/sigdesk.png"
