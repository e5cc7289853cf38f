"""Files into the playground, and files out of it, in a browser."""

import base64
import io
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from board.scene.course import checked
from board.session.links import SETTINGS, View
from pages.playground import PAGE
from pages.playground.fit import SCENE
from tests.oracles import logistic_regression
from tests.outside import needs_shared
from tests.playground.using import USER_FILES, known_files, known_settings, people
from tests.serving import free_port, serve

PLAIN = "playground?lambda=0&degree=1&holdout=0"
TABLE = people()[["age", "pay", "label"]]
CSV = TABLE.to_csv(index=False)
MAIN = '[data-chart="main"]'
SVG = "{http://www.w3.org/2000/svg}"


def control(key):
    return f'[data-control="{key}"]'


def send(tab, content, name="people.csv"):
    buffer = content.encode() if isinstance(content, str) else content
    tab.page.set_input_files(control("file"), {"name": name, "mimeType": "", "buffer": buffer})
    return tab.settle()


def pick(tab, key, value):
    tab.page.select_option(control(key), value)
    return tab.settle()


def unfold(tab, heading):
    tab.page.locator("details.group > summary", has_text=heading).click()


def saved(tab, selector):
    with tab.page.expect_download() as waiting:
        tab.page.locator(selector).click()
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def exported(tab, key, kind):
    panel = f'.panel:has([data-chart="{key}"])'
    tab.page.hover(panel)
    return saved(tab, f'{panel} [data-export="{kind}"]')[1]


def assert_fits_the_people(tab):
    X, y = TABLE[["age", "pay"]], TABLE["label"]
    oracle = logistic_regression(0, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert (tab.readout("rows"), tab.readout("accuracy")) == (len(y), oracle.score(X, y))
    assert_allclose(tab.readout("theta")[1:], oracle.coef_[0], rtol=1e-6)


@needs_shared
def test_every_user_file_passes_through_the_upload_with_the_links_settings(tab):
    tab.open("playground")
    for name, about in known_files().items():
        fit = about["fits"][-1]
        view = View(PAGE, SCENE, SCENE.state(known_settings(about, fit)), checked(SETTINGS, {}))
        tab.page.evaluate("async (link) => (await window.logitlab).open(link)", view.link)
        send(tab.settle(), (USER_FILES / name).read_bytes(), name)
        assert tab.readout("rows") == about["rows_usable"], name
        assert tab.readout("accuracy") == fit["accuracy"], name
        assert_allclose(tab.readout("cost"), fit["J"], atol=1e-8, rtol=0, err_msg=name)
        assert not tab.misfits, name
    assert not tab.errors


@pytest.mark.parametrize("how", ["chosen", "pasted", "dropped"])
def test_a_table_is_fitted_with_no_further_click(tab, how):
    tab.open(PLAIN)
    if how == "chosen":
        send(tab, CSV)
    elif how == "pasted":
        tab.click('[data-paste="open"]').page.fill("dialog textarea", CSV.replace(",", "\t"))
        tab.click('[data-paste="use"]')
    else:
        files = tab.page.evaluate_handle(
            """(text) => { const files = new DataTransfer();
            files.items.add(new File([text], "人.csv")); return files; }""",
            CSV,
        )
        tab.page.dispatch_event(MAIN, "drop", {"dataTransfer": files})
    assert_fits_the_people(tab.settle())
    assert not tab.errors


def test_a_refused_file_is_explained_and_the_earlier_work_stays(tab):
    send(tab.open(PLAIN), CSV)
    link, picture = tab.page.url, tab.page.screenshot()
    refusals = [
        (b"", "no rows"),
        (picture, "CSV"),
        (TABLE.assign(label="yes").to_csv(index=False), "only one class"),
    ]
    for content, cause in refusals:
        assert cause in send(tab, content, "bad.csv").page.inner_text("[data-notice]")
        assert_fits_the_people(tab.type("lambda", 1).type("lambda", 0))
        assert tab.page.url == link


def test_a_file_past_the_limit_is_refused_without_being_sent(tab, tmp_path):
    (tmp_path / "big.csv").write_bytes(b"1,2\n" * (14 * 2**20))
    tab.open(PLAIN).page.set_input_files(control("file"), tmp_path / "big.csv")
    assert "50 MB" in tab.page.inner_text("[data-notice]")
    assert not any("upload" in address for address in tab.requests)


def test_a_link_names_its_file_and_works_only_once_that_is_given_again(tab, new_tab):
    pick(send(tab.open(PLAIN), people().to_csv(index=False)), "label", "plan")
    assert set(tab.query) == {"scene", "lambda", "holdout", "file", "label"}
    other = new_tab().open(tab.page.url.rpartition("/")[2])
    assert "“people.csv”" in other.verdict
    assert not other.page.locator("[data-readout]").count()
    assert send(other, people().to_csv(index=False)).readout("theta") == tab.readout("theta")


def test_another_file_starts_from_its_own_guess_and_a_corrected_one_keeps_the_choices(tab):
    pick(send(tab.open(PLAIN), people().to_csv(index=False)), "label", "plan")
    assert send(tab, people(90).to_csv(index=False)).readout("rows") == 90
    assert tab.query["label"] == "plan"
    assert "label" not in send(tab, people().to_csv(index=False), "other.csv").query
    assert pick(tab, "data", "iris").readout("rows") == 150
    assert pick(tab, "data", "file").readout("rows") == 120


def test_the_tab_sends_its_file_again_to_a_restarted_server(new_tab):
    port = free_port()
    with serve(port=port) as first:
        tab = send(new_tab(first.url).open("playground?holdout=0"), CSV)
    with serve(port=port):
        tab.type("lambda", 0).page.wait_for_selector('[data-readout="rows"]')
        assert_fits_the_people(tab.settle())


def test_points_are_drawn_undone_and_carried_by_the_link(tab, new_tab):
    tab.open("playground?data=drawn").click('.point-tools [data-tool="close"]')
    box = tab.page.locator(f"{MAIN} .nsewdrag").bounding_box()
    for k, across, down in ((0, 0.2, 0.3), (0, 0.3, 0.2), (5, 0.8, 0.7), (3, 0.2, 0.8)):
        tab.click(f'[data-point-tool="{k}"]')
        tab.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
        tab.settle()
    assert (tab.readout("rows"), np.shape(tab.readout("theta"))) == (4, (3, 3))
    assert tab.click('[data-tool="undo"]').readout("rows") == 3
    assert new_tab().open(tab.page.url.rpartition("/")[2]).readout("theta") == tab.readout("theta")
    assert not tab.errors


def test_names_stay_text_on_screen_and_in_a_picture(tab):
    table = TABLE.rename(columns={"age": "<b>x</b>", "pay": "$a$"})
    labelled = table.replace({"yes": 'a"b', "no": "<img src=x>"})
    send(tab.open(PLAIN), labelled.to_csv(index=False), "<i>f</i>.csv")
    for view in ("table", "mistakes", "weights", "prediction"):
        pick(tab, "view", view)
        assert not tab.page.locator(".board :is(b, i, img)").count()
    names = {"<b>x</b>", "$a$", 'a"b', "<img src=x>"}
    assert all(name in tab.page.text_content(".panel.main") for name in names)
    picture = fromstring(exported(tab, "main", "svg"))
    assert names <= {"".join(text.itertext()) for text in picture.iter(f"{SVG}text")}
    assert not tab.errors


def test_a_fit_is_pinned_asked_about_a_row_and_taken_away(tab):
    send(tab.open(PLAIN), CSV.replace("yes", "是"))
    unfold(tab, "Use the fit")
    tab.click(control("pin")).type("lambda", 50)
    assert "L2, λ = 0L2, λ = 50" in tab.page.text_content('[data-table="comparison"]')
    tab.page.fill(control("row"), "70, 1000")
    assert "Prediction: 是" in tab.settle().page.text_content(".panels")
    name, content = saved(tab, control("predictions"))
    assert (name, len(content.splitlines())) == ("predictions.csv", 1 + len(TABLE))
    assert "P(是)" in content.decode()
    with ZipFile(io.BytesIO(saved(tab, control("script"))[1])) as archive:
        assert b"LAM = 50.0" in archive.read("fit.py")


def test_playing_an_optimiser_lowers_the_cost_to_the_optimum(tab):
    best = tab.open("playground?optimiser=newton").readout("cost")
    unfold(tab, "Training")
    assert tab.click('[data-tool="rewind"]').readout("cost") == pytest.approx(np.log(3))
    assert best < tab.click('[data-tool="step"]').readout("cost") < np.log(3)
    tab.page.click('[data-tool="play"]')
    tab.page.wait_for_selector('[data-tool="pause"]', state="detached")
    tab.page.wait_for_selector(f'[data-readout="cost"][data-value="{best}"]')


def test_cross_validation_moves_the_slider_and_the_slider_takes_over_again(tab):
    tab.open("playground?data=spirals&degree=7&lambda=1000")
    unfold(tab, "Shape of the model")
    chosen = tab.click(control("tune")).page.input_value('[data-box="lambda"]')
    assert float(chosen) < 10 and f"chose λ = {chosen}" in tab.verdict
    assert "tune" not in tab.type("lambda", 5).query


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_picture_has_the_field_the_right_way_up(tab, kind):
    # Class 0, which is blue, is at the bottom; class 1, which is orange, is at the top.
    tab.open("playground?points=0,-1,0;0.1,-1,0;0,1,1;0.1,1,1&lambda=0.01")
    content = exported(tab, "main", kind)
    if kind == "svg":
        (image,) = fromstring(content).iter(f"{SVG}image")
        address = next(value for name, value in image.items() if name.endswith("href"))
        content = base64.b64decode(address.partition(",")[2])
    pixels = np.array(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)
    warmth = (pixels[..., 0] - pixels[..., 2])[:, round(0.4 * pixels.shape[1])]
    assert warmth[round(0.25 * len(warmth))] > 30 > -30 > warmth[round(0.75 * len(warmth))]


@pytest.mark.parametrize("link", ["sigmoid", "overfitting", "boundary?scene=surface"])
def test_the_lessons_charts_are_saved_too(tab, link):
    tab.open(link)
    for chart in tab.page.locator("[data-chart]").all():
        key = chart.get_attribute("data-chart")
        picture = Image.open(io.BytesIO(exported(tab, key, "png"))).convert("RGB")
        assert np.mean(np.ptp(np.array(picture), axis=2) > 40) > 0.001, key
        title = tab.page.text_content(f'.panel:has([data-chart="{key}"]) .panel-title')
        assert title in "".join(fromstring(exported(tab, key, "svg")).itertext())
    assert not tab.errors
