"""Usage: python scrapy_peer.py sites.json <requests in flight to a host>. Writes records.jsonl, and prints its length.

Scrapy at its best: no delay, no logging, and no verification, gate or history.
"""
import json
import sys

import scrapy
from parsel_rules import read_records
from scrapy.crawler import CrawlerProcess

with open(sys.argv[1]) as sites_file:
    sites = json.load(sites_file)


class Shops(scrapy.Spider):
    name = "shops"

    async def start(self):
        # In turns, so that every host is kept busy. All are on one address, and would otherwise share one slot.
        for urls in zip(*(site["urls"] for site in sites)):
            for site, url in zip(sites, urls):
                yield scrapy.Request(url, meta={"download_slot": site["name"]}, cb_kwargs={"rules": site["rules"]})

    def parse(self, response, rules):
        yield from read_records(response.selector, response.body, [rules])[0]


process = CrawlerProcess(
    {
        # On its own, the limit for a domain lets more through.
        "CONCURRENT_REQUESTS": int(sys.argv[2]) * len(sites),
        "CONCURRENT_REQUESTS_PER_DOMAIN": int(sys.argv[2]),
        "DOWNLOAD_DELAY": 0,
        "FEEDS": {"records.jsonl": {"format": "jsonlines", "overwrite": True}},
        "LOG_ENABLED": False,
        "ROBOTSTXT_OBEY": True,
        "TELNETCONSOLE_ENABLED": False,
    }
)
process.crawl(Shops)
process.start()
with open("records.jsonl") as records:
    print(sum(1 for _ in records))
