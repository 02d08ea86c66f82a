import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.reports import AWKWARD

TEXT = "Constable Clarendon Reid, who lives in Lucea, was robbed in Bog Walk, St Catherine, yesterday."
CHOSEN = re.compile(r"\bchosen\b")


@pytest.fixture
def paste(serve, visit):
    def submit(text=TEXT, **options):
        page = visit(serve(), "/paste", **options)
        page.get_by_label("The article’s text").fill(text)
        page.get_by_role("button", name="Find the places").click()
        page.wait_for_selector("#article")
        page.wait_for_load_state()
        return page

    return submit


def highlight(page, text):
    return page.locator("#article a", has_text=text)


def test_highlights_and_pins_lead_to_each_other_and_to_the_reasons(paste):
    page = paste()
    highlight(page, "Lucea").click()
    expect(page.locator(".dot[title=Lucea]")).to_have_class(CHOSEN)
    why = page.locator(".why:visible")
    expect(why.locator("h2")).to_have_text("Lucea")
    *points, total = [
        int(text.replace("−", "-")) for text in why.locator("> .score .score-points").all_inner_texts()
    ]
    assert sum(points) == total
    page.locator(".dot[title='Bog Walk']").click()
    expect(highlight(page, "Bog Walk")).to_have_attribute("aria-expanded", "true")
    expect(why.locator("h2")).to_have_text("Bog Walk")
    expect(page.locator(".dot")).to_have_count(2)
    expect(page.locator(".tint")).to_have_count(1)


def test_highlights_cover_exactly_the_names_after_emoji_and_windows_line_endings(paste):
    page = paste("🚨 Alert\r\n\r\n🚨 İlker, a visitor to St. James, was robbed in Negril.\r\n")
    assert page.locator("#article mark").all_text_contents() == ["St. James", "Negril"]


def test_markup_stays_text(paste):
    text = f"{AWKWARD} </textarea><img src=x> was robbed in Negril."
    page = paste(text)
    assert page.locator("#article").inner_text() == text
    expect(page.locator("textarea")).to_have_value(text)


def test_the_pass_mark_and_weights_act_at_once_and_reach_the_download(paste):
    page = paste()
    highlight(page, "Lucea").click()
    before = page.locator(".why:visible > .score .score-total .score-points")
    usual = before.inner_text()
    page.get_by_text("Move the weights").click()
    page.locator("[name='weight.BEFORE']").fill("0")
    expect(before).not_to_have_text(usual)
    page.get_by_label("Pass mark", exact=True).fill("200")
    expect(page.locator(".why:visible")).to_contain_text("Falls short of the pass mark of 200")
    expect(page.locator(".dot[title=Lucea]")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="Everything, JSON").click()
    assert '"pass_mark":200' in download.value.path().read_text("utf-8")
    page.get_by_role("button", name="Reset").click()
    expect(highlight(page, "Lucea")).to_be_visible()


def test_the_reasons_open_and_close_by_keyboard(paste):
    page = paste()
    page.get_by_label("Show rejected names").press("Space")
    highlight(page, "Clarendon").press("Enter")
    expect(page.locator(".why:visible")).to_be_focused()
    expect(page.locator(".why:visible")).to_contain_text("Rejected")
    page.keyboard.press("Escape")
    expect(page.locator(".why:visible")).to_have_count(0)
    expect(highlight(page, "Clarendon")).to_be_focused()


def test_the_profile_switches_at_once(paste, shared):
    page = paste()
    page.get_by_label("2014 paper").check()
    expect(page.locator(".why:visible")).to_contain_text("pass mark of 35", timeout=30_000)


def test_choosing_a_file_reads_it(serve, visit):
    page = visit(serve(), "/paste")
    page.locator("[type=file]").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": TEXT.encode()}
    )
    expect(highlight(page, "Bog Walk")).to_be_visible(timeout=20_000)


def test_it_works_without_javascript(paste):
    page = paste(javascript=False)
    page.get_by_label("Show rejected names").check()
    page.get_by_role("button", name="Update").click()
    highlight(page, "Clarendon").click()
    expect(page.locator(".why:visible")).to_contain_text("Falls short")


@pytest.mark.parametrize("phone", [False, True])
def test_it_is_accessible_and_fits_the_screen(serve, visit, phone):
    page = visit(serve(), "/paste", phone=phone)
    assert_accessible(page)
    page.get_by_role("button", name="Try an example").click()
    page.wait_for_selector(".dot")
    page.get_by_label("Show rejected names").check()
    page.wait_for_selector(".rejections")
    for summary in ("Move the weights", "Why this type and scene"):
        page.get_by_text(summary).first.click()
    assert_accessible(page)
    highlight(page, "Hopewell").click()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
