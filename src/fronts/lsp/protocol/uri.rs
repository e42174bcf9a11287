//! The protocol's addresses as paths, and back.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use crate::language::project::file_system::{Disk, FileSystem};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// What no address may hold, though some editors send it as it is.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// How paths are written. It is an argument, so that both ways can be tested on one machine.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum System {
    Unix,
    Windows,
}

const THIS_SYSTEM: System = if cfg!(windows) { System::Windows } else { System::Unix };

/// Escapes what the editor should have, in each address of a message.
pub(crate) fn mend_all(params: &mut Value) {
    match params {
        Value::Array(items) => items.iter_mut().for_each(mend_all),
        Value::Object(fields) => {
            for (key, value) in fields {
                match (key.as_str(), value) {
                    ("uri" | "rootUri", Value::String(address)) => *address = mended(address),
                    (_, value) => mend_all(value),
                }
            }
        }
        _ => {}
    }
}

fn mended(address: &str) -> String {
    let mut mended = String::new();
    for (position, piece) in address.split('%').enumerate() {
        if position > 0 {
            let is_escape = piece.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
            mended += if is_escape { "%" } else { "%25" };
        }
        mended.extend(utf8_percent_encode(piece, FORBIDDEN));
    }
    mended
}

/// The path as the editor spells it. A buffer that is no file is known by its address.
pub(crate) fn to_spelt_path(uri: &Uri) -> PathBuf {
    path_on(THIS_SYSTEM, uri).unwrap_or_else(|| uri.as_str().to_owned()).into()
}

/// One path for a file, however its address is spelt.
pub(crate) fn to_path(uri: &Uri) -> PathBuf {
    let Some(path) = path_on(THIS_SYSTEM, uri).map(PathBuf::from) else { return uri.as_str().into() };
    // The file may not be saved yet, and nor may its folder.
    let real = |folder: &Path| Some(Disk.real_path(folder).ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(real).unwrap_or_else(|| path.clone())
}

pub(crate) fn from_path(path: &Path) -> Option<Uri> {
    address_on(THIS_SYSTEM, path.to_str().filter(|_| path.is_absolute())?)
}

/// `None` for what is no file.
pub(crate) fn path_on(system: System, uri: &Uri) -> Option<String> {
    if !uri.scheme()?.eq_lowercase("file") {
        return None;
    }
    let text = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    let host = uri.authority().map(|host| host.as_str()).filter(|host| !matches!(*host, "" | "localhost"));
    let path = match host {
        Some(host) => format!("//{}{text}", percent_decode_str(host).decode_utf8_lossy()),
        None if system == System::Windows && text.get(2..3) == Some(":") => text.trim_start_matches('/').to_owned(),
        None => text.into_owned(),
    };
    Some(if system == System::Windows { path.replace('/', r"\") } else { path })
}

/// `path` is a whole one.
pub(crate) fn address_on(system: System, path: &str) -> Option<Uri> {
    let path = if system == System::Windows { path.replace('\\', "/") } else { path.to_owned() };
    // A share's host follows two slashes, and a drive follows three.
    let slashes = match path.as_bytes() {
        [b'/', b'/', ..] => "",
        [b'/', ..] => "//",
        _ => "///",
    };
    format!("file:{slashes}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}
