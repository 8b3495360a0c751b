"""Usage: python parsel_peer.py jobs.json. Prints each page's records under each set of rules.

parsel at its best: two processes, one parse a page, bytes never decoded, and a strategy that two sets share runs once.
"""
import json
import multiprocessing
import re
import sys
from functools import cache

from parsel import Selector, css2xpath

to_xpath = cache(css2xpath)


def listed(value):
    return value if isinstance(value, list) else [value]


def json_ld(page, path):
    for text in page.xpath('//script[@type="application/ld+json"]/text()').getall():
        try:
            nodes = [node for top in listed(json.loads(text)) for node in listed(top.get("@graph", top))]
        except (ValueError, AttributeError):
            continue
        for node in nodes:
            if isinstance(node, dict) and node.get("@type") == "Product":
                for key in path.split("."):
                    node = next(iter(listed(node.get(key))), None) if isinstance(node, dict) else None
                return None if node is None else str(node)


def run(strategy, scope, body):
    if strategy["type"] == "ld+json":
        return json_ld(scope, strategy["path"])
    if strategy["type"] == "regex-json":
        match = re.search(strategy["pattern"].encode(), body)
        return match and match[1].decode()
    query = to_xpath(strategy["selector"]) if strategy["type"] == "css" else strategy["selector"]
    attribute = f"/@{strategy['attribute']}" if "attribute" in strategy else ""
    return scope.xpath(f"string(({query})[1]{attribute})").get()


def read_page(job):
    path, rule_sets = job
    with open(path, "rb") as file:
        body = file.read()
    page = Selector(body=body, encoding="utf-8", type="html")
    matches = cache(page.css)
    answers = {}

    def read(index, scope, field):
        for strategy in field["strategies"]:
            key = (index, *strategy.values())
            if key not in answers:
                answers[key] = (run(strategy, scope, body) or "").strip()
            if answers[key]:
                return answers[key]

    return [
        [
            {name: read(index, scope, field) for name, field in rules["fields"].items()}
            for index, scope in enumerate(matches(rules["records"]["each"]) if "records" in rules else [page])
        ]
        for rules in rule_sets
    ]


with open(sys.argv[1]) as jobs_file:
    jobs = [(path, shop["rules"]) for shop in json.load(jobs_file) for path in shop["pages"]]
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(json.dumps(pool.map(read_page, jobs, chunksize=max(1, len(jobs) // 100))))
