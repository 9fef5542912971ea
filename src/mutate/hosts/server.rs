//! Lets a test command talk to the open bot over HTTP, on loopback, as it would to Rasa's REST channel.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};

use super::{Host, Meaning, Tried};
use crate::mutate::bot::Mention;

const REQUEST_LIMIT: usize = 1 << 20;
const WEBHOOK: &str = "/webhooks/rest/webhook";

pub struct Server {
    listener: TcpListener,
    pub url: String,
}

impl Server {
    pub fn start() -> Result<Self> {
        let start = || -> io::Result<Self> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            listener.set_nonblocking(true)?;
            Ok(Self { url: format!("http://{}", listener.local_addr()?), listener })
        };
        start().context("cannot listen on 127.0.0.1")
    }

    /// A `botium.json` that leads here, and nowhere else.
    pub fn botium_config(&self, has_memory: bool) -> String {
        let mut capabilities = json!({
            "PROJECTNAME": "docoracle",
            "CONTAINERMODE": "simplerest",
            "SIMPLEREST_URL": format!("{}{WEBHOOK}", self.url),
            "SIMPLEREST_METHOD": "POST",
            "SIMPLEREST_TIMEOUT": 60_000,
            "SIMPLEREST_BODY_TEMPLATE": {"sender": "{{botium.conversationId}}"},
            "SIMPLEREST_REQUEST_HOOK": "requestOptions.body.message = msg.messageText",
            "SIMPLEREST_BODY_JSONPATH": "$.*",
            "SIMPLEREST_RESPONSE_JSONPATH": "$.text",
            "SIMPLEREST_BUTTONS_JSONPATH": "$.buttons[*].title",
            "SIMPLEREST_MEDIA_JSONPATH": "$.image",
            "SIMPLEREST_RESPONSE_HOOK": "botMsg.nlp = botMsgRoot.nlp",
            // All of a turn's messages come at once.
            "WAITFORBOTTIMEOUT": 1000,
        });
        if has_memory {
            capabilities["SCRIPTING_ENABLE_MEMORY"] = true.into();
        }
        format!("{:#}\n", json!({"botium": {"Capabilities": capabilities}}))
    }

    /// Answers one request at a time, until `is_done`.
    pub fn serve(&self, host: &mut dyn Host, is_done: impl Fn() -> bool) -> Tried<()> {
        while !is_done() {
            let Ok((mut stream, _)) = self.listener.accept() else {
                std::thread::sleep(Duration::from_millis(2));
                continue;
            };
            let (status, body) = match read(&mut stream) {
                Some((path, body)) => answer(host, &path, &body)?,
                None => (
                    "400 Bad Request",
                    json!({"error": "expected JSON of at most 1 MB, with its Content-Length"}),
                ),
            };
            let body = body.to_string();
            let head = format!(
                "Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close",
                body.len()
            );
            // A client that has left fails its own test.
            _ = stream.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes());
        }
        Ok(())
    }
}

fn read(stream: &mut TcpStream) -> Option<(String, Json)> {
    stream.set_nonblocking(false).and(stream.set_read_timeout(Some(Duration::from_secs(5)))).ok()?;
    let (mut bytes, mut buffer) = (Vec::new(), [0; 8192]);
    while bytes.len() <= REQUEST_LIMIT {
        let count = stream.read(&mut buffer).ok().filter(|count| *count > 0)?;
        bytes.extend(&buffer[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(start) = request.parse(&bytes).ok()? else { continue };
        let length = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("content-length"));
        let length: usize =
            length.map_or(Some(0), |own| str::from_utf8(own.value).ok()?.trim().parse().ok())?;
        if let Some(body) = bytes[start..].get(..length) {
            let body = if body.is_empty() { Json::Null } else { serde_json::from_slice(body).ok()? };
            return Some((request.path?.split('?').next()?.to_owned(), body));
        }
    }
    None
}

fn answer(host: &mut dyn Host, path: &str, body: &Json) -> Tried<(&'static str, Json)> {
    let entities = |meaning: &Meaning, key: &'static str| -> Json {
        let entity = |own: &Mention| {
            let members = [(key, &own.entity), ("value", &own.value)].into_iter();
            members.chain(own.label.parts()).map(|(key, own)| (key, own.clone())).collect::<Json>()
        };
        meaning.mentions.iter().map(entity).collect()
    };
    let intent = |meaning: &Meaning| json!({"name": meaning.intent, "confidence": meaning.confidence});
    let found = match (path, body["message"].as_str(), body["text"].as_str()) {
        (WEBHOOK, Some(text), _) => {
            let sender = body["sender"].as_str().unwrap_or("default");
            let reply = host.say(sender, text)?;
            let nlp = json!({"intent": intent(&reply.meaning), "entities": entities(&reply.meaning, "name")});
            let message = |own: super::Message| {
                let buttons: Json = own.buttons.iter().map(|title| json!({ "title": title })).collect();
                let mut message =
                    json!({"recipient_id": sender, "text": own.text, "buttons": buttons, "nlp": nlp});
                own.media.first().into_iter().for_each(|image| message["image"] = json!(image));
                message
            };
            reply.heard().into_iter().map(message).collect()
        }
        ("/model/parse", _, Some(text)) => {
            let meaning = host.parse(&[text.to_owned()])?.pop().unwrap_or_default();
            json!({"text": text, "intent": intent(&meaning), "entities": entities(&meaning, "entity")})
        }
        ("/" | "/status" | "/version", ..) => json!({"version": host.name()}),
        _ => {
            let error = format!("POST a sender and a message to {WEBHOOK}, or a text to /model/parse");
            return Ok(("404 Not Found", json!({ "error": error })));
        }
    };
    Ok(("200 OK", found))
}
