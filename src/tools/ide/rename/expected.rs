//! The names in an expected file: the inputs that a case sets, the outputs that it prints, and the functions that it calls.

use super::data::{DataWalk, Flow, between_quotes, field, items, name_in};
use crate::language::check::Target;
use crate::language::data::{self, Node, Shape};
use crate::language::project::files;
use crate::language::sheet::{Sheet, argument};
use crate::language::source::Span;
use crate::language::value::Type;

impl DataWalk<'_> {
    /// `None` if it is no expected file.
    pub(super) fn expected_file(&mut self, file: &Node) -> Option<()> {
        let sheet_name = name_in(field(file, "sheet")?);
        for case in items(field(file, "cases")?) {
            match self.sheet_of_case(&sheet_name, case) {
                Some(sheet) => {
                    self.settings(&sheet, case);
                    self.printed(&sheet, case);
                    self.calls(&sheet, case);
                }
                None => self.unread.push(case.span.clone()),
            }
        }
        Some(())
    }

    /// A case's file may switch house rules on.
    fn sheet_of_case(&self, sheet_name: &Span, case: &Node) -> Option<Sheet> {
        let text = match field(case, "file") {
            Some(file) => {
                let path = files::join("data", file.word()?).ok()?;
                self.project.holder(&path).read(&path).ok()?.whole()
            }
            None => argument("no data file", "()"),
        };
        self.store.sheet_named_for(&data::parse_setting(&text).ok()?, sheet_name).ok()
    }

    fn settings(&mut self, sheet: &Sheet, case: &Node) {
        for (path, value) in field(case, "set").and_then(Node::entries).unwrap_or_default() {
            if let Some(ty) = self.input_path(sheet, &name_in(path.node())) {
                self.value(sheet, ty, value, Flow::Given);
            }
        }
    }

    fn printed(&mut self, sheet: &Sheet, case: &Node) {
        for (key, name, value) in field(case, "printed").and_then(Node::fields).unwrap_or_default() {
            if let Some(rule) = sheet.program().find(name) {
                self.note(sheet, &between_quotes(key), Target::Rule(rule));
                self.value(sheet, &sheet.program()[rule].ty, value, Flow::Printed);
            }
        }
    }

    fn calls(&mut self, sheet: &Sheet, case: &Node) -> Option<()> {
        let (program, name) = (sheet.program(), name_in(field(case, "function")?));
        let function = program.find(name.text())?;
        self.note(sheet, &name, Target::Rule(function));
        for row in items(field(case, "rows")?) {
            let [arguments, printed] = items(row) else { continue };
            for (node, parameter) in items(arguments).iter().zip(&program[function].parameters) {
                self.value(sheet, &program[parameter.local].ty, node, Flow::Printed);
            }
            self.value(sheet, &program[function].ty, printed, Flow::Printed);
        }
        Some(())
    }

    /// Gives whether the node is one.
    pub(super) fn erratum(&mut self, sheet: &Sheet, ty: &Type, node: &Node) -> bool {
        if !matches!(node.shape, Shape::Fields(_)) || node.word() != Some("Erratum") {
            return false;
        }
        for value in ["printed", "derived"].into_iter().filter_map(|name| field(node, name)) {
            self.value(sheet, ty, value, Flow::Printed);
        }
        true
    }
}
