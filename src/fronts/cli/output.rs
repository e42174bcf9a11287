//! Where results go: standard output, or a file that is written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::{progress, report};
use crate::language::diagnostic::{Code, Diagnostic, Error, Result, wording};
use crate::language::project::file_system::{Disk, FileSystem};
use crate::tools::{render, style};

/// The `--format` of a command that has one form for people and one for programs.
#[derive(clap::ValueEnum, Clone, Copy, Default)]
pub(super) enum TextOrJson {
    #[default]
    Text,
    Json,
}

impl TextOrJson {
    /// Prints a whole report.
    pub(super) fn print<R: serde::Serialize>(self, report: &R, text: impl FnOnce(&R) -> String) -> Result<()> {
        let mut output = Output::stdout();
        match self {
            Self::Text => output.styled(&text(report))?,
            Self::Json => output.exact(&render::json(report)?)?,
        }
        output.finish()
    }
}

pub(super) struct Output {
    sink: Sink,
    colour: bool,
}

enum Sink {
    Stream(BufWriter<Box<dyn Write>>),
    /// The draft has no name, so nothing stays if the run is stopped.
    File {
        draft: BufWriter<File>,
        target: PathBuf,
    },
}

impl Output {
    pub(super) fn stdout() -> Self {
        Self {
            sink: Sink::Stream(BufWriter::new(Box::new(progress::Stdout))),
            colour: report::wants_colour(&io::stdout()),
        }
    }

    /// `-o FILE`, or standard output without one.
    pub(super) fn to(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else { return Ok(Self::stdout()) };
        let sink = sink(path).map_err(|error| unwritable(&path.display().to_string(), &error))?;
        Ok(Self { sink, colour: false })
    }

    /// Writes text for people, which may hold the marks of [`style`] and anything that a user typed.
    pub(super) fn styled(&mut self, text: &str) -> Result<()> {
        style::finish(text, self.colour).try_for_each(|piece| self.exact(&piece))
    }

    /// Writes text in a format that has done its own escaping.
    pub(super) fn exact(&mut self, text: &str) -> Result<()> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(text.as_bytes()).map_err(|error| unwritable("the output", &error)),
            Sink::File { draft, target } => {
                draft.write_all(text.as_bytes()).map_err(|error| unwritable(&target.display().to_string(), &error))
            }
        }
    }

    /// Without this, a file is left as it was.
    pub(super) fn finish(self) -> Result<()> {
        match self.sink {
            Sink::Stream(mut stream) => stream.flush().map_err(|error| unwritable("the output", &error)),
            Sink::File { draft, target } => {
                let written =
                    draft.into_inner().map_err(io::Error::from).and_then(|draft| put_in_place(draft, &target));
                written.map_err(|error| unwritable(&target.display().to_string(), &error))
            }
        }
    }

    /// Ends a failed run. A stream keeps what it was given, and a file is left as it was.
    pub(super) fn abandon(self) -> Result<()> {
        let Sink::File { target, .. } = &self.sink else { return self.finish() };
        report::note(&format!("`{}` was not written; leave out `-o` to see what did not fail", target.display()));
        Ok(())
    }
}

/// For a run that writes plain text to `path`. `flags` has each extension that promises another form, with the flag for that.
pub(super) fn note_plain_text(path: Option<&Path>, flags: &[(&str, &str)]) {
    let Some((path, end)) = path.zip(path.and_then(Path::extension)) else { return };
    if let Some((_, flag)) = flags.iter().find(|(extension, _)| end.eq_ignore_ascii_case(extension)) {
        report::note(&format!("`{}` gets plain text; for what its name says, add `{flag}`", path.display()));
    }
}

/// Whether `-o` names a folder: one that exists, or a path that ends in a separator.
pub(super) fn is_folder(path: &Path) -> bool {
    path != Path::new("-") && (path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator))
}

/// Writes each text to its path in `folder`, which is made if need be.
pub(super) fn write_files(folder: &Path, drafts: &[(PathBuf, String)]) -> Result<()> {
    if !drafts.is_empty() {
        std::fs::create_dir_all(folder).map_err(|error| unwritable(&folder.display().to_string(), &error))?;
    }
    for (written, (path, text)) in drafts.iter().enumerate() {
        write_one(path, text).inspect_err(|_| {
            let all = wording::counted(drafts.len(), "file");
            report::note(&format!("{written} of {all} written; the others are as they were"));
        })?;
    }
    Ok(())
}

fn write_one(path: &Path, text: &str) -> Result<()> {
    let mut file = Output::to(Some(path))?;
    file.exact(text)?;
    file.finish()
}

fn sink(path: &Path) -> io::Result<Sink> {
    // A device or a pipe must be written to, not replaced.
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Ok(Sink::Stream(BufWriter::new(Box::new(File::create(path)?))));
    }
    let target = if existing.is_some() { Disk.real_path(path)? } else { path.to_owned() };
    Ok(Sink::File { draft: BufWriter::new(tempfile::tempfile_in(folder_of(&target))?), target })
}

/// Copies the draft beside its target and renames it, so that the target is never seen half written.
fn put_in_place(mut draft: File, target: &Path) -> io::Result<()> {
    // Made as any new file is, and not private as a temporary one would be.
    let mut copy = tempfile::Builder::new().make_in(folder_of(target), |copy| File::create_new(copy))?;
    if let Ok(existing) = target.metadata() {
        copy.as_file().set_permissions(existing.permissions())?;
    }
    draft.rewind()?;
    io::copy(&mut draft, copy.as_file_mut())?;
    copy.persist(target)?;
    Ok(())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

pub(super) fn unwritable(name: &str, error: &io::Error) -> Error {
    let code = if error.kind() == io::ErrorKind::BrokenPipe { Code::ClosedPipe } else { Code::UnwritableFile };
    let why =
        if error.kind() == io::ErrorKind::NotFound { "no such folder".to_owned() } else { error.kind().to_string() };
    Diagnostic::new(code, format!("cannot write {name}: {why}"))
        .help("check that the folder exists, may be written to, and has room")
        .into()
}

/// Whether the reader has merely gone, as `head` does.
pub(super) fn is_closed_pipe(error: &Error) -> bool {
    error.diagnostics().iter().all(|diagnostic| diagnostic.kind() == Code::ClosedPipe)
}

/// Prints a whole result for people.
pub(super) fn print(text: &str) -> Result<()> {
    let mut output = Output::stdout();
    output.styled(text)?;
    output.finish()
}
