"""Runs the examples of each page in order, and checks the output that a `text` block shows after one."""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from importlib import import_module
from pathlib import Path

import click
import duckdb
import pytest

import seqmine_sql
from seqmine_sql.cli import COMMANDS, seqmine

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"(?:<!-- (?P<note>[^>]*) -->\n)?```(?P<language>sh|python|sql)\n(?P<code>.*?)```\n"
    r"(?:```text\n(?P<shown>.*?)```)?",
    re.DOTALL,
)
PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
# The changelog's upgrade steps, as edits to the examples of the released manual.
UPGRADE_STEPS = frozendict({'rule["lift"]': 'rule["confidence"] / rule["consequent_support"]'})


def examples(page):
    return [block for block in BLOCK.finditer(page.read_text(encoding="utf-8")) if block["note"] != "not run"]


def content(page):
    return [block.groups() for block in examples(page)]


# A page of the first release that today's manual repeats exactly is run just once.
RELEASED = sorted((ROOT / "fixtures" / "format_1" / "manual").glob("*.md"))
RUN = [*filter(examples, PAGES), *(page for page in RELEASED if content(page) not in map(content, PAGES))]


class Reader:
    """Someone who types a page's examples in. Each method returns what they see."""

    def __init__(self, capfd):
        self.capfd, self.names, self.con = capfd, {}, None

    def sh(self, code):
        command = ["bash", "-e", "-c", code]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | {"PATH": PATH})
        assert done.returncode == 0, f"{code}\n{done.stdout}{done.stderr}"
        return done.stdout + done.stderr

    def python(self, code):
        exec(code, self.names)
        return self.capfd.readouterr().out

    def sql(self, code):
        if self.con is None:
            self.con = duckdb.connect()
            seqmine_sql.install_macros(self.con)
        answer = self.con.sql(code)
        rows = [] if answer is None else answer.project("columns(*)::varchar").fetchall()
        return "\n".join(
            [" ".join(getattr(answer, "columns", [])), *(" ".join(map(str, row)) for row in rows)]
        )


@pytest.mark.filterwarnings("ignore::seqmine_sql.errors.SkippedRowsWarning")
@pytest.mark.parametrize("page", RUN, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples(page, tmp_path, monkeypatch, capfd):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    reader = Reader(capfd)
    for block in examples(page):
        program = (block["note"] or "").removeprefix("needs ")
        if program and not shutil.which(program, path=PATH):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the rest of {page.name} needs {program}")
        code = block["code"]
        if page not in PAGES:
            for old, new in UPGRADE_STEPS.items():
                code = code.replace(old, new)
        output = " ".join(getattr(reader, block["language"])(code).split())
        for line in (block["shown"] or "").splitlines():
            assert " ".join(line.split()) in output, block["code"]


@pytest.mark.parametrize("module", ["api", "report.findings"])
def test_docstring_examples(module):
    outcome = doctest.testmod(import_module(f"seqmine_sql.{module}"))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_every_flag_is_in_the_manual():
    """As the flag or as its keyword, in code that the text explains. An example alone does not count."""
    pages = (page.read_text(encoding="utf-8") for page in PAGES if page.name != "changelog.md")
    spans = re.findall(r"`([^`]+)`", "".join(re.sub(r"(?s)```.*?```", "", page) for page in pages))
    named = {flag for span in spans for flag in re.findall(r"--[\w-]+", span)}
    named |= {"--" + re.split(r" ?:?=", span)[0].replace("_", "-") for span in spans}
    commands = [seqmine.get_command(None, name) for name in COMMANDS]
    commands += [inner for group in commands for inner in getattr(group, "commands", {}).values()]
    flags = {p.opts[0] for command in commands for p in command.params if isinstance(p, click.Option)}
    assert sorted(flags - named) == []


def test_imports_run_one_way_through_the_listed_parts():
    page = (ROOT / "docs" / "how-it-works.md").read_text(encoding="utf-8")
    table = page.partition("| Parts | Their job |")[2].partition("\n\n")[0]
    parts = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in table.strip().splitlines()))
    package = ROOT / "seqmine_sql"
    for file in set(package.rglob("*.py")) - set(package.glob("__*.py")):
        allowed = parts[: parts.index(file.relative_to(package).parts[0].removesuffix(".py")) + 1]
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{file} has a relative import"
                within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for top, *rest in ((within + name.name).split(".") for name in node.names):
                    assert top != "seqmine_sql" or rest[0] in allowed, f"{file} imports {rest[0]}"
