import re
import tomllib

import pytest

from feedgrove.settings import Settings
from feedgrove_flows import starter
from support import PROJECT, blocks

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def test_the_python_examples_run(workspace, monkeypatch):
    monkeypatch.chdir(workspace)
    names = {}
    exec("\n".join(blocks(PROJECT / "docs" / "python.md", "python")), names)
    assert len(names["result"].groups) == 6 and (workspace / "results" / "blogclust.jpg").exists()
    assert names["result"]._repr_jpeg_().startswith(b"\xff\xd8")


def test_the_settings_examples_are_valid():
    examples = [text for page in PAGES for text in blocks(page, "toml")]
    assert examples and all(Settings.checked(tomllib.loads(text)) != Settings() for text in examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_checkout_is_the_workspace_that_init_writes(tmp_path):
    for name in starter.write_workspace(tmp_path, None):
        assert (tmp_path / name).read_text(encoding="utf-8") == (PROJECT / name).read_text(encoding="utf-8")
    defaults = tomllib.loads("\n".join(re.findall(r"(?m)^# (\w+ = .*)", starter.settings_text())))
    assert set(defaults) == set(Settings.declared()) and Settings.checked(defaults) == Settings()
