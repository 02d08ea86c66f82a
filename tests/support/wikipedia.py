"""An imitation of Wikipedia on loopback. Its articles are model-written imitations, to the published formats,
about invented places; none is Wikipedia's text."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

PLACES = "Populated places in Jamaica"
IN_TRELAWNY = "Populated places in Trelawny Parish"
TRELAWNY = "{{coord|18|23|41|N|77|36|12|W|region:JM_type:city|display=inline,title}}"


def imitation(lead, coord=TRELAWNY, categories=(IN_TRELAWNY,), infobox=""):
    filed = "\n".join(f"[[Category:{name}]]" for name in categories)
    return "\n".join(
        ["{{Use Jamaican English}}", infobox, lead, "==References==", "{{Reflist}}", coord, filed]
    )


COMMUNITIES = {
    "Quashie Ridge, Jamaica": imitation(
        "[[File:Ridge.jpg|thumb|The '''square''' at dawn.]]\n'''Quashie Ridge''' (also '''Quashie's Rest'''; "
        "{{IPA|kwashi}}) is a farming [[village]] in [[Trelawny Parish|Trelawny]], [[Jamaica]]."
        "<ref>{{cite web|title=A. B.}}</ref> It has a post office.",
        coord="",
        infobox="{{Infobox settlement\n| name = Quashie Ridge\n| nickname = Yam Capital\n"
        f"| coordinates = {TRELAWNY}\n}}}}",
    ),
    "Tamarind Reach": imitation(
        "'''Tamarind Reach''' is a settlement in Jamaica. It had 412 people in 2009.",
        coord="",
        categories=["Populated places in Saint Elizabeth Parish"],
        infobox="{{Infobox settlement\n|latd=18 |latm=05 |lats= |latNS=N\n"
        "|longd=77 |longm=43 |longs= |longEW=W\n}}",
    ),
    "Cudjoe River, Saint Mary": imitation(
        "'''Cudjoe River''' is a rural district in the parish of St. Mary, Jamaica, beside '''Fig Walk'''.",
        coord="{{Coord|18.2712|-76.9034|display=title}}",
        categories=["Populated places in Saint Mary Parish, Jamaica"],
    ),
}
OTHERS = {
    "Quashie River": imitation("The '''Quashie River''' is a river in Trelawny, Jamaica."),
    "Quashie Ridge Primary School": imitation(
        "'''Quashie Ridge Primary School''' is a primary school in the village of Quashie Ridge, Jamaica.",
        infobox="{{Infobox school|name=Quashie Ridge Primary}}",
    ),
    "Alric Quashie": imitation(
        "'''Alric Quashie''' (born 2 May 1950) is a Jamaican community leader from a village in Trelawny.",
        categories=["1950 births", "Living people", IN_TRELAWNY],
    ),
    "Quashie Great House": imitation(
        "'''Quashie Great House''' is a plantation house near a village in Trelawny, Jamaica.",
        categories=["Houses in Jamaica"],
    ),
    "Tamarind Reach, Queens": imitation(
        "'''Tamarind Reach''' is a neighborhood of Jamaica, Queens, in New York City.",
        coord="{{coord|40.7021|N|73.7889|W|display=title}}",
    ),
    "Tamarind Reach, Maharashtra": imitation(
        "'''Tamarind Reach''' is a village in India, twinned with a village in Jamaica.",
        coord="{{coord|18.3947|N|77.6033|E|display=title}}",
    ),
    "Old Quashie": imitation(
        "'''Old Quashie''' was a village in Trelawny, Jamaica, until the flood of 1837."
    ),
    "Pointless Pen": imitation("'''Pointless Pen''' is a village in Jamaica.", "{{coord missing|Jamaica}}"),
    "Vague Vale": imitation("'''Vague Vale''' is a village in Jamaica.", "{{coord|18|N|77|W|display=title}}"),
    "Astray": imitation("'''Astray''' is a village in Portland, Jamaica.", categories=[PLACES]),
    "List of villages in Trelawny": imitation("This is a list of villages in Trelawny, Jamaica."),
    "Quashie": imitation("'''Quashie''' is a village in Jamaica. It may also mean:\n{{disambiguation}}"),
}
ARTICLES = COMMUNITIES | OTHERS


def page_xml(title, *revisions, ns=0, redirect=""):
    texts = "".join(
        f'<revision><text xml:space="preserve">{escape(it)}</text></revision>' for it in revisions
    )
    return f"<page><title>{escape(title)}</title><ns>{ns}</ns>{redirect}{texts}</page>\n"


def dump_xml(articles=ARTICLES, more=""):
    pages = "".join(page_xml(*article) for article in articles.items())
    root = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">'
    return f"{root}<siteinfo><sitename>Imitation</sitename></siteinfo>\n{pages}{more}</mediawiki>\n".encode()


class ImitationWikipedia:
    """`script` holds replies, as (status, headers, body), to give before any of its own."""

    BATCH = 4

    def __init__(self):
        self.articles = dict(ARTICLES)
        self.redirects = {}
        self.points = {"Tamarind Reach, Queens": (40.7021, -73.7889)}
        self.categories = {
            f"Category:{PLACES}": [f"Category:{IN_TRELAWNY}", "Category:Tamarind Reach", "Template:Towns"],
            f"Category:{IN_TRELAWNY}": [
                f"Category:{PLACES}",
                *(it for it in ARTICLES if it != "Tamarind Reach"),
            ],
            "Category:Tamarind Reach": ["Songs about tamarinds"],
        }
        self.script, self.requests, self.headers = [], [], []
        wikipedia = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
                wikipedia.requests.append(asked)
                wikipedia.headers.append(self.headers)
                status, headers, body = wikipedia.script.pop(0) if wikipedia.script else (200, {}, None)
                body = wikipedia.answer(asked) if body is None else body
                content = gzip.compress(body if isinstance(body, bytes) else json.dumps(body).encode())
                self.send_response(status)
                for header in (
                    headers | {"Content-Encoding": "gzip", "Content-Length": len(content)}
                ).items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, asked):
        if asked.get("list") == "categorymembers":
            members, start = self.categories.get(asked["cmtitle"], []), int(asked.get("cmcontinue", 0))
            spaces = {"Category": 14, "Template": 10}
            batch = [
                {"ns": spaces.get(it.split(":")[0], 0), "title": it} for it in members[start:][: self.BATCH]
            ]
            return self._continued({"categorymembers": batch}, "cmcontinue", start, len(members))
        titles = asked["titles"].split("|")
        if len(titles) > 50:
            return {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        followed = {it: self.redirects[it] for it in titles if it in self.redirects and "redirects" in asked}
        key = "cocontinue" if asked["prop"] == "coordinates" else "rvcontinue"
        start, pages, present = int(asked.get(key, 0)), {}, 0
        for number, title in enumerate(dict.fromkeys(followed.get(it, it) for it in titles), 1):
            if title not in self.articles:
                pages[-number] = {"ns": 0, "title": title, "missing": ""}
                continue
            pages[number] = {"pageid": number, "ns": 0, "title": title}
            if start <= present < start + self.BATCH:
                pages[number] |= self._property(asked["prop"], title)
            present += 1
        redirects = [{"from": source, "to": target} for source, target in followed.items()]
        return self._continued({"pages": pages, "redirects": redirects}, key, start, present)

    def _property(self, name, title):
        if name == "revisions":
            return {
                "revisions": [{"slots": {"main": {"contentmodel": "wikitext", "*": self.articles[title]}}}]
            }
        if title not in self.points:
            return {}
        lat, lon = self.points[title]
        return {"coordinates": [{"lat": lat, "lon": lon, "primary": "", "globe": "earth"}]}

    def _continued(self, query, key, start, total):
        more = {"continue": {key: str(start + self.BATCH), "continue": "||"}}
        return {"batchcomplete": "", "query": query} | (more if start + self.BATCH < total else {})
