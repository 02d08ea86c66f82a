"""Articles to correct, and ways to see what the archive makes of them."""

import re

from geoparser import load_profile
from tests.support.archives import article
from webapp.archive import incidents, ingest, reading
from webapp.archive.corrections import log
from webapp.archive.corrections.article_edits import ArticleEdits
from webapp.archive.corrections.desk import open_desk
from webapp.archive.selection import select
from webapp.archive.tables.core import texts

MURDER = (
    "Farmer killed at roadside shop\n"
    "A farmer was shot dead at a roadside shop in Hopewell, Hanover, on Monday night.\n"
    "He lived in Sandy Bay with his elderly mother and kept goats behind the house.\n"
    "Relatives from Mandeville gathered at the family home yesterday to plan the funeral."
)
CRASH = (
    "Bus overturns in May Pen\n"
    "Two people were killed when a bus overturned in May Pen, Clarendon, on Sunday morning."
)
FIRE = "Fire guts house\nA fire destroyed a house in Linstead, St Catherine, on Monday night."
RAPE = (
    "Man charged with rape\nA man has been charged with raping a woman in Bog Walk, St Catherine, on Monday."
)
UNLISTED = "Shop robbed\nGunmen robbed a shop in the community of Zorbel Heights, St James, on Monday night."


def publish(archive, text, number=1, **fields):
    """Store an article or, under the same number, a new version of it. Publish them in order."""
    counts = ingest.store(archive, [article(text, url=f"https://news.test/{number}", **fields)])
    assert not counts.refused
    return ArticleEdits(archive, "Ann", number)


def stored(archive, article_id=1):
    with archive.read() as connection:
        row = connection.execute(texts.select().where(texts.c.article_id == article_id)).one()
    return reading.unpack(row.findings)


def places(archive, article_id=1):
    return [(it.text, it.place.parish) for it in stored(archive, article_id).mentions if it.accepted]


def shown(archive, audience="visitor"):
    return sorted(incidents.stream(select(archive, audience=audience)), key=lambda it: it.id)


def lost(archive):
    return [why for change in log.history(archive, lost=True).items for why in change.lost]


def is_reviewed(archive, article_id=1):
    return open_desk(archive, article_id).reviewed


def change_profile(monkeypatch, pass_mark):
    """Every later reading of an article is by a profile with this pass mark."""
    profile = load_profile("news").adjusted(pass_mark=pass_mark)
    monkeypatch.setattr(reading, "chosen_profile", lambda: profile)


def submit(client, page, action=None, **fields):
    """Send a form as a browser would, with the token and revision that the page carries."""
    html = client.get(page).text
    hidden = dict(re.findall(r'name="(csrf_token|revision)" value="([^"]+)"', html))
    return client.post(action or page, data=hidden | fields, follow_redirects=True)
