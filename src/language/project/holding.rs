//! What a sheet needs from its project in order to hold other sheets, or to read data that names other files.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::load::{Load, Wanted, holds_itself};
use super::modules::Loaded;
use super::named_files::FileFinder;
use super::{Catalogue, Project, SheetStore};
use crate::language::check::{self, HeldSheet, Program};
use crate::language::data;
use crate::language::diagnostic::{Errors, Result};
use crate::language::sheet::{Gathering, Identity, Instance, Sheet};
use crate::language::source::Source;

/// The sheets that the modules name as types, and then those that these hold.
pub(super) fn held_sheets(load: &Load, loaded: &mut Loaded<'_>, errors: &mut Errors) -> Vec<Sheet> {
    let sheet_names = LazyCell::new(|| {
        let files = load.store.project.layers().flat_map(|files| Catalogue::new(files).files);
        files.filter_map(|file| Some(file.sheet()?.text().to_owned())).collect::<HashSet<String>>()
    });
    let (mut held, errors_before) = (Vec::new(), errors.count());
    for name in check::undeclared_types(&loaded.modules) {
        if name.text() == loaded.lineage[0] {
            errors.push(holds_itself(name, [].iter()));
        } else if sheet_names.contains(name.text()) {
            held.extend(errors.take(load.sheet(name, &[])));
        }
    }
    // Its types are unknown now, which is no further error.
    loaded.modules[0].incomplete |= errors.count() > errors_before;
    for sheet in held.clone().iter().flat_map(|sheet: &Sheet| &sheet.identity().held) {
        if held.iter().all(|known| known.name() != sheet.name()) {
            held.push(sheet.clone());
        }
    }
    held
}

pub(super) fn as_types(held: &[Sheet]) -> Vec<HeldSheet<'_>> {
    held.iter()
        .filter_map(|sheet| Some(HeldSheet { name: sheet.identity().header.as_ref()?, program: sheet.program() }))
        .collect()
}

/// Comes after the sheet's own tables and constants are filled.
pub(super) fn finish(program: &mut Program, identity: &mut Identity, held: &[Sheet], gathering: Gathering<'_>) {
    identity.own_bytes = identity.sources.iter().map(|source| source.text().len()).sum();
    if held.is_empty() {
        return;
    }
    program.add_rows(gathering.rows);
    program.fill_held_tables(&as_types(held));
    identity.members = gathering.members;
    identity.held = held.to_vec();
    identity.sources.extend(held.iter().flat_map(|sheet| sheet.identity().sources.iter().cloned()));
    let mut seen = HashSet::new();
    identity.sources.retain(|source| seen.insert(source.name().to_owned()));
}

/// Whether any file of a sheet has changed, or of one that its data has needed, such as one with house rules.
pub(super) fn has_changed(old: &Sheet, fresh: &Sheet) -> Result<bool> {
    let differ = |old: &Sheet, new: &Sheet| {
        let [old, new] =
            [old, new].map(|sheet| sheet.every_source().into_iter().map(|file| (file.name(), file.text())));
        !old.eq(new)
    };
    if differ(old, fresh) {
        return Ok(true);
    }
    let (Some(old), Some(fresh)) = (SheetStore::behind(old), SheetStore::behind(fresh)) else { return Ok(false) };
    for variant in old.sheets() {
        if differ(&variant, &Load::new(fresh.clone(), fresh.finder()).compile_again(&variant)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Project {
    /// The sheet as this project has it, with the house rules and the rows that some data has brought to `like`.
    #[cfg(feature = "tools")]
    pub(crate) fn sheet_like(&self, like: &Sheet) -> Result<Sheet> {
        let sheet = SheetStore::new(self.clone()).analyse_like(like)?.into_sheet()?;
        like.identity().brought_rows.iter().try_fold(sheet, |sheet, rows| sheet.with_rows(rows.clone()))
    }

    /// The files that the data names are looked for in this project, which may have more than the sheet's had.
    pub(crate) fn instance_from_source(&self, sheet: &Sheet, source: &Source) -> Result<Instance> {
        let Some(store) = SheetStore::behind(sheet) else { return sheet.instance_from_source(source) };
        let mut errors = Errors::default();
        let Some(node) = data::parse(source, &mut errors) else { return errors.or_some(None) };
        let finder = FileFinder::new(Arc::new(self.clone()), None);
        Load::new(store, Arc::new(finder)).instance(&node, Wanted::Sheet(sheet), &[], errors)
    }
}
