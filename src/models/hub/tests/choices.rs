//! What the hub's own client does too: revisions, shards, stored tokens and retries.

use super::*;

fn sharded(shards: &'static [&'static str]) -> Mock {
    Mock::start(Behaviour { shards, unlisted: Some(WEIGHTS), ..Behaviour::default() })
}

#[test]
fn a_model_that_cannot_be_run_costs_only_its_config() {
    let mock = Mock::start(Behaviour::default());
    let vet =
        |folder: &Path| Some(format!("it says {}", fs::read_to_string(folder.join("config.json")).unwrap()));
    let error = mock.hub.get(NAME, true, &vet).unwrap_err();
    assert_eq!(error.to_string(), "cannot run owner/model: it says config.json");
    assert_eq!(mock.requests("GET /owner"), [format!("GET /{NAME}/resolve/{REVISION}/config.json 0")]);
    mock.assert_whole();
}

#[test]
fn every_shard_is_fetched_and_kept_whole() {
    let mock = sharded(&["a.safetensors", "b.safetensors"]);
    let folder = mock.get().unwrap().folder;
    fs::remove_file(folder.join("b.safetensors")).unwrap();
    mock.get().unwrap();
    for shard in ["a.safetensors", "b.safetensors"] {
        assert_eq!(fs::read_to_string(folder.join(shard)).unwrap(), shard);
    }
    sharded(&["../a.safetensors"]).assert_fails("no safetensors file beside it");
}

#[test]
fn a_pinned_revision_is_asked_for_and_kept_apart() {
    let mock = Mock::start(Behaviour::default());
    let get = |revision: &str| mock.hub.get(&format!("{NAME}@{revision}"), true, &|_| None);
    let newest = mock.get().unwrap();
    mock.requests("");
    for same in ["main", REVISION] {
        assert_eq!(get(same).unwrap().folder, newest.folder);
    }
    assert_eq!(mock.requests(""), [""; 0]);

    let pinned = get("refs/pr/1").unwrap();
    assert_eq!(mock.requests("GET /api"), [format!("GET /api/models/{NAME}/revision/refs%2Fpr%2F1 0")]);
    assert!(pinned.folder != newest.folder && pinned.identity == newest.identity);
    assert!(get(&"0".repeat(40)).unwrap_err().to_string().contains("instead"));
}

#[test]
fn the_shared_cache_serves_a_pin_only_with_that_revision_and_all_its_shards() {
    let mock = Mock::start(Behaviour::default());
    let repository = mock.hub.shared.join("models--owner--model");
    let snapshot = repository.join("snapshots").join(REVISION);
    write_atomically(&repository.join("refs/v1"), REVISION.as_bytes()).unwrap();
    for file in ["config.json", "tokenizer.json", "tokenizer_config.json", INDEX] {
        write_atomically(&snapshot.join(file), br#"{"weight_map": {"w": "a.safetensors"}}"#).unwrap();
    }
    let found = || {
        ["v1", REVISION, "v2", "main"].map(|pin| mock.hub.on_disk(&format!("{NAME}@{pin}"), false).is_some())
    };
    assert_eq!(found(), [false; 4]);
    write_atomically(&snapshot.join("a.safetensors"), b"").unwrap();
    assert_eq!(found(), [true, true, false, false]);
}

#[test]
fn every_request_is_tried_again_while_the_hub_is_busy() {
    let busy = |troubles: &[(u16, &'static str)]| {
        Mock::start(Behaviour { troubles: troubles.to_vec(), ..Behaviour::default() })
    };
    busy(&[(429, "retry-after: 0\r\n"), (503, "")]).assert_whole();

    for (trouble, requests) in [
        ((500, ""), 5),
        ((404, ""), 1),
        ((429, "retry-after: 900\r\n"), 1),
        ((429, "ratelimit: \"api\";r=0;t=900\r\n"), 1),
    ] {
        let mock = busy(&[trouble; 9]);
        mock.assert_fails(&format!("answers {}", trouble.0));
        assert_eq!(mock.requests("").len(), requests, "{trouble:?}");
    }
}

#[test]
fn the_stored_token_is_used_unless_a_variable_overrules_it() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name).display().to_string();
    let token = |variables: &[(&str, &str)]| {
        let given = |name: &str| variables.iter().find(|own| own.0 == name).map(|own| own.1.to_owned());
        let read = |name: &str| given(name).or((name == "HF_HOME").then(|| path("")));
        Hub::from_variables(home.path(), read).server.unwrap().token
    };
    assert_eq!(token(&[]), None);
    fs::write(path("token"), "stored\r\n").unwrap();
    fs::write(path("other"), "\u{feff}moved").unwrap();
    assert_eq!(token(&[("HF_TOKEN", "")]).unwrap(), Token::Stored("stored".into()));
    assert_eq!(token(&[("HF_TOKEN", "given")]).unwrap(), Token::Given("given".into()));
    assert_eq!(token(&[("HF_TOKEN_PATH", &path("other"))]).unwrap(), Token::Stored("moved".into()));
    assert_eq!(token(&[("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")]), None);

    // These addresses are only parsed.
    for endpoint in
        ["https://hub.invalid", "HTTPS://hub.invalid", "http://localhost:8080/", "http://[::1]:80"]
    {
        assert_eq!(token(&[("HF_ENDPOINT", endpoint)]).unwrap(), Token::Stored("stored".into()));
    }
    for endpoint in ["http://hub.invalid", "http://localhost.invalid", "http://localhost@hub.invalid"] {
        assert_eq!(token(&[("HF_ENDPOINT", endpoint)]).unwrap(), Token::Withheld);
        assert_eq!(token(&[("HF_ENDPOINT", endpoint), ("HF_TOKEN", "a")]).unwrap(), Token::Given("a".into()));
    }
}

#[test]
fn a_401_says_what_became_of_the_stored_token() {
    let mut mock = Mock::start(Behaviour { token: Some("new"), ..Behaviour::default() });
    for (token, wanted) in [(Token::Stored("old".into()), "which was sent"), (Token::Withheld, "is not sent")]
    {
        mock.hub.server.as_mut().unwrap().token = Some(token);
        mock.assert_fails(wanted);
    }
    mock.hub.server.as_mut().unwrap().token = Some(Token::Stored("new".into()));
    mock.assert_whole();
}
