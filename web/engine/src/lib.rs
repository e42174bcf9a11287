//! `rulec::Workspace` for JavaScript. Each method is the Rust one of the same name, and adds nothing to it.

mod answer;

use wasm_bindgen::prelude::*;

use answer::{Failure, JsDiagnostics, JsFiles, JsReport, answer, diagnostics, keys, report, values};

/// A panic would otherwise be thrown with no message.
#[wasm_bindgen(start, skip_typescript)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// A project in memory, over the built-in one, with every tool of the `rulec` command.
#[wasm_bindgen]
pub struct Workspace(rulec::Workspace);

#[wasm_bindgen]
impl Workspace {
    /// Texts by their paths: `rules/game.rules`, `data/ann.ron`.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &JsFiles) -> Result<Workspace, JsValue> {
        let texts: Option<Vec<String>> = values(files).iter().map(JsValue::as_string).collect();
        let texts = texts.ok_or_else(|| JsError::new("each file must be a string"))?;
        Ok(Self(rulec::Workspace::from_sources(keys(files).into_iter().zip(texts)).map_err(Failure::from)?))
    }

    /// Changes one file. An edit to data that no rules read compiles nothing again.
    #[wasm_bindgen(js_name = setSource)]
    pub fn set_source(&mut self, path: &str, text: &str) -> Result<(), Failure> {
        Ok(self.0.set_source(path, text)?)
    }

    /// A copy, with one file added or changed.
    #[wasm_bindgen(js_name = withSource)]
    pub fn with_source(&self, path: &str, text: &str) -> Result<Workspace, Failure> {
        Ok(Self(self.0.with_source(path, text)?))
    }

    /// A copy with one more house rule on, as by `--with`.
    #[wasm_bindgen(js_name = withHouseRule)]
    pub fn with_house_rule(&self, file: &str) -> Result<Workspace, Failure> {
        Ok(Self(self.0.with_house_rule(file)?))
    }

    /// A copy in which a house rule may be for none of the sheets used.
    #[wasm_bindgen(js_name = withIdleHouseRulesAllowed)]
    pub fn with_idle_house_rules_allowed(&self) -> Result<Workspace, Failure> {
        Ok(Self(self.0.with_idle_house_rules_allowed()?))
    }

    /// A copy with an input changed, as by `--set level=9`.
    #[wasm_bindgen(js_name = withSetting)]
    pub fn with_setting(&self, setting: &str) -> Result<Workspace, Failure> {
        Ok(Self(self.0.with_setting(setting)?))
    }

    /// A copy that reads all data as one sheet, as by `--sheet`.
    #[wasm_bindgen(js_name = withSheet)]
    pub fn with_sheet(&self, name: &str) -> Result<Workspace, Failure> {
        Ok(Self(self.0.with_sheet(name)?))
    }

    /// What the user should know of the work so far.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes()
    }

    /// The rules, data and templates, with the built-in ones.
    pub fn contents(&self) -> Result<JsReport, Failure> {
        report(self.0.contents())
    }

    /// The text of a file.
    pub fn source(&self, file: &str) -> Result<String, Failure> {
        Ok(self.0.source(file)?)
    }

    /// A row for each data file, with its sheets and the named values.
    pub fn summarise(&self, files: Vec<String>, names: Vec<String>) -> Result<JsReport, Failure> {
        report(self.0.summarise(&borrowed(&files), &borrowed(&names)))
    }

    /// Every file that goes into a data file's values.
    pub fn dependencies(&self, file: &str) -> Result<JsReport, Failure> {
        report(self.0.dependencies(file))
    }

    /// A sheet's inputs, with their types, titles and groups.
    #[wasm_bindgen(js_name = blankForm)]
    pub fn blank_form(&self, sheet: &str) -> Result<JsReport, Failure> {
        report(self.0.blank_form(sheet))
    }

    /// A data file's form, with what it gives and inherits.
    pub fn form(&self, file: &str) -> Result<JsReport, Failure> {
        report(self.0.form(file))
    }

    /// A data file's text with the RON `value` at a path; with none, without what is there.
    pub fn edit(&self, file: &str, path: &str, value: Option<String>) -> Result<String, Failure> {
        Ok(self.0.edit(file, path, value.as_deref())?)
    }

    /// A file's text, formatted.
    pub fn format(&self, file: &str) -> Result<String, Failure> {
        Ok(self.0.format(file)?)
    }

    /// Every value of one data file.
    pub fn eval(&self, file: &str) -> Result<JsReport, Failure> {
        report(self.0.eval(file))
    }

    /// As `eval`, but its text is a template's.
    #[wasm_bindgen(js_name = evalThrough)]
    pub fn eval_through(&self, file: &str, template: &str) -> Result<JsReport, Failure> {
        report(self.0.eval_through(file, template))
    }

    /// Data files or folders as one document, through a template such as `markdown`.
    pub fn render(&self, files: Vec<String>, template: &str) -> Result<String, Failure> {
        Ok(self.0.render(&borrowed(&files), template)?)
    }

    /// Finds every error in some files; with none, in the whole project.
    pub fn check(&self, files: Vec<String>) -> Result<JsReport, Failure> {
        report(self.0.check(&borrowed(&files)))
    }

    /// Compares the rules with some expected files; with none, with all of them.
    pub fn lock(&self, files: Vec<String>) -> Result<JsReport, Failure> {
        let lock = self.0.lock(&borrowed(&files))?;
        answer(&lock, lock.error.as_ref().map_or(&[], rulec::Error::diagnostics))
    }

    /// How the value at a path came about.
    pub fn explain(&self, file: &str, path: &str) -> Result<JsReport, Failure> {
        report(self.0.explain(file, path))
    }

    /// The value of an expression, which may read a data file's names.
    pub fn calc(&self, expression: &str, file: Option<String>) -> Result<JsReport, Failure> {
        report(self.0.calc(expression, file.as_deref()))
    }

    /// The exact odds of an expression.
    pub fn odds(&self, expression: &str, file: Option<String>) -> Result<JsReport, Failure> {
        report(self.0.odds(expression, file.as_deref()))
    }

    /// The odds of several expressions, as a list.
    #[wasm_bindgen(js_name = compareOdds)]
    pub fn compare_odds(&self, expressions: Vec<String>, file: Option<String>) -> Result<JsReport, Failure> {
        report(self.0.compare_odds(&borrowed(&expressions), file.as_deref()))
    }

    /// One roll. The same seed always gives the same roll.
    pub fn roll(&self, expression: &str, file: Option<String>, seed: u64) -> Result<JsReport, Failure> {
        report(self.0.roll(expression, file.as_deref(), seed))
    }

    /// What the house rules and settings move.
    pub fn diff(&self, files: Vec<String>, show: Vec<String>) -> Result<JsReport, Failure> {
        report(self.0.diff(&borrowed(&files), &borrowed(&show)))
    }

    /// What has moved in one file since another workspace.
    #[wasm_bindgen(js_name = diffFrom)]
    pub fn diff_from(&self, before: &Workspace, file: &str) -> Result<JsReport, Failure> {
        report(self.0.diff_from(&before.0, file))
    }

    /// How a file differs from the `other`; with none, from its parent.
    pub fn compare(&self, file: &str, other: Option<String>) -> Result<JsReport, Failure> {
        report(self.0.compare(file, other.as_deref()))
    }

    /// A row for each file and each combination of `vary`.
    pub fn table(
        &self,
        files: Vec<String>,
        vary: Vec<String>,
        show: Vec<String>,
        filter: Option<String>,
    ) -> Result<JsReport, Failure> {
        report(self.0.table(&borrowed(&files), &borrowed(&vary), &borrowed(&show), filter.as_deref()))
    }

    /// Finds the figures in printed blocks that do not follow from the rest.
    pub fn audit(&self, files: Vec<String>) -> Result<JsReport, Failure> {
        report(self.0.audit(&borrowed(&files)))
    }

    /// Turns printed blocks into data files, as a list of `{file, text}`.
    pub fn import(&self, files: Vec<String>, keep: bool) -> Result<JsReport, Failure> {
        report(self.0.import(&borrowed(&files), keep))
    }

    /// The errors and warnings that an editor shows for one file.
    pub fn diagnose(&self, file: &str) -> Result<JsDiagnostics, Failure> {
        diagnostics(&self.0.diagnose(file))
    }

    /// The Language Server Protocol's hover at a place, counted from 0.
    pub fn hover(&self, file: &str, line: u32, column: u32) -> Result<JsReport, Failure> {
        report(self.0.hover(file, line, column))
    }

    /// Its completions at a place.
    pub fn complete(&self, file: &str, line: u32, column: u32) -> Result<JsReport, Failure> {
        report(self.0.complete(file, line, column))
    }
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}
