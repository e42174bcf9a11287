//! The protocol's addresses as paths, and back.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// One path for a file, however its address is spelt. A buffer that is no file is known by its address.
pub(crate) fn to_path(uri: &Uri) -> PathBuf {
    if !uri.scheme().is_some_and(|scheme| scheme.eq_lowercase("file")) {
        return uri.as_str().into();
    }
    let text = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    let path = match uri.authority().map(|host| host.as_str()).filter(|host| !matches!(*host, "" | "localhost")) {
        Some(host) => PathBuf::from(format!("//{host}{text}")),
        None if cfg!(windows) => text.trim_start_matches('/').into(),
        None => PathBuf::from(&*text),
    };
    // The file may not be saved yet, and nor may its folder.
    let real = |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(real).unwrap_or_else(|| path.clone())
}

pub(crate) fn from_path(path: &Path) -> Option<Uri> {
    let mut text = path.to_str().filter(|_| path.is_absolute())?.to_owned();
    if cfg!(windows) {
        text = text.replace('\\', "/").replace("//?/UNC/", "//").replace("//?/", "/");
    }
    let slashes = if text.starts_with("//") { "" } else { "//" };
    format!("file:{slashes}{}", utf8_percent_encode(&text, ESCAPED)).parse().ok()
}
