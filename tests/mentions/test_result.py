from geoparser import parse

TEXT = "A <b>bus</b> from May Pen overturned in Zorbel district, Trelawny."


def test_the_geodataframe_gives_points_only_where_they_are_known():
    frame = parse(TEXT).to_geodataframe()
    assert list(frame["name"]) == ["May Pen", "Zorbel", "Trelawny"]
    assert list(frame.geometry.isna()) == [False, True, True]
    assert frame.crs.to_epsg() == 4326
    assert -77.3 < frame.geometry[0].x < -77.2


def test_a_text_without_places_gives_an_empty_frame():
    assert parse("Nothing happened.").to_geodataframe().empty


def test_the_map_holds_the_places():
    assert "May Pen" in parse(TEXT).to_map().get_root().render()


def test_a_notebook_shows_highlights_and_keeps_text_as_text():
    html = parse(TEXT)._repr_html_()
    assert ">May Pen</mark>" in html
    assert "&lt;b&gt;bus&lt;/b&gt;" in html
