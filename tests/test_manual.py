"""The manual's links, and the pages that the source cites, lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]
SOURCES = ("annotation", "benchmarks", "induction", "lexicon_app", "static", "templates")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def resolves(folder, link):
    path, _, anchor = link.partition("#")
    if not (folder / path).is_file():
        return False
    headings = re.findall(r"^#+ (.*)", prose(folder / path), re.MULTILINE) if anchor else []
    return not anchor or anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def test_links_and_citations_resolve():
    links = [
        (page, page.name + link if link.startswith("#") else link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    ]
    cited = [
        (file, link)
        for folder in SOURCES
        for file in (ROOT / folder).rglob("*")
        if file.suffix in {".py", ".html", ".js"}
        for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", file.read_text(encoding="utf-8"))
    ]
    assert links and cited
    assert not [(page.name, link) for page, link in links if not resolves(page.parent, link)]
    assert not [(file.name, link) for file, link in cited if not resolves(ROOT, link)]
