//! Reports and errors as plain JavaScript values, which their reader need not free.

use std::fmt::Display;

use rulec::{Diagnostic, Report};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("answer.d.ts");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Report")]
    pub type JsReport;

    #[wasm_bindgen(typescript_type = "Diagnostic[]")]
    pub type JsDiagnostics;

    #[wasm_bindgen(typescript_type = "Readonly<Record<string, string>>")]
    pub type JsFiles;

    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;

    #[wasm_bindgen(js_namespace = Object)]
    pub fn keys(files: &JsFiles) -> Vec<String>;

    #[wasm_bindgen(js_namespace = Object)]
    pub fn values(files: &JsFiles) -> Vec<JsValue>;

    #[wasm_bindgen(js_namespace = Object)]
    fn assign(target: JsValue, source: JsValue) -> JsValue;
}

/// A fault in the user's files. It is thrown as a `RulecError`.
pub struct Failure(rulec::Error);

impl From<rulec::Error> for Failure {
    fn from(error: rulec::Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        let diagnostics = Report::of_diagnostics(error.diagnostics()).ok();
        let fields = serde_json::json!({ "name": "RulecError", "diagnostics": diagnostics });
        assign(JsError::new(&format!("{error:#}")).into(), to_js(&fields))
    }
}

#[derive(Serialize)]
struct Answer<'a, T> {
    text: String,
    data: &'a T,
    json: String,
    diagnostics: Report,
}

pub fn answer(report: &(impl Display + Serialize), diagnostics: &[Diagnostic]) -> Result<JsReport, Failure> {
    let answer = Answer {
        text: report.to_string(),
        data: report,
        json: to_json(report),
        diagnostics: Report::of_diagnostics(diagnostics)?,
    };
    Ok(to_js(&answer).unchecked_into())
}

pub fn report(outcome: rulec::Result<Report>) -> Result<JsReport, Failure> {
    let report = outcome?;
    answer(&report, report.warnings())
}

pub fn diagnostics(diagnostics: &[Diagnostic]) -> Result<JsDiagnostics, Failure> {
    Ok(to_js(&Report::of_diagnostics(diagnostics)?).unchecked_into())
}

fn to_js(value: &impl Serialize) -> JsValue {
    parse(&to_json(value))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect_throw("a report is JSON already")
}
