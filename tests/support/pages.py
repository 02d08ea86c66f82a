"""A small archive of invented news, and ways to read the pages made from it."""

import datetime as dt

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from webapp.app import create_app
from webapp.article import Article
from webapp.settings import Settings

expect.set_options(timeout=20_000)

HOSTILE = "St Ann's Bay `don` held with J${5}m <b>cash</b> {{ 7*7 }} </script><img src=x>"


def report(published, headline, body, source="gleaner"):
    day = published and dt.date.fromisoformat(published)
    url = f"https://news.example/{published}/{len(body)}"
    return Article(f"{headline}\n{body}", published=day, url=url, source=source)


# Ten incidents: seven with a pin, two known to visitors only by parish, and one with no place.
NEWS = [
    report("2026-01-06", "Man shot dead in Anchovy",
           "A man was shot and killed by gunmen in Anchovy, St James, yesterday at 9 p.m."),
    report("2026-02-10", "Two men killed in Granville",
           "Two men were shot and killed by gunmen in Granville, St James, yesterday.", "observer"),
    report("2026-03-15", "Motorcyclist dies in crash",
           "A motorcyclist was killed in a crash on Barnett Street in Montego Bay, St James, "
           "yesterday morning."),
    report("2026-04-14", "Shop robbed in Gregory Park",
           "Gunmen robbed a shop in Gregory Park, St Catherine, yesterday. Nobody was hurt."),
    report("2026-05-12", "Farmer murdered",
           "A farmer was shot and killed by gunmen in Manchester yesterday."),
    report("2026-06-09", HOSTILE, "Gunmen robbed a pharmacy in St Ann's Bay, St Ann, yesterday."),
    report("2026-07-14", "Man charged with rape in Yallahs",
           "A man has been charged with raping a woman in Yallahs, St Thomas, yesterday."),
    report("2026-08-11", "Three hurt in Highgate crash",
           "Three people were injured when two cars collided in Highgate, Saint Mary, yesterday."),
    report("2026-09-08", "Taxi driver robbed",
           "The police are searching for two gunmen who robbed a taxi driver of his car yesterday."),
    report(None, "Fisherman drowns at Alligator Pond",
           "A fisherman drowned in Alligator Pond, Manchester, the police said.", "import"),
    report("2026-10-13", "Flood closes road",
           "A flood closed the main road in Bog Walk, St Catherine, after heavy rain."),
]  # fmt: skip


class Reader:
    """Reads pages as a browser without JavaScript would."""

    def __init__(self, archive=None, **settings):
        self.settings = Settings(**settings)
        self.app = create_app(archive, self.settings)
        self.client = self.app.test_client()
        self.get, self.post = self.client.get, self.client.post

    def sign_in(self):
        assert self.get(f"/?token={self.settings.token}").status_code == 302
        return self

    def page(self, address, status=200):
        response = self.get(address, follow_redirects=True)
        assert response.status_code == status, response.text[:2000]
        return BeautifulSoup(response.text, "lxml")

    def link(self, address, words):
        return next(a["href"] for a in self.page(address).select("main a") if words in a.text)

    def submit(self, address, **fields):
        token = self.page("/about").select_one('meta[name="csrf-token"]')["content"]
        return self.post(address, data={"csrf_token": token, **fields})


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def settled(page, address=None):
    """Waits until the map page in a browser has drawn an address: this one, or any."""
    if address is None:
        page.wait_for_selector("main[data-shown]:not(:has([aria-busy]))")
    else:
        expect(page.locator("main")).to_have_attribute("data-shown", address)
    return page
