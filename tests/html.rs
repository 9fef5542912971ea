//! The page of `check --html`, in a real browser.

pub mod common;

use common::{Run, Sandpit};
use serde_json::{Value, json};

/// Loads the page, uses it as `tests/fixtures/ci/visit.js` says, and gives what that saw.
fn visit(project: &Sandpit, fragment: &str) -> Value {
    let script = format!("<script>{}</script></body>", project.read("visit.js"));
    project.write("visit.html", &project.read("page.html").replace("</body>", &script));
    let mut browser = project.command("chromium");
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    browser.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    browser.arg(format!("--user-data-dir={}", project.path("profile").display()));
    // SAFETY: it only reads the id of this process's user.
    if unsafe { libc::geteuid() } == 0 {
        // Chromium does not start as root without it.
        browser.arg("--no-sandbox");
    }
    let page =
        Run::of(browser.arg(format!("file://{}{fragment}", project.path("visit.html").display()))).exits(0);
    let seen = page.stdout.split_once("<xmp>").and_then(|(_, rest)| rest.split_once("</xmp>"));
    serde_json::from_str(seen.unwrap_or_else(|| panic!("the visit failed: {}", page.stderr)).0).unwrap()
}

#[test]
#[ignore = "needs `chromium` on PATH; `make test` runs it if it is there"]
fn the_page_marks_and_filters_sentences_and_keeps_their_text_as_text() {
    let project = Sandpit::of("tests/fixtures/ci");
    project.write("docoracle.toml", "[[suppress]]\nmember = 'store.Crate'");
    project.docoracle(&["check", "src", "--html", "page.html"]).exits(1);
    let seen = visit(&project, "#words=label&mark=held");
    let expected = json!({
        "title": "store – docoracle",
        "coverage": "75.0%",
        "packages": ["store 100.0% 2 2 0 0 0", "store.label 50.0% 1 1 0 1 1"],
        "findings": ["error: wrong-exception", "suppressed: wrong-exception", "error: rejected-input"],
        "fromAddress": ["Label.print(String) held"],
        "unfiltered": 10,
        "broken": ["Bin.resize(int) broken", "Crate.resize(int) broken", "Label.print(String) broken"],
        "brokenInBin": ["Bin.resize(int) broken"],
        "address": "#words=store.Bin%23resize&mark=broken",
        "byOracle": ["Label.stick() unreached"],
        "byMarkupInSentence": ["Label.stick() untranslated"],
        "byMarkupInMessage": ["Label.print(String) broken"],
        "nothing": "Nothing matches.",
        "afterClosingAClass": 6,
        "foreignElements": 0,
    });
    assert_eq!(seen, expected);
}
