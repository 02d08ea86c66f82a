import pytest

from geoparser import parse
from tests.support.incidents import WEDNESDAY, incidents, summary, the_incident

HEADLINE = "Senior dies"
STORY = "A man died in a house fire in Port Maria, St Mary."


def facts(text):
    return [(it.type, it.place, it.date, it.hour, it.killed, it.confidence) for it in incidents(text)]


@pytest.mark.parametrize(
    "line",
    [
        "Published: Wednesday | March 6, 2024 | 12:09 AM",
        "March 6, 2024 08:14 AM ET",
        "Paul Clarke/Gleaner Writer",
        "BY TAMARA LINTON Observer staff reporter lintont@example.com",
        "Superintendent Carl Reid speaking in Mandeville last Friday. - File photo",
        "READ: Two shot dead in May Pen",
        "Related Articles\nMan shot dead in Spanish Town\nTwo killed in Trelawny crash",
    ],
)
@pytest.mark.parametrize("layout", ["{0}\n{1}\n{2}", "{0}\n{2}\n{1}", "\n{0}\r\n\r\n{1}\r\n\r\n{2}\r\n"])
def test_stamps_by_lines_old_photos_and_links_change_no_incident(line, layout):
    (bare,) = facts(f"{HEADLINE}\n{STORY}")
    assert facts(layout.format(HEADLINE, line, STORY)) == [bare]


def test_a_stamp_before_the_story_on_one_line_gives_no_hour():
    text = "Published: March 6, 2024 | 12:09 AM A man was shot dead in Linstead about 3 p.m. on Monday."
    assert the_incident(text).hour == 15


def test_a_place_in_a_link_is_still_a_mention_but_no_scene():
    result = parse("Flights resume.\nTrending\nMan shot dead in Spanish Town", published=WEDNESDAY)
    assert [(it.text, it.role) for it in result.places] == [("Spanish Town", "other")]
    assert "link" in result.places[0].role_heuristics[0].reason
    assert result.incidents == ()


def test_a_headline_about_a_reporter_is_no_by_line():
    assert summary("\nGunmen in Linstead rob reporter\nShe lost a phone.") == [("robbery", "Linstead")]


def test_a_page_with_no_story_yields_nothing():
    assert incidents("READ: Two shot dead in May Pen") == ()


def test_a_bureau_line_and_an_address_for_mail_change_nothing():
    headline, story = "Man slain\n", "A man was shot dead in Lucea on Monday. He lived in Negril."
    plain = parse(headline + story, published="2024-03-06").incidents[0]
    (dressed,) = parse(
        f"{headline}WESTERN BUREAU:\n{story}\nnews@example.com", published="2024-03-06"
    ).incidents
    assert dressed._replace(key=plain.key, evidence=plain.evidence, scene=plain.scene) == plain
