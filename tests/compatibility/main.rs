//! Files and programs that were written for release 0.1. Every later release must pass these unchanged: add, never edit.
//!
//! The values in `printed/` are worked from the formulas in `project/`, or for `built_in/`, are the book's.

#[cfg(feature = "cli")]
mod command_line;
#[cfg(feature = "cli")]
mod first_release;
mod library;
#[cfg(feature = "cli")]
mod second_release;

use std::path::{Path, PathBuf};

use serde_json::Value;

fn frozen(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility").join(path)
}

fn text(path: &str) -> String {
    std::fs::read_to_string(frozen(path)).unwrap()
}

fn printed(name: &str) -> Value {
    serde_json::from_str(&text(&format!("printed/{name}.json"))).unwrap()
}

/// Objects may gain keys; nothing else may change.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    fn keeps(now: &Value, then: &Value) -> bool {
        match (now, then) {
            (Value::Object(now), Value::Object(then)) => {
                then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
            }
            (Value::Array(now), Value::Array(then)) => {
                now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
            }
            _ => now == then,
        }
    }
    assert!(keeps(now, then), "{now}\nno longer holds\n{then}");
}
