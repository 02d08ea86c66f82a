"""The description is valid and complete, and no request drawn from it, however odd, gives a 500."""

import json
import os
import random
import re
from urllib.parse import quote_from_bytes

from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from tests.support.reports import killings
from webapp.archive.ingest import store

ROUNDS = int(os.environ.get("YAADMAP_FUZZ_ROUNDS", "60"))
ODD_TEXT = [
    *("", " ", "\0", "a\0b", "\ud800", "\udcff", "\uffff", "\r\nX: y", "🚨", "İ", "²", "٣", "x" * 5_000),
    *(
        "-1",
        "0",
        "2147483648",
        "9" * 18,
        "9" * 30,
        "9" * 5_000,
        "1e999",
        "nan",
        "null",
        ",,,",
        "1e308,1e308,1e308,1e308",
    ),
    *("0000", "0001-01-01", "9999-12-31", "2026-02-30", "2026-W10", "0001-01-01T00:00+23:59"),
    *(
        '"',
        "'",
        "\\",
        "%",
        "*",
        "St. Ann",
        "Half-Way Tree",
        "a AND",
        "NEAR(",
        "a:* | !b",
        "{{ 7*7 }}",
        "../..",
    ),
]
ODD_JSON = [None, True, -1, 10**400, 1e308, float("nan"), [], {}, ["\ud800"], {"\0": 1}]


def resolved(node, api):
    return (
        api["components"][node["$ref"].split("/")[2]][node["$ref"].split("/")[3]] if "$ref" in node else node
    )


def draw(chance, schema):
    schema = schema.get("items", schema)
    fitting = (
        schema.get("enum")
        or schema.get("examples")
        or {"integer": [1, 2, 5], "boolean": ["true", "false"]}.get(str(schema.get("type")))
    )
    if fitting and chance.random() < 0.7:
        return chance.choice(fitting)
    return "".join(chance.choices(ODD_TEXT, k=chance.choice([1, 1, 1, 3])))


def escaped(value):
    return quote_from_bytes(str(value).encode(errors="surrogatepass"), safe="")


def request_for(chance, path, operation, api):
    parameters = [resolved(parameter, api) for parameter in operation["parameters"]]
    for parameter in parameters:
        path = path.replace(f"{{{parameter['name']}}}", escaped(draw(chance, parameter["schema"])) or "0")
    optional = [parameter for parameter in parameters if parameter["in"] == "query"]
    query = [
        f"{parameter['name']}={escaped(draw(chance, parameter['schema']))}"
        for parameter in (chance.choices(optional, k=chance.randrange(4)) if optional else [])
    ]
    if chance.random() < 0.03:
        query.append(f"{escaped(draw(chance, {}))}=1")
    request = {"path": path, "query_string": "&".join(query)}
    if "requestBody" in operation:
        fields = resolved(operation["requestBody"]["content"]["application/json"]["schema"], api)
        body = {
            name: chance.choice(ODD_JSON) if chance.random() < 0.15 else draw(chance, schema)
            for name, schema in fields["properties"].items()
            if name in fields["required"] or chance.random() < 0.3
        }
        request["data"] = json.dumps(body)
    return request


def test_the_description_is_valid_and_covers_every_route(client):
    api = client.get("/api/openapi.json").json
    validate(api)
    rules = [
        rule
        for rule in client.application.url_map.iter_rules()
        if rule.endpoint.startswith(("api.", "exports."))
    ]
    described = {re.sub(r"\{.*\}", "*", path) for path in (*api["paths"], "/api/openapi.json")}
    assert {re.sub("<.*>", "*", rule.rule) for rule in rules} == described


def test_every_reply_is_one_that_is_described(client, stocked):
    store(stocked, killings("Grange Hill, Westmoreland", 8, every=30))
    api, chance = client.get("/api/openapi.json").json, random.Random(7)
    for path, methods in api["paths"].items():
        ((method, operation),) = methods.items()
        statuses = set()
        for _ in range(ROUNDS):
            request = request_for(chance, path, operation, api)
            reply = client.open(
                method=method.upper(), headers={"Accept": "application/json"}, buffered=True, **request
            )
            assert str(reply.status_code) in operation["responses"], ascii(request)[:500]
            statuses.add(reply.status_code)
            if schema := operation["responses"][str(reply.status_code)]["content"][reply.mimetype].get(
                "schema"
            ):
                Draft202012Validator({**schema, "components": api["components"]}).validate(reply.json)
        assert 200 in statuses and len(statuses) > 1, path
