import json
from importlib.metadata import version

import pytest

from sigdesk import licences


@pytest.fixture(scope="module")
def listed():
    return {component.name.split()[0]: component for component in licences.components()}


def test_what_runs_is_listed_and_no_tool_or_extra(listed):
    assert listed["numpy"].name == f"numpy {version('numpy')}"
    assert {"Python", "Noto", "ResNet-18", "shiboken6", "mdurl"} <= listed.keys()
    assert not {"sigdesk", "torch", "distributed", "pytest"} & listed.keys()


def test_each_has_a_short_name_and_a_full_text(listed):
    assert [name for name, each in listed.items() if len(each.text) < 600] == []
    assert [name for name, each in listed.items() if not 2 < len(each.licence) < 100] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("PySide6_Essentials", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("ResNet-18", "timm/resnet18.a1_in1k"),
        ("ResNet-18", "END OF TERMS AND CONDITIONS"),
        ("Noto", "SIL OPEN FONT LICENSE"),
        ("sqlcipher3", "Zetetic"),
        ("onnxruntime", "THIRD PARTY SOFTWARE NOTICES"),
    ],
)
def test_texts_from_outside_the_metadata_folder(listed, name, words):
    assert words in listed[name].text


def test_a_bundle_tells_what_its_build_recorded(tmp_path, monkeypatch):
    record = tmp_path / "bundled.json"
    record.write_text(json.dumps([{"name": "library 1.0", "licence": "MIT", "text": "Terms."}]))
    monkeypatch.setattr(licences, "BUNDLED", record)
    notices = licences.notices()
    assert "library 1.0: MIT" in notices and notices.endswith("Terms.")
    assert "numpy" not in notices
