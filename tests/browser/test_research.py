"""A researcher's way through a comparison and a tuning."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import RUN_TIMEOUT, click, drop, judge, new_project, sign_up
from tests.references import FILES


@pytest.mark.long
def test_from_references_to_precision_by_model(laptop, device, look, tmp_path):
    for name, content in FILES.items():
        (tmp_path / f"{name}.tsv").write_bytes(content)
    page = device().new_page()
    sign_up(page, laptop.setup_link(), "owner")
    new_project(page, "Planted")
    drop(page, tmp_path / "corpus.tsv")
    page.locator("button.primary").click()
    expect(page.get_by_text("80 added")).to_be_visible()

    click(page, "Research")
    research = page.url
    click(page, "References")
    page.get_by_label("Words").set_input_files(tmp_path / "words.tsv")
    page.get_by_label("Links").set_input_files(tmp_path / "links.tsv")
    click(page, "Upload")
    expect(page.get_by_text("new references: 80")).to_be_visible()
    look(page, "references")

    click(page, "Comparisons")
    for model in ("ibm:", "oracle:"):
        page.get_by_label(model).check()
    page.get_by_label("Simulated errors").fill("0 25")
    look(page, "research")
    click(page, "Start the comparison")
    look(page, "comparison-running")
    expect(page.get_by_role("heading", name="Recognition errors")).to_be_visible(timeout=RUN_TIMEOUT)
    page.get_by_text("Convergence of each run").click()
    look(page, "comparison")
    click(page, "ibm")
    expect(page.get_by_text("Alignment error rate", exact=True)).to_be_visible()
    look(page, "trial")
    click(page, "Side by side")
    expect(page.locator(".versions > li")).to_have_count(7)
    look(page, "side-by-side")

    click(page, "Speakers’ verdicts")
    verdicts = page.url
    page.get_by_label("Entries from each run").fill("3")
    click(page, "Open a blind session")
    cards = int(page.locator(".lead").inner_text().split()[0])
    click(page, "Judge now")
    judge(page, ("112" * 3)[: cards - 1])
    page.locator("#card[data-ready]").wait_for()
    with page.expect_response("**/verdicts/"):
        page.keyboard.press("1")
    page.goto(verdicts)
    expect(page.locator("polyline")).to_have_count(3)
    look(page, "verdicts")
    click(page, "Scores")
    with page.expect_download() as saved:
        click(page, "Download the report")
    saved.value.save_as(tmp_path / "report.html")
    report, asked = page.context.new_page(), []
    report.on("request", lambda request: asked.append(request.url))
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator("#precision tbody tr")).to_have_count(3)
    assert report.locator(".bars rect").first.bounding_box()["width"] > 100
    look(report, "report")
    assert asked == [report.url]

    page.goto(f"{research}tuning/")
    page.get_by_label("Settings to try").fill("3")
    look(page, "tunings")
    click(page, "Start the search")
    expect(page.get_by_label("The options")).to_contain_text("--model dpseg --option", timeout=RUN_TIMEOUT)
    look(page, "tuning")
