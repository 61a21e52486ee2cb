"""Drives the workbench in Chromium as a person does: by the words on the page."""

import os
import re
from contextlib import contextmanager
from importlib import resources
from pathlib import Path

from selenium.common import JavascriptException, StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

# Set this to a folder to keep a picture of each screen that the tests look at.
PICTURES = os.environ.get("WORKBENCH_PICTURES")
_AXE = resources.files("axe_core_python").joinpath("axe.min.js").read_text("utf-8")
# Sets whether the page replaces itself, and returns what that was.
_FOLLOW = """
    const own = document.querySelector('main').dataset, was = own.follows;
    own.follows = arguments[0];
    return was;
"""
_WIDEST = """
    const all = [...document.querySelectorAll('body *:not(.scroll *, nav *)')];
    return all.findLast((e) => e.getBoundingClientRect().right > innerWidth - 16)?.outerHTML;
"""
_FIND = """
    const [selector, words, near] = arguments;
    const own = (e) => (e.getAttribute('aria-label') || e.innerText || '').trim();
    const around = (e) => e.closest('.candidate, .line, tr, li, form, section')?.innerText ?? '';
    const found = [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
    const fits = (e) => around(e).includes(near) || e.closest('.line, section')?.innerText.includes(near) && !e.closest('tr, .tasks li');
    return found.find((e) => own(e).startsWith(words) && (!near || fits(e)));
"""  # noqa: E501


@contextmanager
def workbench(project, *options, env=None):
    """Runs `loader ui`, and gives the link that it prints."""
    options = options or ("--port", 0)
    server = project.start("loader", "ui", "--no-browser", *options, env=env)
    try:
        line = server.stdout.readline()
        assert line, server.stderr.read()
        yield line.split()[-1]
    finally:
        server.terminate()
        assert "Traceback" not in server.communicate(timeout=30)[1]


class Person:
    def __init__(self, browser, downloads):
        self.browser, self.driver, self.downloads = browser, browser.driver, downloads
        # What `looks_at` found wrong. A test asserts at its end that there is nothing.
        self.flaws = []
        allowed = {"behavior": "allow", "downloadPath": str(downloads)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
        self._show_as(1280, "light")

    def until(self, condition, seconds=120):
        passing = (JavascriptException, StaleElementReferenceException)
        try:
            return WebDriverWait(self.driver, seconds, 0.1, passing).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(
                f"Still waiting, at this page:\n{self.text[:1500]}\n{self.flaws}"
            ) from None

    @property
    def text(self):
        return self.browser.text()

    def sees(self, words):
        self.until(lambda: words in self.text)

    def find(self, selector, words, near=""):
        return self.until(lambda: self.browser.run(_FIND, selector, words, near))

    def click(self, words, near="", confirm=False):
        def click():
            found = self.find("a, button, summary, label.tick, [type=checkbox]", words, near)
            self.browser.run("arguments[0].scrollIntoView({block: 'center'})", found)
            found.click()
            return True

        self.until(click)
        if confirm:
            self.driver.switch_to.alert.accept()

    def go(self, screen, part=None):
        self.until(lambda: self.find("header nav a", screen).click() or True)
        if part:
            self.until(lambda: self.find(".tabs a", part).click() or True)

    def fill(self, label, value, near=""):
        self.until(lambda: self._fill(label, value, near) or True)

    def _fill(self, label, value, near):
        field = self.find("label.field, input[aria-label], select[aria-label]", label, near)
        if field.tag_name == "label":
            field = field.find_element("css selector", "input, select")
        if field.tag_name == "select":
            menu = Select(field)
            menu.select_by_index([o.text.startswith(value) for o in menu.options].index(True))
        else:
            script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input', {bubbles: true}))"  # noqa: E501
            self.browser.run(script, field, value)

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def drop(self, *paths):
        self.sees("Drop files here")
        names = "\n".join(map(str, paths))
        self.until(lambda: self.driver.find_element("name", "files").send_keys(names) or True)
        self.until(lambda: paths[-1].name in self.text and "Reading it." not in self.text)

    def download(self):
        link = self.find("a[download]", "Download")
        file = self.downloads / link.text.removeprefix("Download ")
        link.click()
        self.until(file.exists)
        return file

    def waits_for_the_figures(self):
        script = "fetch('/state').then((r) => r.json()).then(arguments[0])"
        self.until(lambda: not self.driver.execute_async_script(script)["text"])
        assert "could not be updated" not in self.text

    def looks_at(self, name):
        """Run axe on the screen, and see that it fits, on a phone and on a desk."""
        follows = self.browser.run(_FOLLOW, "no")
        self.browser.run(_AXE)
        for width, scheme in ((390, "dark"), (1280, "light")):
            self._show_as(width, scheme)
            found = self.driver.execute_async_script("axe.run().then(arguments[0])")["violations"]
            self.flaws += [(name, scheme, f["id"], f["nodes"][0]["html"]) for f in found]
            if self.browser.run("return document.documentElement.scrollWidth") > width:
                self.flaws.append((name, scheme, self.browser.run(_WIDEST)))
            if PICTURES:
                self.driver.save_screenshot(Path(PICTURES, f"{name}-{scheme}.png"))
        self.browser.run(_FOLLOW, follows)
        self.flaws += [e for e in self.browser.errors() if not re.search("status of 40[13]", e)]

    def _show_as(self, width, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
