import re

from tests.support.editing import MURDER, RAPE, UNLISTED, publish, shown, submit
from webapp.archive import additions
from webapp.archive.corrections import log


def test_bad_forms_are_explained_and_change_nothing(archive, editor):
    publish(archive, MURDER)
    start = MURDER.index("Hopewell")
    for page, fields, message in [
        ("/review/1", {"do": "reject", "start": "9" * 30}, "start: Give a whole number"),
        ("/review/1", {"do": "reject", "start": 1}, "no name at that place"),
        ("/review/1", {"place": "[1]", "start": start}, "not one of the places offered"),
        ("/review/1", {"do": "elsewhere", "start": start, "name": "Bay", "parish": "Hannover"}, "Hanover?"),
        ("/review/1", {"do": "role", "start": start, "role": "king"}, "incomplete"),
        ("/review/1", {"do": "mark", "words": "\0 "}, "at least two letters"),
        ("/review/1", {"do": "mark", "words": "x" * 9000}, "at most 80"),
        ("/review/1", {"do": "amend", "report": 1, "date": "soon"}, "date"),
        ("/review/1", {"do": "amend", "report": 1, "killed": "-1"}, "killed: Give a whole number"),
        (
            "/review/1",
            {"do": "amend", "report": 1, "type": "murder", "was_type": "murder"},
            "nothing to save",
        ),
        ("/review/1", {"do": "add", "sentence": 0}, "incomplete"),
        ("/review/incident/1", {"do": "merge", "other": "that one"}, "number, or the address"),
        ("/review/incident/1", {"do": "split", "report": 7}, "Look again"),
        ("/gazetteer/add", {"do": "add", "name": "Zorbel"}, "needs a point or a parish"),
        ("/gazetteer/add", {"do": "add", "name": "Zorbel", "point": "17.5, -77.5"}, "at sea"),
        ("/gazetteer/add", {"do": "add", "name": "Zorbel", "point": "nan, 1"}, "latitude and a longitude"),
        (
            "/gazetteer/add",
            {"do": "alias", "name": "Zorbel", "other": "Mandevile"},
            "Did you mean Mandeville",
        ),
        ("/gazetteer/place/may-pen-clarendon", {"do": "pin", "point": "18.27, -78.3"}, "is in Westmoreland"),
    ]:
        notice = re.search(r'class="notice error"[^>]*>([^<]*)', submit(editor, page, **fields).text)
        assert message in notice[1]
    assert log.history(archive).total == 0
    with archive.read() as connection:
        assert not additions.listed(connection)
    assert {editor.get(path).status_code for path in ("/review/9", "/review/incident/9")} == {404}


def test_the_scene_list_starts_at_the_present_scene(archive, editor):
    publish(archive, f"{MURDER}\nHanover has been quiet, and so has Hopewell.")
    for page in ("/review/1", "/review/incident/1"):
        assert (
            re.search(r'<select name="scene"><option[^>]*>([^<]*)', editor.get(page).text)[1]
            == "Hopewell, Hanover"
        )


def test_a_publishers_markup_stays_text(archive, editor):
    publish(archive, UNLISTED.replace("Shop robbed", "<b>Shop</b> {{ 7*7 }}").replace("a shop", "a <b>shop"))
    submit(editor, "/review/1", do="mark", words="Shop", name="<b>Bold")
    for page in ("/review", "/review/1", "/review/incident/1", "/changes", "/gazetteer/unlisted"):
        html = editor.get(page).text.lower()
        assert "&lt;b&gt;shop&lt;/b&gt; {{ 7*7 }}" in html
        assert not re.search("<b>(shop|bold)", html)


def test_visitors_get_no_name_or_sentence_from_a_sensitive_article(archive, app, editor):
    publish(archive, UNLISTED, 1)
    publish(archive, RAPE.replace("Bog Walk", "the community of Zorbel Heights"), 2)
    publish(archive, RAPE.replace("Bog Walk", "the community of Quexby Pen"), 3)
    public, private = (
        app.test_client().get("/gazetteer/unlisted").text,
        editor.get("/gazetteer/unlisted").text,
    )
    assert "1 article" in public
    assert not re.search("Quexby|rape|raping|Accept", public)
    assert private.index("2 articles") < private.index("Quexby Pen")


def test_a_point_may_be_typed_as_people_copy_it(archive, editor):
    publish(archive, UNLISTED)
    submit(editor, "/gazetteer/add", do="add", name="Zorbel Heights", point="(18.4123° N, 77.8567° W)")
    assert (shown(archive)[0].lat, shown(archive)[0].lon) == (18.4123, -77.8567)


def test_practice_on_the_sample_leaves_the_real_archive_alone(archive, editor):
    assert "Flagged the article" in submit(editor, "/review/1", do="flag").text
    assert log.history(archive).total == 0
