//! Gathers a sheet's files: those of the sheets that it extends, its own, and the house rules that apply.

use std::collections::HashMap;
use std::sync::Arc;

use super::allowance::Allowance;
use super::catalogue::{Catalogues, RulesFile};
use super::{Files, HouseRule, Project, files};
use crate::language::check::{Module, Viewer};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::source::Span;
use crate::language::syntax::{self, ast::Item};

pub(super) struct Loaded<'a> {
    pub(super) modules: Vec<Module>,
    /// The project in which each module's paths are read.
    pub(super) homes: Vec<&'a Files>,
    pub(super) lineage: Vec<String>,
    pub(super) is_built_in: bool,
    /// The sheet's name, in its header.
    pub(super) header: Option<Span>,
}

struct Loader<'a, 'e> {
    project: &'a Project,
    catalogues: Catalogues<'a>,
    loaded: Loaded<'a>,
    /// Modules by the name of their source.
    indices: HashMap<String, usize>,
    /// Whether each sheet that a house rule extends is in the lineage. Asking the catalogue goes through every file.
    in_lineage: HashMap<String, bool>,
    allowance: &'e mut Allowance,
    errors: &'e mut Errors,
}

pub(super) fn load<'a>(
    project: &'a Project,
    name: &Span,
    with: &'a [HouseRule],
    allowance: &mut Allowance,
    errors: &mut Errors,
) -> Result<Loaded<'a>> {
    let mut catalogues = Catalogues::new(project);
    let sheets = ancestry(&mut catalogues, name, allowance)?;
    let lineage = sheets.iter().filter_map(|file| Some(file.sheet()?.text().to_owned())).collect();
    let is_built_in = sheets[0].home.is_built_in();
    let loaded =
        Loaded { modules: Vec::new(), homes: Vec::new(), lineage, is_built_in, header: sheets[0].sheet().cloned() };
    let (indices, in_lineage) = (HashMap::new(), HashMap::new());
    let mut loader = Loader { project, catalogues, loaded, indices, in_lineage, allowance, errors };
    for (rank, sheet) in sheets.into_iter().rev().enumerate() {
        loader.add_with_uses(sheet, rank)?;
    }
    // Each of the data's house rules comes after the one before, as if it used it. The project's come after them all.
    let mut previous = None;
    for (position, house_rule) in with.iter().chain(&project.house_rules).enumerate() {
        let first = loader.loaded.modules.len();
        match loader.house_rule(house_rule) {
            Ok(file) => file.into_iter().try_for_each(|file| loader.add_with_uses(file, Viewer::HOUSE_RULE))?,
            Err(error) => loader.errors.extend(error),
        }
        for module in &mut loader.loaded.modules[first..] {
            module.uses.extend(previous);
        }
        if position < with.len() && first < loader.loaded.modules.len() {
            previous = Some(first);
        }
    }
    Ok(loader.loaded)
}

/// The sheet, then each that it extends.
fn ancestry<'a>(catalogues: &mut Catalogues<'a>, name: &Span, allowance: &mut Allowance) -> Result<Vec<RulesFile<'a>>> {
    let mut sheets = vec![catalogues.sheet(name)?];
    while let Some(parent) = sheets.last().and_then(RulesFile::extends).cloned() {
        allowance.name(&parent)?;
        let file = catalogues.sheet(&parent)?;
        if sheets.iter().any(|earlier| earlier.source == file.source) {
            let error = Diagnostic::new(Code::Cycle, format!("the sheet `{}` extends itself", parent.text()))
                .help("give the new sheet a name of its own");
            return Err(sheets
                .iter()
                .filter_map(RulesFile::extends)
                .take(20)
                .fold(error, |error, parent| error.label(parent, "extended here"))
                .into());
        }
        sheets.push(file);
    }
    Ok(sheets)
}

impl<'a> Loader<'a, '_> {
    /// The house rule's file, if it applies to this sheet.
    fn house_rule(&mut self, house_rule: &'a HouseRule) -> Result<Option<RulesFile<'a>>> {
        let file = match house_rule {
            HouseRule::Loose(source, home) => {
                RulesFile::new(home.as_ref().unwrap_or(self.project.files()), String::new(), source.clone())
            }
            HouseRule::Named(path) => {
                let path = files::join("rules", path)?;
                self.catalogues.file(self.project.holder(&path), &path)?
            }
        };
        let Some(target) = file.house_rule_of() else {
            let mut errors = Errors::default();
            syntax::parse_file(&file.source, &mut errors);
            errors.or(())?;
            let start = file
                .header
                .as_ref()
                .map_or_else(|| file.source.span(file.source.line_range(0)), |header| header.span.clone());
            let error = Diagnostic::new(Code::NotAHouseRule, format!("`{}` is not a house rule", file.source.name()))
                .label(&start, "it starts here");
            return Err(error.help(format!("start it with `extends {}`", self.loaded.lineage[0])).into());
        };
        Ok(self.is_in_lineage(target)?.then_some(file))
    }

    fn is_in_lineage(&mut self, name: &Span) -> Result<bool> {
        if let Some(&known) = self.in_lineage.get(name.text()) {
            return Ok(known);
        }
        let sheet = self.catalogues.sheet(name)?;
        let is_ours = self.loaded.lineage.iter().any(|ours| sheet.sheet().is_some_and(|name| name.text() == ours));
        self.in_lineage.insert(name.text().to_owned(), is_ours);
        Ok(is_ours)
    }

    fn add_with_uses(&mut self, file: RulesFile<'a>, rank: usize) -> Result<()> {
        let mut next = self.loaded.modules.len();
        self.add(file, Viewer { rank, unit: next })?;
        while let Some(module) = self.loaded.modules.get(next).cloned() {
            for declaration in &module.file.declarations {
                let Item::Use { path } = &declaration.item else { continue };
                self.allowance.name(path)?;
                if self.errors.is_full() {
                    self.loaded.modules[next].incomplete = true;
                    break;
                }
                match self.add_used(path, module.viewer, self.loaded.homes[next]) {
                    Ok(used) => self.loaded.modules[next].uses.push(used),
                    Err(error) => {
                        self.errors.extend(error.map(|error| error.label(path, "used here")));
                        self.loaded.modules[next].incomplete = true;
                    }
                }
            }
            next += 1;
        }
        Ok(self.allowance.verdict()?)
    }

    fn add_used(&mut self, written: &Span, user: Viewer, home: &'a Files) -> Result<usize> {
        let path = files::join("rules", written.text())?;
        // What extends the built-in rules may also build on their files.
        let home =
            if home.exists(&path) || user.rank == 0 || !Files::BUILT_IN.exists(&path) { home } else { Files::BUILT_IN };
        if let Some(&index) = self.indices.get(&home.name(&path)) {
            return Ok(index);
        }
        let file = self.catalogues.file(home, &path).map_err(|error| {
            let others = if error.kind() == Code::MissingFile {
                home.list("rules", false).unwrap_or_default()
            } else {
                Vec::new()
            };
            error.suggest(written, others.iter().filter_map(|path| path.strip_prefix("rules/")))
        })?;
        let Some(header) = file.header.clone() else { return self.add(file, user) };
        let help = match file.house_rule_of() {
            Some(target) if user.rank == Viewer::HOUSE_RULE && self.is_in_lineage(target)? => {
                return self.add(file, Viewer { unit: self.loaded.modules.len(), ..user });
            }
            Some(_) => "a house rule is switched on with `--with`, or used by another house rule of its sheet",
            None => "to build on a sheet, start this file with `extends`",
        };
        let error = Diagnostic::new(
            Code::BadUse,
            format!("`{}` has a header of its own, so it cannot be used here", written.text()),
        );
        Err(error.label(written, "used here").label(&header.span, "its header").help(help).into())
    }

    fn add(&mut self, file: RulesFile<'a>, viewer: Viewer) -> Result<usize> {
        let next = self.loaded.modules.len();
        if let Some(&index) = self.indices.get(file.source.name()) {
            return Ok(index);
        }
        self.allowance.read_rules(&file.source)?;
        let parsed = Arc::new(syntax::parse_file(&file.source, self.errors));
        self.indices.insert(file.source.name().to_owned(), next);
        self.loaded.modules.push(Module { file: parsed, viewer, uses: Vec::new(), incomplete: false });
        self.loaded.homes.push(file.home);
        Ok(next)
    }
}
