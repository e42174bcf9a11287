//! Reads the cases of an expected file, and evaluates each.

use super::Lock;
use super::compare::{Subject, leaves};
use super::form::{call, fields, list, malformed, quoted};
use crate::language::check::{Role, RuleId};
use crate::language::data::{Node, Reader};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::project::files;
use crate::language::sheet::{Instance, Sheet};
use crate::language::source::Span;
use crate::language::value::Value;

impl Lock<'_> {
    pub(super) fn expected(&mut self, file: &Node) -> Result<()> {
        let [Some(sheet), Some(cases)] = fields(file, "Expected", ["sheet", "cases"])? else {
            return Err(malformed(file, "`sheet` and `cases`").into());
        };
        let sheet = self.sheet(&quoted(sheet)?);
        for case in list(cases)? {
            let outcome = self.case(sheet.as_ref(), case);
            self.errors.take_new(outcome);
            (self.hooks.passed)(&case.span);
        }
        Ok(())
    }

    fn case(&mut self, sheet: Option<&Sheet>, case: &Node) -> Result<()> {
        let [file, set, printed, function, rows, _source, _worked] =
            fields(case, "case", ["file", "set", "printed", "function", "rows", "source", "worked"])?;
        match (file, printed, function, rows) {
            (Some(file), Some(printed), None, None) => {
                let values = printed.fields().ok_or_else(|| malformed(printed, "printed values by name"))?;
                self.checked += values.iter().map(|(.., value)| leaves(value)).sum::<usize>();
                sheet.map_or(Ok(()), |sheet| self.block(sheet, file, set, values))
            }
            (_, None, Some(function), Some(rows)) => {
                self.checked += list(rows)?.iter().map(|row| Ok(leaves(call(row)?.1))).sum::<Result<usize>>()?;
                sheet.map_or(Ok(()), |sheet| self.calls(sheet, file, set, function, rows))
            }
            _ => Err(malformed(case, "`file` and `printed`, or `function` and `rows`").into()),
        }
    }

    fn block(
        &mut self,
        sheet: &Sheet,
        file: &Node,
        set: Option<&Node>,
        printed: Vec<(&Span, &str, &Node)>,
    ) -> Result<()> {
        let instance = self.instance(sheet, Some(file), set)?;
        let sheet = instance.sheet();
        let values = sheet.evaluator_of_all().evaluate(&instance)?.values();
        let (program, file) = (sheet.program(), quoted(file)?);
        let rules: Vec<RuleId> = program.results().collect();
        for (span, name, node) in printed {
            let Some(position) = program.find(name).and_then(|rule| rules.iter().position(|&other| other == rule))
            else {
                let error =
                    Diagnostic::new(Code::Unanswered, format!("no output of `{}` answers `{name}`", sheet.name()))
                        .label(span, "printed, but not derived");
                self.errors.push_with(|| {
                    error.help("declare it with `output`").suggest(span, sheet.inputs().chain(sheet.outputs()))
                });
                continue;
            };
            let subject = Subject {
                instance: &instance,
                rule: rules[position],
                arguments: None,
                title: format!("`{}`: ", file.text()),
                name: name.to_owned(),
            };
            self.compare(&subject, node, &values[position]);
        }
        Ok(())
    }

    fn calls(
        &mut self,
        sheet: &Sheet,
        file: Option<&Node>,
        set: Option<&Node>,
        function: &Node,
        rows: &Node,
    ) -> Result<()> {
        let (name, instance) = (quoted(function)?, self.instance(sheet, file, set)?);
        let program = instance.sheet().program();
        let is_function = |name: &&str| program.find(name).is_some_and(|rule| program[rule].role == Role::Function);
        let rule = Some(name.text()).filter(is_function).and_then(|name| program.find(name)).ok_or_else(|| {
            let error =
                Diagnostic::new(Code::Unanswered, format!("`{}` has no function `{}`", sheet.name(), name.text()))
                    .label(&name, "printed, but not derived");
            error.suggest(&name, program.public_names().filter(is_function))
        })?;
        instance.refuse_missing_inputs(rule, &name)?;
        for row in list(rows)? {
            let outcome = self.row(&instance, rule, row);
            self.errors.take(outcome.map_err(|error| error.map(|error| error.label(&row.span, "for this row"))));
        }
        Ok(())
    }

    fn row(&mut self, instance: &Instance, rule: RuleId, row: &Node) -> Result<()> {
        let (program, (written, printed)) = (instance.sheet().program(), call(row)?);
        let parameters = &program[rule].parameters;
        if written.len() != parameters.len() {
            return Err(malformed(row, &wording::counted(parameters.len(), "argument")).into());
        }
        let mut errors = Errors::default();
        let mut reader = Reader::new(&program.types, &mut errors);
        let arguments: Option<Vec<Value>> = written
            .iter()
            .zip(parameters)
            .map(|(node, parameter)| reader.value(node, &program[parameter.local].ty, &parameter.domain))
            .collect();
        let arguments = Some(errors.or_some(arguments)?);
        let value = instance.sheet().call(instance, rule, arguments.clone())?;
        let name = format!(
            "{}({})",
            program[rule].name.text(),
            written.iter().map(|node| node.span.text()).collect::<Vec<_>>().join(", ")
        );
        self.compare(&Subject { instance, rule, arguments, title: String::new(), name }, printed, &value);
        Ok(())
    }

    fn instance(&self, sheet: &Sheet, file: Option<&Node>, set: Option<&Node>) -> Result<Instance> {
        let mut instance = match file.map(quoted).transpose()? {
            Some(file) => {
                let source = files::join("data", file.text()).and_then(|path| self.project.holder(&path).read(&path));
                sheet.instance_from_source(&source.map_err(|error| error.label(&file, "named here"))?)?
            }
            None => sheet.blank_instance(),
        };
        for (key, value) in
            set.map_or(Ok(Vec::new()), |set| set.entries().ok_or_else(|| malformed(set, "a map of paths to values")))?
        {
            let key = key.node();
            let is_plain = !key.span.text().contains('\\');
            let written = quoted(key).ok().filter(|_| is_plain).unwrap_or_else(|| key.span.clone());
            instance.set_node(&written, value)?;
        }
        if file.is_some() { (self.hooks.prepare)(instance) } else { Ok(instance) }
    }
}
