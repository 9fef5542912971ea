//! Downloads from a mock of the hub on the loopback interface.

mod choices;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;
use sha2::{Digest, Sha256};

use super::*;

const NAME: &str = "owner/model";
const REVISION: &str = "abc123abc123abc123abc123abc123abc123abc1";
const LISTED: [&str; 6] =
    ["config.json", "vocab.txt", "tokenizer.json", "1_Pooling/config.json", "model.safetensors", "README.md"];

fn weights() -> Vec<u8> {
    (0..100_000).map(|n| (n % 251) as u8).collect()
}

#[derive(Default)]
struct Behaviour {
    /// Each transfer of the weights breaks at this byte of the file.
    break_at: Option<usize>,
    corrupt: bool,
    ignore_range: bool,
    token: Option<&'static str>,
    unlisted: Option<&'static str>,
    /// The files in place of `model.safetensors`, which the index names.
    shards: &'static [&'static str],
    /// Each request is first answered with each of these: a status and its headers.
    troubles: Vec<(u16, &'static str)>,
    /// The method, the path and the start of the range of each request.
    log: Vec<String>,
}

struct Mock {
    hub: Hub,
    behaviour: Arc<Mutex<Behaviour>>,
    _folder: tempfile::TempDir,
}

impl Mock {
    fn start(behaviour: Behaviour) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}/", listener.local_addr().unwrap());
        let behaviour = Arc::new(Mutex::new(behaviour));
        let served = Arc::clone(&behaviour);
        thread::spawn(move || {
            listener.incoming().for_each(|s| serve(&s.unwrap(), &mut served.lock().unwrap()))
        });
        let folder = tempfile::tempdir().unwrap();
        let server = Some(Server { endpoint, token: None, patience: Duration::from_secs(60) });
        let hub = Hub { server, store: folder.path().join("own"), shared: folder.path().join("shared") };
        Self { hub, behaviour, _folder: folder }
    }

    fn get(&self) -> Result<Located> {
        self.hub.get(NAME, true, &|_| None)
    }

    #[track_caller]
    fn assert_whole(&self) {
        assert!(fs::read(self.get().unwrap().folder.join("model.safetensors")).unwrap() == weights());
    }

    #[track_caller]
    fn assert_fails(&self, wanted: &str) {
        let message = format!("{:#}", self.get().unwrap_err());
        assert!(message.starts_with("cannot download owner/model: "), "{message}");
        assert!(message.contains(wanted) && !message.contains('\n'), "{message}");
    }

    /// The requests since the last call that start with `prefix`.
    fn requests(&self, prefix: &str) -> Vec<String> {
        self.behaviour.lock().unwrap().log.drain(..).filter(|request| request.starts_with(prefix)).collect()
    }
}

fn serve(mut stream: &TcpStream, behaviour: &mut Behaviour) {
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let header = |prefix: &str| head.iter().find_map(|line| line.strip_prefix(prefix));
    let [method, path, _] = head[0].split(' ').collect::<Vec<_>>()[..] else { panic!("{head:?}") };
    let start = header("range: bytes=").map_or(0, |range| range.trim_end_matches('-').parse().unwrap());
    let request = format!("{method} {path} {start}");
    let trouble = behaviour.troubles.get(behaviour.log.iter().filter(|&earlier| *earlier == request).count());
    behaviour.log.push(request);
    let mut reply = |status: u16, headers: &str, body: &[u8], sent: usize| {
        let length = body.len();
        let head =
            format!("HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n");
        let sent = if method == "HEAD" { 0 } else { sent.min(length) };
        let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
    };
    if header("authorization: Bearer ") != behaviour.token {
        reply(401, "", b"", 0);
    } else if let Some(&(status, headers)) = trouble {
        reply(status, headers, b"", 0);
    } else if path.starts_with(&format!("/api/models/{NAME}/revision/")) {
        let files = LISTED.iter().chain(behaviour.shards.first().and(Some(&INDEX))).chain(behaviour.shards);
        let files = files.filter(|&&file| Some(file) != behaviour.unlisted);
        let siblings: Vec<_> = files.map(|file| json!({"rfilename": file})).collect();
        reply(200, "", json!({"sha": REVISION, "siblings": siblings}).to_string().as_bytes(), usize::MAX);
    } else if path == "/large" {
        let start = if behaviour.ignore_range { 0 } else { start };
        let mut body = weights();
        body[99_999] ^= u8::from(behaviour.corrupt);
        let sent = behaviour.break_at.map_or(usize::MAX, |end| end.saturating_sub(start));
        reply(if start > 0 { 206 } else { 200 }, "", &body[start..], sent);
    } else {
        match path.strip_prefix(&format!("/{NAME}/resolve/{REVISION}/")) {
            Some("model.safetensors") => {
                let hash: String = Sha256::digest(weights()).iter().map(|b| format!("{b:02x}")).collect();
                let headers =
                    format!("location: /large\r\nx-linked-size: 100000\r\nx-linked-etag: \"{hash}\"\r\n");
                reply(302, &headers, b"", 0);
            }
            Some(INDEX) => {
                let map: BTreeMap<_, _> = behaviour.shards.iter().enumerate().collect();
                reply(200, "", json!({"weight_map": map}).to_string().as_bytes(), usize::MAX);
            }
            Some(file) => reply(200, "", file.as_bytes(), usize::MAX),
            None => reply(404, "", b"", 0),
        }
    }
}

#[test]
fn only_what_is_needed_is_fetched_and_only_once() {
    let mock = Mock::start(Behaviour::default());
    let folder = mock.get().unwrap().folder;
    assert_eq!(fs::read_to_string(folder.join("1_Pooling/config.json")).unwrap(), "1_Pooling/config.json");
    assert!(!folder.join("README.md").exists() && !folder.join("vocab.txt").exists());
    mock.requests("");
    mock.assert_whole();
    assert_eq!(mock.requests(""), [""; 0]);
}

#[test]
fn a_broken_download_goes_on_where_it_stopped() {
    for ignore_range in [false, true] {
        let mock = Mock::start(Behaviour { break_at: Some(30_000), ignore_range, ..Behaviour::default() });
        mock.assert_fails("run again");
        mock.behaviour.lock().unwrap().break_at = None;
        mock.requests("");
        mock.assert_whole();
        let weights = format!("GET /{NAME}/resolve/{REVISION}/model.safetensors 30000");
        assert!(mock.requests("GET /").ends_with(&[weights, "GET /large 30000".into()]));
    }
}

#[test]
fn a_wrong_hash_is_never_kept() {
    let mock = Mock::start(Behaviour { corrupt: true, ..Behaviour::default() });
    mock.assert_fails("wrong size or hash");
    mock.behaviour.lock().unwrap().corrupt = false;
    mock.assert_whole();
}

#[test]
fn a_file_that_was_cut_on_disk_is_fetched_again() {
    let mock = Mock::start(Behaviour::default());
    fs::write(mock.get().unwrap().folder.join("model.safetensors"), "cut").unwrap();
    mock.assert_whole();
}

#[test]
fn a_file_that_was_overwritten_on_disk_is_fetched_again() {
    let mock = Mock::start(Behaviour::default());
    for name in ["tokenizer.json", "model.safetensors"] {
        let path = mock.get().unwrap().folder.join(name);
        let whole = fs::read(&path).unwrap();
        write_atomically(&path, &vec![0; whole.len()]).unwrap();
        mock.get().unwrap();
        assert!(fs::read(&path).unwrap() == whole, "{name}");
    }
}

#[test]
fn a_manifest_without_hashes_still_counts() {
    let mock = Mock::start(Behaviour::default());
    let manifest = mock.get().unwrap().folder.with_file_name(MANIFEST);
    fs::write(manifest, json!({"revision": REVISION, "sizes": {"model.safetensors": 100_000}}).to_string())
        .unwrap();
    mock.requests("");
    mock.assert_whole();
    assert_eq!(mock.requests(""), [""; 0]);
}

#[test]
fn runs_at_once_share_one_download() {
    let mock = Mock::start(Behaviour::default());
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| mock.assert_whole());
        }
    });
    assert_eq!(mock.requests("GET /large").len(), 1);
}

#[test]
fn a_private_model_needs_the_token() {
    let mut mock = Mock::start(Behaviour { token: Some("secret"), ..Behaviour::default() });
    mock.assert_fails("set HF_TOKEN");
    mock.hub.server.as_mut().unwrap().token = Some(Token::Given("secret".to_owned()));
    mock.assert_whole();
    assert!(!format!("{:?}", mock.hub).contains("secret"));
}

#[test]
fn each_failure_says_what_to_do() {
    let mut mock = Mock::start(Behaviour { unlisted: Some("model.safetensors"), ..Behaviour::default() });
    mock.assert_fails("it has no model.safetensors; choose another");

    mock.behaviour.lock().unwrap().unlisted = None;
    fs::write(&mock.hub.store, "not a folder").unwrap();
    mock.assert_fails("set DOCORACLE_CACHE");

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", silent.local_addr().unwrap());
    mock.hub.server = Some(Server { endpoint, token: None, patience: Duration::from_millis(50) });
    mock.assert_fails("check the network");

    mock.hub.server = None;
    mock.assert_fails("HF_HUB_OFFLINE is set");
}

#[test]
fn the_shared_cache_is_used_once_it_has_all_that_the_task_needs() {
    let mut mock = Mock::start(Behaviour::default());
    mock.hub.server = None;
    let repository = mock.hub.shared.join("models--owner--model");
    let snapshot = repository.join("snapshots").join(REVISION);
    write_atomically(&repository.join("refs/main"), REVISION.as_bytes()).unwrap();
    let add = |files: &[&str]| files.iter().for_each(|f| write_atomically(&snapshot.join(f), b"").unwrap());

    add(&["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]);
    assert_eq!(mock.hub.get(NAME, false, &|_| None).unwrap().folder, snapshot);
    mock.assert_fails("HF_HUB_OFFLINE");

    add(&["modules.json", "sentence_bert_config.json", "1_Pooling/config.json"]);
    assert_eq!(mock.get().unwrap().folder, snapshot);
}
