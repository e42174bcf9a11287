//! Renames a symbol in every file of its project, and checks the rules as they would then be.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::Position;

use super::has_extension;
use crate::language::data;
use crate::language::diagnostic::wording::folded;
use crate::language::diagnostic::{Error, Errors};
use crate::language::source::Source;
use crate::tools::ide::rename::{self, DataWalk, Refusal, Renaming, Symbol, Usage};
use crate::tools::ide::{FileRole, Model};
use crate::workspace::{Root, Workspace};

/// A sheet or a house rule that can see the symbol, with one of its files, by which it is found again.
struct Reader {
    file: PathBuf,
    model: Arc<Model>,
}

/// A project's files, by kind.
#[derive(Default)]
struct ProjectFiles {
    rules: Vec<PathBuf>,
    data: Vec<PathBuf>,
    templates: Vec<PathBuf>,
}

#[cfg_attr(not(feature = "lsp"), allow(dead_code))]
impl Workspace {
    /// The name at a place, if it may be renamed.
    pub(crate) fn name_to_rename(&self, file: &Path, at: Position) -> Result<Usage, Refusal> {
        let (subject, root) = (self.subject(file).map_err(Error::from)?, self.root_of_path(file));
        let (project, store) = (self.project(&root)?, self.store(&root)?);
        let mut walk = DataWalk::new(&project, &store);
        if !matches!(subject.role, FileRole::Rules(_))
            && let Some(node) = data::parse(&subject.source, &mut Errors::default())
        {
            walk.file(&node);
        }
        rename::usage_at(&subject, subject.positions().offset(at), walk.usages)
    }

    pub(crate) fn rename_at(&self, file: &Path, at: Position, new: &str) -> Result<Renaming, Refusal> {
        let (symbol, root) = (self.name_to_rename(file, at)?.symbol, self.root_of_path(file));
        let mut renaming = Renaming::new(symbol.clone(), new);
        if new == symbol.name {
            return Ok(renaming);
        }
        rename::refuse_spelling(&symbol, new)?;
        let files = match symbol.is_local() {
            true => ProjectFiles { rules: vec![file.to_owned()], ..ProjectFiles::default() },
            false => self.project_files(&root)?,
        };
        let readers = self.readers_of(&symbol, &files.rules, &mut renaming)?;
        if !symbol.is_local() {
            self.rename_in_data(&root, &symbol, &readers, &files.data, &mut renaming)?;
        }

        // Data may switch on several house rules together, or be of a built-in sheet that extends the project's own.
        let sheets_of_data = if symbol.is_local() { Vec::new() } else { self.store(&root)?.sheets() };
        let programs = readers.iter().map(|reader| reader.model.program());
        for program in programs.chain(sheets_of_data.iter().map(|sheet| sheet.program())) {
            renaming.add(symbol.places_in_rules(program))?;
            rename::refuse_clash(program, &symbol, new)?;
        }
        self.refuse_changed_meaning(&renaming, &readers)?;

        for template in &files.templates {
            let template = self.read_regular_file(template).map_err(Error::from)?;
            renaming.leave(rename::use_in_template(&template, &symbol.name));
        }
        Ok(renaming)
    }

    /// All of its folder, since data may lie anywhere there, and the buffers that it serves.
    fn project_files(&self, root: &Root) -> Result<ProjectFiles, Error> {
        let project = self.project(root)?;
        let mut paths: BTreeSet<PathBuf> = self.editing().buffers.keys().cloned().collect();
        if let Some(folder) = project.files().folder() {
            for path in project.files().list(".", true)? {
                let path = path.trim_start_matches("./");
                let file = folder.shown_path(path);
                let is_ours = ["rules", "ron", "j2"].iter().any(|extension| has_extension(&file, extension))
                    || (path.starts_with("data/") && has_extension(&file, "json"));
                if is_ours && folder.regular_file(path).is_ok() {
                    paths.insert(file);
                }
            }
        }
        let mut files = ProjectFiles::default();
        for path in paths.into_iter().filter(|path| self.root_of_path(path) == *root) {
            match &path {
                _ if self.is_rules(&path) => files.rules.push(path),
                _ if has_extension(&path, "j2") => files.templates.push(path),
                _ => files.data.push(path),
            }
        }
        Ok(files)
    }

    fn readers_of(&self, symbol: &Symbol, rules: &[PathBuf], renaming: &mut Renaming) -> Result<Vec<Reader>, Refusal> {
        let mut readers: Vec<Reader> = Vec::new();
        for file in rules {
            let subject = self.subject(file).map_err(Error::from)?;
            let Some(model) = subject.model() else { continue };
            if !model.reads(&symbol.file) {
                // Rules that are in no sound sheet may be meant for this one.
                if model.sheet().is_none() {
                    renaming.leave(rename::use_of_word(&subject.source.whole(), &symbol.name));
                }
            } else if let Some(error) = &model.error {
                return Err(Refusal::unsound(error));
            } else if !readers.iter().any(|reader| Arc::ptr_eq(&reader.model, model)) {
                readers.push(Reader { file: file.clone(), model: model.clone() });
            }
        }
        Ok(readers)
    }

    fn rename_in_data(
        &self,
        root: &Root,
        symbol: &Symbol,
        readers: &[Reader],
        files: &[PathBuf],
        renaming: &mut Renaming,
    ) -> Result<(), Refusal> {
        let (project, store) = (self.project(root)?, self.store(root)?);
        let mut walk = DataWalk::new(&project, &store);
        let may_name_it = |source: &Source| folded(source.text()).contains(&folded(&symbol.name));

        let mut tables = HashSet::new();
        for Reader { model, .. } in readers {
            let Some(sheet) = model.sheet() else { continue };
            for feed in &sheet.program().feeds {
                for source in feed.layers.iter().flat_map(|layer| model.named_by("data", &layer.path)) {
                    // Each sheet that inherits a table would find the same in it.
                    let table = (feed.name.source().name(), feed.name.range().start);
                    if tables.insert((source.name(), table)) && may_name_it(source) {
                        walk.table(sheet, feed, &data::parse_setting(&source.whole())?);
                    }
                }
            }
        }

        for file in files {
            let source = self.read_regular_file(file).map_err(Error::from)?;
            if !may_name_it(&source) {
                continue;
            }
            let is_read = data::parse_setting(&source.whole()).is_ok_and(|node| walk.file(&node));
            if !is_read && !self.is_a_table(root, &source) {
                walk.unread.push(source.whole());
            }
        }

        let ours = walk.usages.into_iter().filter(|usage| usage.symbol.is(symbol));
        // A hidden value is written `inherited_hp`, which holds its name but is not it.
        renaming.add(ours.map(|usage| usage.span).filter(|span| folded(span.text()) == folded(&symbol.name)))?;
        let marks = if symbol.is_case() { walk.marks } else { Vec::new() };
        renaming.leave(walk.unread.iter().chain(&marks).filter_map(|text| rename::use_of_word(text, &symbol.name)));
        Ok(())
    }

    fn is_a_table(&self, root: &Root, source: &Source) -> bool {
        matches!(self.role_of_data(root, source), FileRole::Table(..))
    }

    fn refuse_changed_meaning(&self, renaming: &Renaming, readers: &[Reader]) -> Result<(), Refusal> {
        let mut host = self.host.clone();
        for source in renaming.new_sources() {
            Arc::make_mut(&mut host.files).insert(Path::new(source.name()), source.text());
        }
        let after = Self::at(self.home_root.clone(), host, self.options.clone())?;
        for Reader { file, model } in readers {
            if let Some(renamed) = after.subject(file).map_err(Error::from)?.model() {
                renaming.compare(model, renamed)?;
            }
        }
        Ok(())
    }
}
