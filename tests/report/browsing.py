"""Opens a written page in real Chromium, and notes what it asked for and complained of."""

import base64
import io
import json
import os
import shutil
from contextlib import contextmanager

import pdfplumber
import pytest
from selenium import webdriver
from selenium.webdriver.support.select import Select

QUIET = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    driver = shutil.which("chromedriver")
    if not program or not driver:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Needs chromium and chromedriver on PATH."
        )
    options = webdriver.ChromeOptions()
    options.binary_location = program
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for argument in QUIET + (["--no-sandbox"] if is_root else []):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # Chromium has an allocator of its own, and must not get the one that `make test` preloads.
    service = webdriver.ChromeService(driver, env=os.environ | {"LD_PRELOAD": ""})
    with webdriver.Chrome(options, service) as session:
        yield Browser(session)


class Browser:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def open(self, path, width=1280, scheme="light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.driver.get("about:blank")
        self.errors(), self.requests()  # Reading a log empties it.
        self.driver.get(path.as_uri())
        return self

    def errors(self):
        return [e["message"] for e in self.driver.get_log("browser") if e["level"] == "SEVERE"]

    def requests(self):
        """Every address asked for, but for what the page itself holds."""
        events = [json.loads(e["message"])["message"] for e in self.driver.get_log("performance")]
        sent = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
        return [url for e in sent if not (url := e["request"]["url"]).startswith("data:")]

    def text(self):
        return self.run("return document.body.innerText")

    def choose(self, **choices):
        for name, text in choices.items():
            menu = Select(self.driver.find_element("id", name))
            menu.select_by_index(self.options(name).index(text))

    def options(self, name):
        return self.run(f"return [...document.getElementById('{name}').options].map(o => o.text)")

    def banner(self):
        """Its tone, and its lines."""
        return self.run("""
            const banner = document.querySelector('.organization:not([hidden]) .banner');
            return [banner.classList[1], ...[...banner.children].map(line => line.textContent)];
        """)

    def printed(self):
        """The text of the page on A4 paper."""
        paper = self.driver.execute_cdp_cmd("Page.printToPDF", {"paperWidth": 8.27})
        with pdfplumber.open(io.BytesIO(base64.b64decode(paper["data"]))) as document:
            return "\n".join(page.extract_text() for page in document.pages)

    def tiles(self):
        """Each shown tile's value and the line under it, by its label."""
        return self.run("""
            const tiles = [...document.querySelectorAll('.tiles > div')].filter(x => x.offsetWidth);
            const lines = tiles.map(tile => [...tile.children].map(line => line.innerText));
            return Object.fromEntries(lines.map(([label, ...rest]) => [label, rest]));
        """)

    def table(self, title):
        script = """
            const titles = [...document.querySelectorAll('h3')].filter(x => x.offsetWidth);
            const card = titles.find(title => title.textContent === arguments[0]).parentElement;
            const rows = [...card.querySelectorAll('tbody tr')];
            return rows.map(row => [...row.cells].map(cell => cell.textContent));
        """
        return self.run(script, title)

    def charts(self):
        """The series of each chart that has ink in its plot, by title and then by legend."""
        return self.run("""
            const isDrawn = ({ctx, chartArea: a}) =>
                ctx.getImageData(a.left, a.top, a.width, a.height).data.some(Boolean);
            return Object.fromEntries(Object.values(Chart.instances).filter(isDrawn).map(chart => [
                chart.canvas.ariaLabel,
                Object.fromEntries(chart.data.datasets.map(series => [series.label, series.data])),
            ]));
        """)
