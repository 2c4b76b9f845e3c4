"""Uses the sample's site in Firefox and WebKit: from the disk, and behind nginx with and without `.html`."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import free_port

from firefox import firefox
from support import program

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver does.

# /short/ does what hosts with "pretty URLs" do: it takes `.html` out of links, and redirects addresses that have it.
NGINX = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    types { text/html html; text/css css; text/javascript js; image/svg+xml svg; }
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {
        listen 127.0.0.1:PORT;
        location /games/wiki/ { alias "DOCS/"; }
        location /games/short/ {
            alias "DOCS/";
            if ($request_uri ~ ^([^?]*/)index\\.html) { return 301 $1$is_args$args; }
            if ($request_uri ~ ^([^?]*)\\.html) { return 301 $1$is_args$args; }
            try_files $uri $uri.html $uri/ =404;
            sub_filter_once off;
            sub_filter '/index.html"' '/"';
            sub_filter '.html"' '"';
        }
    }
}
"""


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(read, wanted):
    deadline = time.monotonic() + 20
    while read() != wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    assert read() == wanted


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def nginx(sample_build, tmp_path_factory):
    executable, folder, port = program("nginx", "/usr/sbin/nginx"), tmp_path_factory.mktemp("nginx"), free_port()
    settings = NGINX.replace("PORT", str(port)).replace("DOCS", (sample_build / "docs").as_posix())
    (folder / "nginx.conf").write_text(settings)
    with running(executable, "-p", folder, "-c", "nginx.conf", "-e", "stderr"):
        eventually(lambda: is_listening(port), True)
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def docs(request, sample_build):
    if request.param == "disk":
        return (sample_build / "docs").as_uri()
    return f"{request.getfixturevalue('nginx')}/games/{request.param}"


@contextmanager
def webkit():
    executable, xvfb = program("WebKitWebDriver"), program("Xvfb")
    with running(xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24", stdout=subprocess.PIPE, text=True) as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(executable, env=environment)) as driver:
            yield driver


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    if request.param == "firefox":
        started = firefox(program("firefox-esr", "firefox"), tmp_path_factory.mktemp("profile"))
    else:
        started = webkit()
    with started as driver:
        yield driver


class Reader:
    """What a player does and sees."""

    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def open(self, address, width=1280):
        self.driver.set_window_size(width, 800)
        self.driver.get(address)
        self.waits()

    def waits(self):
        eventually(lambda: self.run("return document.documentElement?.classList.contains('loaded')"), True)

    def click(self, selector):
        eventually(lambda: bool(self.texts(selector)), True)
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def texts(self, selector):
        shown = "[...document.querySelectorAll(arguments[0])].filter((each) => each.getClientRects().length)"
        return self.run(f"return {shown}.map((each) => each.textContent.trim())", selector)

    def sees(self, selector, *texts):
        eventually(lambda: self.texts(selector), list(texts))


@pytest.fixture
def reader(driver):
    return Reader(driver)


@pytest.mark.parametrize("docs", ["disk", "wiki", "short"], indirect=True)
def test_search_leads_to_a_page_and_to_all_results(reader, docs):
    reader.open(f"{docs}/shops/forge.html")
    reader.press("/", "steel longswrod")
    reader.sees("#results [aria-selected=true] b", "Steel Longsword")
    reader.press(Keys.ENTER)
    reader.sees("h1", "Steel Longsword")
    reader.waits()
    assert reader.driver.current_url.endswith("/steel-longsword" + ("" if docs.endswith("short") else ".html"))
    assert reader.run("return [...document.images].filter((image) => !image.naturalWidth).length") == 0
    reader.press("/", "rapier")
    reader.sees(".found p", "2 found")
    reader.click("#results .all")
    reader.sees(".results li b", "Rapier", "Duelling Rapier")


@pytest.mark.parametrize("docs", ["disk", "short"], indirect=True)
def test_a_sorted_list_and_its_comparison_last_through_reload_and_back(reader, docs):
    reader.open(f"{docs}/items/index.html")
    reader.click("[name=name]")
    reader.press("rapier")
    reader.click("[data-key=cost] button")
    reader.sees(".list tbody th", "Rapier", "Duelling Rapier")
    reader.click("[aria-label='Compare Rapier']")
    reader.click("[aria-label='Compare Duelling Rapier']")
    reader.press(Keys.TAB, Keys.ENTER)
    reader.sees(".comparison thead a", "Rapier", "Duelling Rapier")
    reader.driver.refresh()
    reader.click(".comparison thead a")
    reader.sees("h1", "Rapier")
    reader.driver.back()
    reader.sees(".comparison thead a", "Rapier", "Duelling Rapier")
    reader.sees(".list tbody th", "Rapier", "Duelling Rapier")
    assert "120" in reader.texts(".comparison strong")


@pytest.mark.parametrize("docs", ["wiki"], indirect=True)
def test_back_returns_to_the_same_row_of_a_long_list(reader, docs):
    reader.open(f"{docs}/items/index.html")
    reader.click(".show-more")
    [name] = reader.texts(".list tbody tr:last-child th")
    reader.click(".list tbody tr:last-child th a")
    reader.sees("h1", name)
    reader.driver.back()
    reader.sees(".list tbody tr:last-child th", name)
    top = "document.querySelector('.list tbody tr:last-child').getBoundingClientRect().top"
    eventually(lambda: reader.run(f"return 0 < {top} && {top} < innerHeight"), True)


@pytest.mark.parametrize("path", ["items/index.html?sort=-cost", "items/emberbrand.html"])
def test_a_narrow_window_needs_no_scrolling_sideways(reader, sample_build, path):
    reader.open(f"{(sample_build / 'docs').as_uri()}/{path}", 390)  # Each has a least width, of up to 500.
    eventually(lambda: reader.run("return innerWidth <= 500"), True)
    assert reader.run("return document.documentElement.scrollWidth <= innerWidth")
    assert reader.run("return getComputedStyle(document.querySelector('.brand')).color") == "rgb(236, 229, 216)"
