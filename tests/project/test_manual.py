"""The manual names every command, error code and setting, and its links lead somewhere."""

import re

import msgspec
import typer

from loader.base.errors import Code
from loader.base.settings import Settings
from loader.cli import application
from support.product import ROOT

PAGES = sorted((ROOT / "docs").rglob("*.md"))


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def commands(group, prefix="loader"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def test_every_command_and_option_is_in_the_reference():
    found = list(commands(typer.main.get_command(application())))
    assert len(found) > 3
    without_json = re.search(r"All take `--json`, except(.*?)\.", page("commands.md"), re.S)[1]
    for name, command in found:
        [row] = [
            line for line in page("commands.md").splitlines() if re.match(rf"\| `{name}\b", line)
        ]
        options = [p.opts[0] for p in command.params if p.opts[0].startswith("--")]
        assert ("--json" in options) != (f"`{name.removeprefix('loader ')}`" in without_json), name
        row += "--json"
        assert [option for option in options if option not in row] == [], name


def test_every_error_code_is_in_the_runbook():
    assert [code.name for code in Code if f"| `{code.name}` |" not in page("runbook.md")] == []


def test_every_setting_is_in_the_reference():
    def names(kind):
        for field in getattr(kind, "fields", ()):
            inner = getattr(field.type, "value_type", field.type)
            yield from names(inner) if hasattr(inner, "fields") else [field.name]

    settings = list(names(msgspec.inspect.type_info(Settings)))
    assert "timeout_seconds" in settings
    manual = "".join(path.read_text("utf-8") for path in PAGES)
    assert [name for name in settings if not re.search(rf"\b{name}(`|\.\w|\]| =)", manual)] == []


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_between_pages_resolve():
    broken = []
    for path in [*ROOT.glob("*.md"), *PAGES]:
        for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", path.read_text("utf-8")):
            target = path.parent / (file or path.name)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.name}: {file}#{anchor}")
    assert broken == []


def test_the_front_page_leads_to_every_page():
    linked = {ROOT / "docs" / name for name in re.findall(r"\]\((.*?)\)", page("README.md"))}
    assert set(PAGES) - linked == {ROOT / "docs/README.md"}


def test_every_page_that_the_code_names_exists():
    folders = ("loader", "macros", "models", "seeds")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.*")]
    named = {
        name
        for path in [*files, ROOT / "profiles.yml"]
        if path.suffix in (".py", ".sql", ".toml", ".yml", ".md")
        for name in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert len(named) > 3
    assert [name for name in sorted(named) if not (ROOT / name).exists()] == []
