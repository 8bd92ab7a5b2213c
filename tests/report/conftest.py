import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs one of {', '.join(BROWSERS)} on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def opened(browser, tmp_path):
    """Opens the page of a result, which must load nothing else and raise nothing."""
    page, trouble, file = browser.new_page(offline=True), [], tmp_path / "report.html"
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
    page.on("console", lambda message: message.type != "error" or trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))

    def open_page(result, framed=False):
        report = result.plot(file)
        if framed:
            file.write_text(report._repr_html_(), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []
