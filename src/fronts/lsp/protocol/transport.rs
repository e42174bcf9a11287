//! Reads and writes messages. The reading is not `lsp_server`'s, which stops for good at a malformed message, drops a
//! request whose `id` it cannot hold, and allocates whatever a header claims.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message, RequestId};
use serde_json::{Value, json};

use super::uri;
use crate::language::limits::MESSAGE_BYTES;

/// What arrived in place of a message.
pub(crate) struct Malformed {
    pub(crate) id: Option<RequestId>,
    pub(crate) code: ErrorCode,
    pub(crate) reason: String,
}

pub(crate) enum Outgoing {
    Message(Message),
    /// `lsp_server` has no response with a null `id`.
    Refusal(Malformed),
}

/// The next message; `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let unparsed = |reason: String| Malformed { id: None, code: ErrorCode::ParseError, reason };
    let Some(length) = read_length(input)? else {
        return Some(Err(unparsed("a message needs a `Content-Length` header".to_owned())));
    };
    if length > MESSAGE_BYTES {
        io::copy(&mut input.take(length), &mut io::sink()).ok()?;
        return Some(Err(unparsed(format!("this message is past the limit of {} MiB", MESSAGE_BYTES >> 20))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    Some(
        serde_json::from_slice(&body)
            .map_err(|error| unparsed(format!("this is not JSON: {error}")))
            .and_then(classify),
    )
}

/// Reads a block of headers, and gives the length that it states.
fn read_length(input: &mut impl BufRead) -> Option<Option<u64>> {
    let (mut length, mut is_begun) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(MESSAGE_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() && is_begun {
            return Some(length);
        }
        is_begun |= !line.trim().is_empty();
        // After a wrong length, the rest of that body comes before the next header on its line.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        }
    }
}

fn classify(mut json: Value) -> Result<Message, Malformed> {
    uri::mend_all(&mut json);
    let id = json.get("id").and_then(|id| serde_json::from_value(id.clone()).ok());
    let message = match (json.get("method"), json.get("id")) {
        (Some(_), Some(_)) => serde_json::from_value(json).map(Message::Request),
        (Some(_), None) => serde_json::from_value(json).map(Message::Notification),
        (None, _) => serde_json::from_value(json).map(Message::Response),
    };
    let reason = "a request is an object with a `method`, and an `id` that is an integer or a string";
    message.map_err(|_| Malformed { id, code: ErrorCode::InvalidRequest, reason: reason.to_owned() })
}

pub(crate) fn write(output: &mut impl Write, outgoing: &Outgoing) -> io::Result<()> {
    match outgoing {
        Outgoing::Message(message) => message.write(output),
        Outgoing::Refusal(Malformed { id, code, reason }) => {
            let body = json!({"jsonrpc": "2.0", "id": id, "error": {"code": *code as i32, "message": reason}});
            let body = body.to_string();
            write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
            output.flush()
        }
    }
}
