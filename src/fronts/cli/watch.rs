//! `--watch`: runs a command again whenever a file that it may read is saved.
//!
//! Folders are watched, not files, because an editor may save by renaming a new file over the old. An event only prompts a
//! survey, and the command runs if the survey differs. So swap files, reads and the command's own output start nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::workspace::ProjectOptions;
use super::{find, output, report};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::project::{Files, Project};

/// A save is often several events.
const SETTLING: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(super) struct Watch {
    /// Run again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

impl Watch {
    /// Runs `command` once, or with `--watch`, for ever. It reads `named` and their projects, and writes `output`.
    pub(super) fn run<'a>(
        &self,
        project: &'a ProjectOptions,
        named: impl IntoIterator<Item = &'a PathBuf>,
        output: Option<&Path>,
        command: impl Fn() -> Result<()>,
    ) -> Result<()> {
        if !self.watch {
            return command();
        }
        let named: Vec<&PathBuf> = named.into_iter().chain(&project.with).collect();
        if named.iter().any(|path| *path == Path::new("-")) {
            let message = "`--watch` cannot read standard input twice: name a file\n";
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        let (mut scope, mut last) = (Scope::default(), None);
        loop {
            // Watching starts before the survey, so a save is never missed between the two.
            scope.widen(project.root.as_deref(), &named);
            let (sender, events) = mpsc::channel();
            let _watcher = scope.watch(sender).map_err(unwatchable)?;
            let survey = scope.survey(output);
            if last.as_ref() != Some(&survey) {
                last.iter().for_each(|last| announce(last, &survey));
                match command() {
                    Err(error) if output::is_closed_pipe(&error) => return Err(error),
                    Err(error) => report::error(&error),
                    Ok(()) => {}
                }
                report::note("watching for changes; Ctrl-C stops");
                last = Some(survey);
            }
            _ = events.recv().map_err(unwatchable)?;
            std::thread::sleep(SETTLING);
        }
    }
}

/// When each file was saved, and its length.
type Survey = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// Absolute paths, which need not exist. It never shrinks, so a folder that goes is seen when it comes back.
#[derive(Default)]
struct Scope {
    trees: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Scope {
    fn widen(&mut self, root: Option<&Path>, named: &[&PathBuf]) {
        let mut roots =
            vec![root.map(Path::to_owned).or_else(|| find::root_above(Path::new("."))).unwrap_or(".".into())];
        for path in named {
            roots.extend(if path.is_dir() { Some(path.as_path()) } else { path.parent() }.and_then(find::root_above));
            if path.is_dir() { &mut self.trees } else { &mut self.files }.extend([absolute(path), real(path)]);
        }
        self.trees.extend(roots.iter().flat_map(|root| Files::FOLDERS.map(|name| real(&root.join(name)))));
    }

    fn watch(&self, sender: mpsc::Sender<notify::Result<notify::Event>>) -> notify::Result<RecommendedWatcher> {
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(sender, config)?;
        let holders =
            self.trees.iter().chain(&self.files).filter_map(|path| path.ancestors().skip(1).find(|up| up.is_dir()));
        let mut folders: BTreeMap<PathBuf, _> =
            holders.map(|folder| (real(folder), RecursiveMode::NonRecursive)).collect();
        folders
            .extend(self.trees.iter().filter(|tree| tree.is_dir()).map(|tree| (real(tree), RecursiveMode::Recursive)));
        let is_covered =
            |folder: &Path| folder.ancestors().skip(1).any(|up| folders.get(up) == Some(&RecursiveMode::Recursive));
        for (folder, mode) in folders.iter().filter(|(folder, _)| !is_covered(folder)) {
            // One that has just gone is no fault.
            watcher.watch(folder, *mode).or_else(|error| if folder.is_dir() { Err(error) } else { Ok(()) })?;
        }
        Ok(watcher)
    }

    fn survey(&self, output: Option<&Path>) -> Survey {
        let under = |tree: &PathBuf| {
            let paths = Project::open(tree).map(|folder| folder.files().list(".", true)).unwrap_or_default();
            paths.into_iter().filter(|path| is_source(path)).map(|path| real(&tree.join(path))).collect::<Vec<_>>()
        };
        let output = output.map(real);
        let files = self.trees.iter().flat_map(under).chain(self.files.iter().map(|file| real(file)));
        files
            .filter(|file| Some(file) != output.as_ref())
            .filter_map(|file| file.metadata().ok().map(|metadata| (file, (metadata.modified().ok(), metadata.len()))))
            .collect()
    }
}

/// A template may include a file of any kind, though not an editor's backup.
fn is_source(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    [".rules", ".ron", ".j2"].iter().any(|end| path.ends_with(end))
        || (path.contains("/templates/") && !path.ends_with(['~', '#']))
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| absolute(path))
}

fn announce(before: &Survey, after: &Survey) {
    let here = real(Path::new("."));
    let changed: BTreeSet<&PathBuf> =
        before.keys().chain(after.keys()).filter(|file| before.get(*file) != after.get(*file)).collect();
    let names = changed.iter().map(|file| file.strip_prefix(&here).unwrap_or(file).display());
    report::line("");
    report::note(&format!("{} changed", wording::list(names, "and")));
}

fn unwatchable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Unwatchable, format!("cannot watch for changes: {error}"))
        .help("name fewer folders, or leave out `--watch`")
}
