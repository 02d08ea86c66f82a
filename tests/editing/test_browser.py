import datetime as dt

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.editing import CRASH, FIRE, MURDER, UNLISTED, is_reviewed, places, publish, shown
from webapp.archive import editors, proposals
from webapp.archive.corrections import log

FAIR = "Fair held\nA fair was held in Aberdeen on Monday. Vendors came from Mandeville and from zorbel."


@pytest.fixture
def archive(sqlite_archive):
    return sqlite_archive


def button(page, name):
    return page.get_by_role("button", name=name).first


def told(page, words):
    expect(page.locator("main > .notice").first).to_contain_text(words)


def test_the_queue_works_from_the_keyboard(archive, serve, visit):
    publish(archive, CRASH, 1)
    publish(archive, FAIR, 2)
    editors.add(archive, "Ann", "a long password")
    page = visit(serve(archive), "/review")
    assert_accessible(page)
    page.get_by_label("Name").focus()
    page.keyboard.type("Ann")
    page.keyboard.press("Tab")
    page.keyboard.type("a long password\n")
    expect(page.locator("h1")).to_have_text("Review")
    page.wait_for_load_state()
    assert_accessible(page)
    page.keyboard.type("jjk\n")
    expect(page.locator("#name-heading")).to_have_text("Aberdeen")
    page.wait_for_load_state()
    assert_accessible(page)

    guessed = places(archive, 2)[0]
    page.keyboard.press("1")
    told(page, "Changed “Aberdeen”")
    assert places(archive, 2)[0] != guessed
    page.keyboard.type("jx")  # the second key arrives while the first is still loading
    told(page, "Rejected “Mandeville”")
    assert_accessible(page)
    page.keyboard.press("u")
    told(page, "Undone: Rejected “Mandeville”")
    page.keyboard.type("oS\n")
    told(page, "with the role home")
    page.keyboard.type("mzorble\n")
    told(page, "does not have the words")
    expect(page.locator("#words")).to_have_value("zorble")
    page.locator("#words").fill("zorbel")
    page.keyboard.press("Enter")
    told(page, "Marked “zorbel”")
    page.keyboard.press("r")
    expect(page.locator("h1")).to_have_text("Bus overturns in May Pen")
    told(page, "Reviewed the article")
    expect(page.locator("#name-heading")).to_be_focused()
    assert is_reviewed(archive, 2)

    page.keyboard.type("iFi\n")
    told(page, "type: fire")
    page.keyboard.press("h")
    told(page, "Hid incident")
    page.keyboard.press("r")
    expect(page.get_by_text("Every article has been reviewed")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the labels").click()
    assert download.value.path().read_text().count("\n") == 2
    assert {change.author for change in log.history(archive).items} == {"Ann"}


def test_selected_words_are_offered_and_the_keys_can_be_switched_off(archive, serve, visit):
    publish(archive, FAIR)
    page = visit(serve(archive), "/review/1", editor=True)
    page.evaluate("window.find('zorbel')")
    expect(page.locator("#words")).to_have_value("zorbel")
    page.get_by_label("Single-key shortcuts").uncheck()
    page.reload()
    page.keyboard.press("x")
    button(page, "Flag as sensitive").click()
    told(page, "Flagged")
    assert log.history(archive).total == 1


@pytest.mark.parametrize("javascript", [True, False])
def test_an_incident_is_corrected_merged_split_and_hidden(archive, serve, visit, javascript):
    publish(archive, MURDER, 1)
    publish(archive, FIRE.replace("Linstead, St Catherine", "Lucea, Hanover"), 2)
    page = visit(serve(archive), "/incident/1", editor=True, javascript=javascript, phone=javascript)
    page.get_by_role("link", name="Correct this incident").click()
    page.get_by_label("Scene").select_option(label="Sandy Bay, Hanover")
    page.get_by_label("Date").fill("2026-03-01")
    button(page, "Save").click()
    told(page, "scene: Sandy Bay, Hanover; date: 1 March 2026")
    assert (shown(archive)[0].place.name, shown(archive)[0].date) == ("Sandy Bay", dt.date(2026, 3, 1))
    button(page, "Merge").click()
    told(page, "Merged incident 2 into 1")
    if javascript:
        assert_accessible(page)
    page.get_by_role("checkbox", name="Fire guts house").check()
    button(page, "Split them off").click()
    told(page, "Split a report")
    button(page, "Hide it").click()
    told(page, "Hid incident 1")
    assert [incident.type for incident in shown(archive)] == ["fire"]
    page.goto("/changes")
    button(page, "Undo").click()
    told(page, "Undone: Hid incident 1")
    assert len(shown(archive)) == 2


def test_an_article_is_corrected_without_javascript(archive, serve, visit):
    publish(archive, FAIR)
    page = visit(serve(archive), "/article/1", editor=True, javascript=False)
    page.get_by_role("link", name="Correct this article").click()
    page.get_by_role("link", name="Mandeville").click()
    page.get_by_text("It is another place").click()
    page.locator("#elsewhere").get_by_label("Place").fill("Negril")
    button(page, "Use this place").click()
    assert ("Mandeville", "Westmoreland") in places(archive)
    page.get_by_text("No incident was found").click()
    page.get_by_label("Type").select_option("robbery")
    page.locator("[name=scene]").select_option(label="Negril, Westmoreland")
    button(page, "Add the incident").click()
    assert [(it.type, it.place.name) for it in shown(archive)] == [("robbery", "Negril")]
    button(page, "All correct").click()
    assert is_reviewed(archive)


def test_a_lost_correction_is_shown_with_its_words(archive, serve, visit):
    publish(archive, MURDER).reject(MURDER.index("Mandeville"))
    publish(archive, MURDER.rpartition("\n")[0])
    page = visit(serve(archive), "/review", editor=True, phone=True)
    page.get_by_role("link", name="See it").click()
    expect(page.locator(".lost")).to_contain_text("Relatives from Mandeville")
    assert_accessible(page)
    page.get_by_role("link", name="Farmer killed").click()
    expect(page.get_by_text("A change has lost its words")).to_be_visible()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("javascript", [True, False])
def test_anyone_can_browse_and_search_the_gazetteer(archive, serve, visit, javascript):
    publish(archive, UNLISTED)
    page = visit(serve(archive), "/gazetteer", javascript=javascript, phone=javascript)
    page.get_by_label("Parish").select_option("st-james")
    button(page, "Search").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator("h2")).to_contain_text("places in St James")
    page.get_by_label("Name").fill("mobay")
    button(page, "Search").click()
    expect(page.locator("tbody th a").first).to_have_text("Montego Bay")
    for tab in ("Unlisted", "Proposals", "Additions"):
        if javascript:
            assert_accessible(page)
            assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator("main form")).to_have_count(0)


def test_an_editor_drops_a_pin_and_removes_it_again(archive, serve, visit):
    publish(archive, UNLISTED)
    page = visit(serve(archive), "/gazetteer/unlisted", editor=True)
    expect(page.locator(".names")).to_contain_text("Likely in St James")
    assert_accessible(page)
    page.get_by_role("link", name="Drop a pin").click()
    page.locator("#map[data-ready]").click()
    lat = float(page.locator("#point").input_value().split(",")[0])
    assert_accessible(page)
    button(page, "Add the place").click()
    told(page, "Added Zorbel Heights, St James. Read 1 article again.")
    assert shown(archive)[0].lat == lat

    page.goto("/gazetteer?q=zorbel")
    page.get_by_role("link", name="Edit Zorbel Heights").click()
    page.locator("#map[data-ready]").click(position={"x": 300, "y": 250})
    assert_accessible(page)
    button(page, "Save the pin").click()
    told(page, "Pinned Zorbel Heights")
    assert shown(archive)[0].lat > lat

    page.goto("/gazetteer/additions")
    assert_accessible(page)
    for summary in ("Pinned", "Added"):
        page.locator("summary").first.click()
        button(page, "Yes, remove it").click()
        told(page, f"Removed: {summary}")
    assert shown(archive)[0].lat is None


def test_unlisted_names_are_settled_without_javascript(archive, serve, visit):
    for number, name in enumerate(["Zorbel Heights", "Quexby Pen", "Yarnoth Gardens"], 1):
        publish(archive, UNLISTED.replace("Zorbel Heights", name), number, published=f"2026-0{number}-04")
    found = proposals.Proposal(
        "Quexby", "Quexby Pen", "St James", 18.4123, -77.8567, False, (), "New", "A village.", ()
    )
    with archive.write() as connection:
        proposals.store(connection, [found])
    page = visit(serve(archive), "/gazetteer/proposals", editor=True, javascript=False)
    button(page, "Dismiss").click()
    page.get_by_role("link", name="See the dismissed").click()
    button(page, "Restore").click()
    page.get_by_role("link", name="Unlisted").click()
    expect(page.locator(".proposal")).to_contain_text("CC BY-SA")
    button(page, "Accept the proposal").click()
    button(page, "Zorbel Heights").click()
    page.get_by_role("link", name="Alias").click()
    page.locator("#alias [name=other]").fill("Flanker, St James")
    button(page, "Make it an alias").click()
    expect(page.get_by_text("No unlisted names")).to_be_visible()
    ids = [incident.place.id for incident in shown(archive)]
    assert ids == ["zorbel-heights-st-james", "quexby-pen-st-james", "flanker-st-james"]
