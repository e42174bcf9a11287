//! `rulec lsp` as a child process, spoken to over its standard streams.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

pub(crate) struct Server {
    pub(crate) process: Child,
    messages: Receiver<Value>,
}

impl Server {
    pub(crate) fn start() -> Self {
        Self::start_with(&["--stdio"])
    }

    pub(crate) fn start_with(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulec"));
        let mut process =
            command.arg("lsp").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header.strip_prefix("Content-Length: ").unwrap().trim_end().parse().unwrap();
                let mut body = vec![0; 2 + length];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(body.strip_prefix(b"\r\n").unwrap()).unwrap());
                header.clear();
            }
        });
        Self { process, messages }
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.process.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn send_body(&mut self, body: &[u8]) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send_body(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string().as_bytes());
    }

    pub(crate) fn ask(&mut self, method: &str, params: Value) {
        self.send_body(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string().as_bytes());
    }

    pub(crate) fn receive(&self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(60)).expect("the server is silent");
        assert_eq!(message["jsonrpc"], "2.0");
        message
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let body = r#"{"jsonrpc":"2.0","id":0,"method":"shutdown"}"#;
        _ = self.process.stdin.take().map(|mut input| write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()));
        _ = self.process.wait();
    }
}

pub(crate) fn uri(path: &Path) -> String {
    let escape = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let path = path.to_str().unwrap().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", path.trim_start_matches('/').bytes().map(escape).collect::<String>())
}
