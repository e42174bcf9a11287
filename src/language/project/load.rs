//! One reading of an instance or of a sheet, with all the parents, house rules and members that it names.
//!
//! Invariant: a file is read once, and a member's file is evaluated once, however often each is named.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use super::named_files::{FileFinder, FileKind, Home};
use super::sheet_store::{SheetKey, SheetStore};
use super::{Analysis, HouseRule};
use crate::language::data::{self, Directive, Mention, Node, Room};
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Result, too_deep, wording};
use crate::language::limits::{
    DATA_SHEET_BYTES, DATA_SHEETS, DATA_VALUES, MEMBER_LEVELS, NAMED_FILE_BYTES, NESTING, PARENTS, grouped,
};
use crate::language::sheet::{
    Instance, Member, MemberFinder, Setting, Sheet, Stack, SwitchedOn, argument, too_many_levels, wrong_member,
};
use crate::language::source::{Source, Span};

/// A failing member may have spent a whole budget, so no more are read after this many.
const FAILED_MEMBERS: usize = 5;

/// Which sheet some data is to be read as.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(super) enum Wanted<'a> {
    /// The one that it names, or that its nearest parent does.
    Any,
    Named(&'a Span),
    Sheet(&'a Sheet),
    /// As `Any`, and failing that, the one that is held.
    Member(&'a Sheet),
}

pub(super) struct Load {
    pub(super) store: Arc<SheetStore>,
    finder: Arc<FileFinder>,
    /// By the text that names it, and its name there.
    found: RefCell<HashMap<(String, String, FileKind), Rc<Found>>>,
    /// By the file's own name.
    parsed: RefCell<HashMap<String, Result<Rc<Node>>>>,
    /// By the file's name, and the held sheet's.
    members: RefCell<HashMap<(String, String), MemberOutcome>>,
    /// The sheets being compiled and the members being read, outermost first.
    open_sheets: RefCell<Vec<SheetKey>>,
    open_members: RefCell<Vec<Link>>,
    spent: RefCell<Spent>,
    /// How deep in its holders the member being read lies.
    depth: Cell<usize>,
}

type MemberOutcome = Result<Arc<Member>>;

/// A data file or a house rule that has been read.
pub(super) struct Found {
    source: Source,
    home: Home,
    path: String,
}

/// A place that names a file. A member that is written in place names none.
struct Link {
    at: Span,
    file: Option<String>,
}

#[derive(Default)]
struct Spent {
    file_bytes: usize,
    values: u64,
    sheets: HashSet<SheetKey>,
    sheet_bytes: usize,
    failures: Vec<Error>,
}

/// A house rule that data switches on.
pub(super) struct With {
    found: Rc<Found>,
    at: Span,
}

/// What the files of some data say, once they have all been found.
struct Lineage {
    parents: Vec<Rc<Node>>,
    sheet_name: Option<Span>,
}

pub(super) struct Resolved {
    pub(super) sheet: Sheet,
    sheet_name: Span,
    pub(super) parents: Vec<Rc<Node>>,
}

impl Load {
    pub(super) fn new(store: Arc<SheetStore>, finder: Arc<FileFinder>) -> Self {
        Self {
            store,
            finder,
            found: RefCell::default(),
            parsed: RefCell::default(),
            members: RefCell::default(),
            open_sheets: RefCell::default(),
            open_members: RefCell::default(),
            spent: RefCell::default(),
            depth: Cell::new(0),
        }
    }

    /// `errors` are those that did not stop the parsing.
    pub(super) fn instance(
        &self,
        node: &Node,
        wanted: Wanted<'_>,
        settings: &[Setting],
        errors: Errors,
    ) -> Result<Instance> {
        let Resolved { sheet, sheet_name, parents } = self.resolve(node, wanted)?;
        let files = stacked(node, &parents);
        if let Wanted::Member(held) = wanted
            && !sheet.is_or_extends(held.name())
        {
            let named_at = self.open_members.borrow().last().map_or_else(|| node.head(), |link| link.at.clone());
            return Err(wrong_member(sheet.name(), held.name(), &named_at).label(&sheet_name, "its sheet").into());
        }
        let mut room = Room::default();
        let instance = sheet.instance_from_stack(&Stack { files: &files, settings }, self, &mut room, errors)?;
        if let Wanted::Member(_) = wanted {
            let mut spent = self.spent.borrow_mut();
            spent.values += room.used();
            if spent.values > DATA_VALUES {
                return Err(past_limit(&format!("{} values in its members", grouped(DATA_VALUES)), &node.head()).into());
            }
        }
        Ok(instance)
    }

    /// Finds the data's parents and its sheet, and reads none of its inputs.
    pub(super) fn resolve(&self, node: &Node, wanted: Wanted<'_>) -> Result<Resolved> {
        let Lineage { parents, sheet_name } = self.lineage(node, wanted)?;
        let sheet_name = match (sheet_name, wanted) {
            (Some(name), _) => name,
            (None, Wanted::Member(held)) => argument("sheet", held.name()),
            (None, _) => return Err(data::names_no_sheet(node).into()),
        };
        let with = self.house_rules(&stacked(node, &parents), &sheet_name, wanted)?;
        Ok(Resolved { sheet: self.sheet_for(&sheet_name, wanted, &with)?, sheet_name, parents })
    }

    fn lineage(&self, node: &Node, wanted: Wanted<'_>) -> Result<Lineage> {
        let mut sheet_name = match wanted {
            Wanted::Named(name) => Some(name.clone()),
            Wanted::Sheet(sheet) => Some(argument("sheet", sheet.name())),
            Wanted::Any | Wanted::Member(_) => None,
        };
        let (mut parents, mut links): (Vec<Rc<Node>>, Vec<Link>) = (Vec::new(), Vec::new());
        loop {
            let last = parents.last().map_or(node, |parent| parent);
            sheet_name = sheet_name.or_else(|| last.name.clone());
            let Some(parent) = self.mentions(Directive::Extends, last, sheet_name.as_ref(), wanted)?.pop() else {
                return Ok(Lineage { parents, sheet_name });
            };
            let found = self.find(&parent, FileKind::Data)?;
            refuse_circle(&links, &parent.span, found.source.name(), "extends")?;
            if parents.len() == PARENTS {
                return Err(past_limit(&format!("{PARENTS} files that extend each other"), &parent.span).into());
            }
            links.push(Link { at: parent.span.clone(), file: Some(found.source.name().to_owned()) });
            parents.push(self.parse(&found.source, &parent.span)?);
        }
    }

    /// Nothing, if the sheet has an input of this name.
    fn mentions(
        &self,
        directive: Directive,
        file: &Node,
        sheet_name: Option<&Span>,
        wanted: Wanted<'_>,
    ) -> Result<Vec<Mention>> {
        if !directive.is_in(file) {
            return Ok(Vec::new());
        }
        // A sheet with errors may be mended by the data's house rules. If not, they are reported then.
        let sheet = match (sheet_name, wanted) {
            (Some(name), _) => self.sheet_for(name, wanted, &[]).ok(),
            (None, Wanted::Member(held)) => Some(held.clone()),
            (None, _) => None,
        };
        if sheet.is_some_and(|sheet| directive.is_an_input_of(sheet.program())) {
            return Ok(Vec::new());
        }
        Ok(directive.mentions(file)?)
    }

    /// The inherited ones come first. Each is switched on once.
    fn house_rules(&self, files: &[&Node], sheet_name: &Span, wanted: Wanted<'_>) -> Result<Vec<With>> {
        let mut all: Vec<With> = Vec::new();
        for file in files.iter().rev() {
            for path in self.mentions(Directive::Without, file, Some(sheet_name), wanted).unwrap_or_default() {
                self.drop_house_rules(&mut all, &path, sheet_name, wanted)?;
            }
            let mut names: HashSet<String> = all.iter().map(|with| with.found.source.name().to_owned()).collect();
            for mention in self.mentions(Directive::With, file, Some(sheet_name), wanted)? {
                let found = self.find(&mention, FileKind::HouseRule)?;
                if names.insert(found.source.name().to_owned()) {
                    all.push(With { found, at: mention.span });
                }
            }
        }
        Ok(all)
    }

    /// For `without: ["with"]`, `"with[one.rules]"` or `"with.one"`.
    fn drop_house_rules(
        &self,
        all: &mut Vec<With>,
        path: &Mention,
        sheet_name: &Span,
        wanted: Wanted<'_>,
    ) -> Result<()> {
        let (root, rest) = path.text.split_once(['[', '.']).unwrap_or((&path.text, ""));
        let is_input = || {
            self.sheet_for(sheet_name, wanted, &[]).is_ok_and(|sheet| Directive::With.is_an_input_of(sheet.program()))
        };
        if Directive::named(root) != Some(Directive::With) || is_input() {
            return Ok(());
        }
        let stem = |name: &str| super::look_up::file_name(name).trim_end_matches(".rules").to_owned();
        let (dropped, before) = (stem(rest.trim_matches([']', '"', ' '])), all.len());
        all.retain(|with| !dropped.is_empty() && stem(&with.found.path) != dropped);
        if all.len() == before {
            return Err(data::not_inherited(&path.span, &path.text).help("no parent switches that on").into());
        }
        Ok(())
    }

    /// The caller's own sheet serves if it can, since its handles work with no other as quickly.
    fn sheet_for(&self, name: &Span, wanted: Wanted<'_>, with: &[With]) -> Result<Sheet> {
        if let Wanted::Sheet(known) | Wanted::Member(known) = wanted
            && wording::folded(known.name()) == wording::folded(name.text())
        {
            let switched_on = known.identity().with.iter().map(|rule| rule.source.name());
            if with.is_empty() || switched_on.eq(with.iter().map(|with| with.found.source.name())) {
                return Ok(known.clone());
            }
        }
        let sheet = self.sheet(name, with)?;
        let is_used = |with: &&With| sheet.identity().rules.iter().any(|file| file.name() == with.found.source.name());
        let Some(idle) = with.iter().find(|with| !is_used(with)) else { return Ok(sheet) };
        let message = format!("`{}` is no house rule of `{}`", idle.found.source.name(), sheet.name());
        Err(Diagnostic::new(Code::IdleHouseRule, message)
            .label(&idle.at, "switched on here")
            .help("switch it on in data of the sheet that it extends, such as a member")
            .into())
    }

    pub(super) fn sheet(&self, name: &Span, with: &[With]) -> Result<Sheet> {
        let key: SheetKey =
            (name.text().to_owned(), with.iter().map(|with| with.found.source.name().to_owned()).collect());
        let open = self.open_sheets.borrow().clone();
        if let Some(start) = open.iter().position(|outer| *outer == key) {
            return Err(holds_itself(name, open[start + 1..].iter().map(|(name, _)| name)).into());
        }
        if open.len() > MEMBER_LEVELS {
            return Err(too_many_levels(name).into());
        }
        let is_new = self.spent.borrow_mut().sheets.insert(key.clone());
        let at = with.last().map_or(name, |with| &with.at);
        if self.spent.borrow().sheets.len() > DATA_SHEETS {
            return Err(past_limit(&format!("{DATA_SHEETS} sheets and lists of house rules"), at).into());
        }
        if self.spent.borrow().sheet_bytes > DATA_SHEET_BYTES {
            return Err(past_limit(&format!("{} MiB of rules and tables", DATA_SHEET_BYTES >> 20), at).into());
        }
        let sheet = self.store.get_or_compile(&key, !open.is_empty(), || self.analyse(name, with)?.into_sheet())?;
        if is_new {
            self.spent.borrow_mut().sheet_bytes += sheet.identity().own_bytes;
        }
        Ok(sheet)
    }

    /// Checks a sheet as far as it can, with the data's house rules before the project's.
    pub(super) fn analyse(&self, name: &Span, with: &[With]) -> Result<Analysis> {
        let rule = |With { found, .. }: &With| {
            let home = (!matches!(found.home, Home::Loose(_))).then(|| self.finder.files(&found.home).clone());
            HouseRule::Loose(found.source.clone(), home)
        };
        let rules: Vec<HouseRule> = with.iter().map(rule).collect();
        let files = with.iter().map(|with| with.found.source.name().to_owned());
        self.open_sheets.borrow_mut().push((name.text().to_owned(), files.collect()));
        let analysis = self.store.project.analyse_in(self, name, &rules);
        self.open_sheets.borrow_mut().pop();
        let mut analysis = analysis?;
        let switched_on = |With { found, .. }: &With| SwitchedOn {
            source: found.source.clone(),
            saved_name: found.path.strip_prefix("rules/").unwrap_or(&found.path).to_owned(),
        };
        analysis.identity.with = with.iter().map(switched_on).collect();
        Ok(analysis)
    }

    /// A sheet that was compiled for some data's house rules, as its files are now.
    pub(super) fn compile_again(&self, sheet: &Sheet) -> Result<Sheet> {
        let with = |rule: &SwitchedOn| {
            let mention = Mention { text: rule.saved_name.clone(), span: argument("with", &rule.saved_name) };
            Ok(With { found: self.find(&mention, FileKind::HouseRule)?, at: mention.span })
        };
        let with: Vec<With> = sheet.identity().with.iter().map(with).collect::<Result<_>>()?;
        self.sheet(&argument("sheet", sheet.name()), &with)
    }

    /// Checks a sheet again, with its data's house rules as they were read.
    #[cfg(feature = "tools")]
    pub(super) fn analyse_like(&self, sheet: &Sheet) -> Result<Analysis> {
        let with = |SwitchedOn { source, saved_name }: &SwitchedOn| {
            let home = if source.is_built_in() { Home::BuiltIn } else { Home::Project };
            let found = Found { source: source.clone(), home, path: saved_name.clone() };
            With { found: Rc::new(found), at: argument("with", saved_name) }
        };
        self.analyse(&argument("sheet", sheet.name()), &sheet.identity().with.iter().map(with).collect::<Vec<_>>())
    }

    fn find(&self, mention: &Mention, kind: FileKind) -> Result<Rc<Found>> {
        let key = (mention.span.source().name().to_owned(), mention.text.clone(), kind);
        if let Some(found) = self.found.borrow().get(&key) {
            return Ok(found.clone());
        }
        let place = self.finder.find(mention, kind)?;
        let files = self.finder.files(&place.home);
        // A file that is named in several ways is still read once.
        let own_key = (String::new(), files.name(&place.path), kind);
        let known = self.found.borrow().get(&own_key).cloned();
        let found = match known {
            Some(found) => found,
            None => {
                let source = files.read(&place.path).map_err(|error| error.label(&mention.span, "named here"))?;
                self.spent.borrow_mut().file_bytes += source.text().len();
                if self.spent.borrow().file_bytes > NAMED_FILE_BYTES {
                    let limit = format!("{} MiB in the files that it names", NAMED_FILE_BYTES >> 20);
                    return Err(past_limit(&limit, &mention.span).into());
                }
                Rc::new(Found { source, home: place.home.clone(), path: place.path })
            }
        };
        self.found.borrow_mut().extend([(key, found.clone()), (own_key, found.clone())]);
        Ok(found)
    }

    fn parse(&self, source: &Source, named_at: &Span) -> Result<Rc<Node>> {
        let parse = || {
            let mut errors = Errors::default();
            let node = data::parse(source, &mut errors);
            errors.or_some(node).map(Rc::new)
        };
        let node = self.parsed.borrow_mut().entry(source.name().to_owned()).or_insert_with(parse).clone();
        node.map_err(|error| error.map(|error| error.label(named_at, "named here")))
    }

    fn member_in_file(&self, held: &Sheet, mention: &Mention) -> Result<Arc<Member>> {
        let found = self.find(mention, FileKind::Data)?;
        let name = found.source.name();
        refuse_circle(&self.open_members.borrow(), &mention.span, name, "holds")?;
        let key = (name.to_owned(), held.name().to_owned());
        if let Some(member) = self.members.borrow().get(&key) {
            return member.clone();
        }
        let node = self.parse(&found.source, &mention.span)?;
        let member = self.evaluate(held, &node, Link { at: mention.span.clone(), file: Some(name.to_owned()) });
        // Only the nearest holder is pointed at, or a long chain would bury the error.
        let is_held_by_name = |error: &Diagnostic| error.labels().iter().any(|label| label.text == "held here");
        let label =
            |error: Diagnostic| if is_held_by_name(&error) { error } else { error.label(&mention.span, "held here") };
        let member = member.map_err(|error| error.map(label));
        self.members.borrow_mut().insert(key, member.clone());
        member
    }

    fn evaluate(&self, held: &Sheet, node: &Node, link: Link) -> Result<Arc<Member>> {
        if self.open_members.borrow().len() == MEMBER_LEVELS {
            return Err(too_many_levels(&link.at).into());
        }
        self.open_members.borrow_mut().push(link);
        let instance = self.instance(node, Wanted::Member(held), &[], Errors::default());
        self.open_members.borrow_mut().pop();
        Ok(Arc::new(Member::evaluate(instance?)?))
    }
}

impl MemberFinder for Load {
    fn member(&self, held: &Sheet, node: &Node, depth: usize) -> Result<Arc<Member>> {
        if let Some(last) = self.spent.borrow().failures.get(FAILED_MEMBERS - 1) {
            return Err(last.clone());
        }
        let outer_depth = self.depth.get();
        if outer_depth + depth > NESTING {
            return Err(too_deep(&node.head()).help("flatten the data").into());
        }
        self.depth.set(outer_depth + depth);
        let member = match Mention::of(node) {
            Some(mention) => self.member_in_file(held, &mention),
            None => self.evaluate(held, node, Link { at: node.head(), file: None }),
        };
        self.depth.set(outer_depth);
        member.inspect_err(|error| self.spent.borrow_mut().failures.push(error.clone()))
    }
}

fn stacked<'a>(node: &'a Node, parents: &'a [Rc<Node>]) -> Vec<&'a Node> {
    [node].into_iter().chain(parents.iter().map(|parent| &**parent)).collect()
}

fn past_limit(limit: &str, at: &Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("this data is past the limit of {limit}"))
        .label(at, "the limit is reached here")
        .help("build it from fewer or smaller files")
}

/// Fails if `file`, which is named at `at`, is one that `links` have led to already.
fn refuse_circle(links: &[Link], at: &Span, file: &str, verb: &str) -> Result<(), Diagnostic> {
    let Some(start) = links.iter().position(|link| link.file.as_deref() == Some(file)) else { return Ok(()) };
    let circle = &links[start + 1..];
    let others: Vec<&str> = circle.iter().filter_map(|link| link.file.as_deref()).collect();
    let way = if others.is_empty() { String::new() } else { format!(", by way of {}", wording::list(others, "and")) };
    let error = Diagnostic::new(Code::Cycle, format!("`{file}` {verb} itself{way}"))
        .label(at, "the circle closes here")
        .help("take one file out of the circle");
    Err(circle.iter().take(20).fold(error, |error, link| error.label(&link.at, format!("{verb} this"))))
}

pub(super) fn holds_itself<'a>(name: &Span, others: impl ExactSizeIterator<Item = &'a String>) -> Diagnostic {
    let way = if others.len() == 0 { String::new() } else { format!(", by way of {}", wording::list(others, "and")) };
    Diagnostic::new(Code::RecursiveType, format!("the sheet `{}` holds itself{way}", name.text()))
        .label(name, "held here")
        .help("no sheet may hold itself; a new sheet that extends it may hold it")
}
