"""Reports in the programs that read them: a browser, LaTeX and an editor's schema check."""

import csv
import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from conftest import ROOT
from playwright.sync_api import sync_playwright
from ruamel.yaml import YAML

NAMES = ["=<b>1&2</b>", '100%_of "it"', "<script>document.title='run'</script>", "\\input{x}$#^~"]


@pytest.fixture
def report(command):
    """A study whose data sets, classes, columns and methods all have awkward names."""
    with open("data.csv", "w", newline="") as file:
        csv.writer(file).writerows([NAMES, *([at % 4 + at / 99, at % 7, at % 5, NAMES[at % 4]] for at in range(80))])
    study = {
        "title": NAMES[2],
        "datasets": NAMES,
        "splits": {"folds": 2},
        "methods": {name: {"method": "evidential", "units": 1 + at} for at, name in enumerate(NAMES)},
        "exhibits": "table tests boxes bars ranks matrix datasets inputs confusion masses metrics".split(),
    }
    datasets = {name: {"files": "data.csv"} for name in NAMES}
    Path("pipeline.yaml").write_text(json.dumps({"datasets": datasets, "studies": {"names": study}}))
    command("run")
    return Path("reports").resolve()


def test_a_browser_shows_names_as_text_and_finds_every_file(report):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((report / "index.html").as_uri())
        page.get_by_role("link").click()
        page.wait_for_url("**/names/index.html")
        assert page.title() == NAMES[2] and page.locator("script, b").count() == 0
        assert all(name in page.inner_text("body") for name in NAMES)
        widths = page.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth)")
        assert len(widths) >= 8 and all(widths)
        links = page.eval_on_selector_all("a", "links => links.map(link => link.getAttribute('href'))")
        assert links and all((report / "names" / link).exists() for link in links)


def test_latex_compiles_and_figures_and_spreadsheets_hold_text(report):
    tables = sorted(report.glob("names/*.tex"))
    body = "\\clearpage\n".join(table.read_text() for table in tables)
    preamble = "\\documentclass{article}\\usepackage{booktabs,graphicx}\\begin{document}\n"
    Path("all.tex").write_text(preamble + body + "\\end{document}\n")
    log = subprocess.run(["pdflatex", "-halt-on-error", "-no-shell-escape", "all.tex"], capture_output=True)
    assert len(tables) > 10 and log.returncode == 0, log.stdout[-2000:]

    texts = {
        text.strip() for path in report.glob("names/*.svg") for text in ElementTree.parse(path).getroot().itertext()
    }
    assert {NAMES[0], NAMES[1], NAMES[3]} <= texts
    cells = {cell for path in report.glob("names/*.csv") for row in csv.reader(path.open()) for cell in row}
    assert "'" + NAMES[0] in cells and not any(cell.startswith("=") for cell in cells)


def test_the_schema_takes_the_papers_file_and_finds_mistakes(command):
    schema = json.loads(command("schema"))
    assert schema == json.loads((ROOT / "pipeline.schema.json").read_text())
    for file in ["pipeline.yaml", "data/datasets.yaml"]:
        jsonschema.validate(json.loads(json.dumps(YAML(typ="safe").load(ROOT / file))), schema)
    for study in [{"split": {}}, {"methods": {"a": {"method": "abc", "unit": 3}}}, {"metrics": ["eror"]}]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"studies": {"mine": study}}, schema)
