//! Services that are reached through a template, as mocks on the loopback interface.

use super::servers::{Server, ok};
use super::*;

fn options(template: &str, path: &str) -> Options {
    let response_path = (!path.is_empty()).then(|| path.to_owned());
    Options { request_template: Some(template.into()), response_path, ..Options::default() }
}

fn answer(reply: &'static str, path: &str) -> Result<Option<String>> {
    let (server, bench) = (Server::start(move |_, _| ok(reply)), Bench::new());
    let model = bench.model(&server.url, &options(r#"{"q": "{question}"}"#, path))?;
    Ok(model.answer(&[("Who?", "")])?.remove(0).unwrap().text)
}

#[test]
fn texts_stay_texts_in_a_request() {
    let (server, bench) = (Server::start(|_, _| ok("Ada")), Bench::new());
    let template = r#"{"k": 3, "in": {"q": "Say: {{ question }}", "docs": ["{context}"]}}"#;
    let model = bench.model(&server.url, &options(template, "")).unwrap();
    model.answer(&[("Who is \"{context}\"?", "a\\\n\"}")]).unwrap();
    let sent = json!({"k": 3, "in": {"q": "Say: Who is \"{context}\"?", "docs": ["a\\\n\"}"]}});
    assert!(server.requests.lock().unwrap()[0].1 == sent && model.takes_context());

    let error = |template: &str| {
        let model = bench.model(&server.url, &options(template, ""));
        model.and_then(|model| model.answer(&[("Who?", "Ada.")])).unwrap_err().to_string()
    };
    assert!(error(r#"{"q": {question}}"#).contains("is not JSON"));
    assert!(error(r#"{"q": "{query}"}"#).contains("--request-template has no {question}"));
}

#[test]
fn an_answer_is_found_by_its_path_in_a_document_or_a_stream() {
    for path in ["data.hits[0].text", "data.hits.0.text", "/data/hits/0/text", "$..text"] {
        assert_eq!(answer(r#"{"data": {"hits": [{"text": "Ada"}]}}"#, path).unwrap().unwrap(), "Ada");
    }
    let stream = "event: a\ndata: {\"t\": \"A\"}\n\ndata: {\"t\": \"da\"}\n\ndata: [DONE]\n";
    assert_eq!(answer(stream, "t").unwrap().unwrap(), "Ada");
    for (reply, text) in [
        ("data: Ada\n\ndata:  Voss\n\ndata: [DONE]", "Ada Voss"),
        (": ping\r\nevent: a\r\ndata:19\r\n\r\ndata: 02\r\ndata: or so\r\n\r\n", "1902\nor so"),
        ("We keep\ndata: in Leeds", "We keep\ndata: in Leeds"),
    ] {
        assert_eq!(answer(reply, "").unwrap().unwrap(), text);
    }
    assert_eq!(answer("<think>Bo?</think> Ada\n", "").unwrap().unwrap(), "Ada");
    assert_eq!(answer(r#"{"a": null}"#, "a").unwrap(), None);
    for (reply, path) in [(r#"{"a": "Ada"}"#, "b"), (r#"{"a": "Ada"}"#, ""), (r#"[{"a": "Ada"}]"#, "")] {
        assert!(answer(reply, path).unwrap_err().to_string().contains("--response-path"));
    }
}

#[test]
fn classes_come_in_the_shapes_that_services_give_them() {
    let good = |reply: &'static str, labels: &[&str]| {
        let server = Server::start(move |_, _| ok(reply));
        let options = Options { labels: texts(labels), ..options(r#"{"inputs": "{text}"}"#, "") };
        server
            .classify(&Bench::new(), &["a"], options)
            .map(|mut all| all.remove(0).unwrap().get("good").unwrap())
    };
    for reply in [
        r#"{"good": 0.75, "bad": 0.25}"#,
        r#"[[{"label": "bad", "score": 0.25}, {"label": "good", "score": 0.75}]]"#,
    ] {
        assert_eq!(good(reply, &[]).unwrap(), 0.75);
    }
    for reply in [r#"[{"label": "BAD", "score": 0.25}]"#, "0.75", "[0.75, 0.25]"] {
        assert_eq!(good(reply, &["good", "bad"]).unwrap(), 0.75);
        assert!(good(reply, &[]).unwrap_err().to_string().contains("--labels"));
    }
    assert_eq!(good("That is bad.", &["good", "bad"]).unwrap(), 0.0);
}
