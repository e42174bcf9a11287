//! A compiled sheet, and what a host does with one: read instances, evaluate them, and take the results.

mod batch;
mod columns;
mod data_finder;
mod evaluator;
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
mod expression;
mod failure;
mod handle;
mod instance;
mod layers;
mod member;
pub(crate) mod origin;
mod overrides_behind;
mod ownership;
mod places;
mod plain;
mod plan;
mod results;
mod saved;
mod setting;
mod test_runner;
mod warns;
mod worker;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use batch::{Batch, BatchResults};
pub use evaluator::Evaluator;
#[cfg(feature = "tools")]
pub(crate) use expression::Expression;
pub use handle::{Input, Output, Scalar};
pub use instance::Instance;
pub(crate) use layers::{ProjectLink, Stack};
pub(crate) use member::{Gathering, Member, MemberFinder, Members, too_many_levels, wrong_member};
pub use results::Results;
pub(crate) use setting::{Setting, setting};

use crate::language::check::{self, NewRows, NewRowsKey, Program, RuleId};
use crate::language::data::path;
use crate::language::diagnostic::{Diagnostic, Result, file_too_large};
use crate::language::limits::FILE_BYTES;

use crate::language::source::{Source, Span};
use crate::language::tape::{self, Inputs, Layout, Plain};
use plan::Plan;

/// Checked rules, ready to evaluate. Get one from [`Project::sheet`](crate::Project::sheet).
///
/// A sheet never changes. Clones share it, and so may threads.
///
/// ```
/// let sheet = rulec::Project::from_sources([("rules/hero.rules", "
///     sheet Hero
///     input level: Int in 1..=20
///     output hp = 8 + 5 * (level - 1)
/// ")]).sheet("Hero")?;
///
/// #[derive(serde::Deserialize)]
/// struct Stats { hp: u32 }
///
/// let hero = sheet.instance_from_ron("Hero(level: 3)")?;
/// assert_eq!(sheet.evaluate(&hero)?.deserialize::<Stats>()?.hp, 18);
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone)]
pub struct Sheet(Arc<Compiled>);

struct Compiled {
    program: Program,
    identity: Identity,
    layout: Layout,
    blank: Inputs,
    /// Lowered when first needed: most evaluations never need it.
    plain: OnceLock<Plain>,
    whole: OnceLock<Arc<Plan>>,
    warns: OnceLock<Arc<Plan>>,
    /// The copies that [`Sheet::with_rows`] has made.
    widened: Mutex<HashMap<NewRowsKey, Sheet>>,
}

/// Where a sheet came from.
#[derive(Clone, Default)]
pub(crate) struct Identity {
    /// Its own name, then that of each sheet that it extends.
    pub(crate) lineage: Vec<String>,
    /// Whether its header is in the built-in rules.
    pub(crate) is_built_in: bool,
    /// Every rules and data file that it was built from, with those of the sheets that it holds.
    pub(crate) sources: Vec<Source>,
    /// Of those, its own rules files.
    pub(crate) rules: Vec<Source>,
    /// The size of its own rules and tables.
    pub(crate) own_bytes: usize,
    /// Its name, in its header.
    pub(crate) header: Option<Span>,
    /// The house rules that data has switched on, in order.
    pub(crate) with: Vec<SwitchedOn>,
    /// The sheets that it holds, directly or not.
    pub(crate) held: Vec<Sheet>,
    /// The members in its own tables and constants.
    pub(crate) members: Members,
    /// The rows that the members of some data have added to it, in order.
    pub(crate) brought_rows: Vec<NewRows>,
    pub(crate) link: Option<Arc<dyn ProjectLink>>,
}

/// A house rule that data names in `with`.
#[derive(Clone)]
pub(crate) struct SwitchedOn {
    pub(crate) source: Source,
    /// A name that finds it from anywhere in its project.
    pub(crate) saved_name: String,
}

impl Sheet {
    /// `program` must have been checked without errors.
    pub(crate) fn new(program: Program, identity: Identity) -> Result<Self> {
        let layout = Layout::new(&program);
        let blank = Inputs::blank(&program, &layout);
        if let Some(rule) = tape::overflowing_rule(&program) {
            return Err(check::too_long(&program[rule].name).into());
        }
        Ok(Self(Arc::new(Compiled {
            program,
            identity,
            layout,
            blank,
            plain: OnceLock::new(),
            whole: OnceLock::new(),
            warns: OnceLock::new(),
            widened: Mutex::default(),
        })))
    }

    /// The name in the sheet's header.
    pub fn name(&self) -> &str {
        self.0.identity.lineage.first().map_or("", String::as_str)
    }

    /// The names of the inputs, in the order declared.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        let program = self.program();
        program.input_rules.iter().filter(|&&input| !program.is_hidden(input)).map(|&input| program[input].name.text())
    }

    /// The names of the outputs, in the order declared.
    pub fn outputs(&self) -> impl Iterator<Item = &str> {
        self.program().outputs.iter().map(|&output| self.program()[output].name.text())
    }

    /// What its rules are allowed to do but may not mean, such as hiding an inherited name.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.program().warnings
    }

    /// Works out every input and output of one instance. For many evaluations, keep an [`Evaluator`].
    pub fn evaluate(&self, instance: &Instance) -> Result<Results<'static>> {
        let sheet = if instance.sheet.is_variant_of(self) { &instance.sheet } else { self };
        Ok(sheet.evaluator_of_all().evaluate(instance)?.into_owned())
    }

    /// An evaluator of the named values alone, which may be inputs, outputs or `let`s. It does only their work, and the `require`s.
    pub fn evaluator(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Evaluator> {
        let mut wanted: Vec<RuleId> = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for name in names {
            let name = argument("name", name.as_ref());
            let rule = path::to_value(self.program(), self.name(), &name)?.whole(&name)?;
            wanted.extend(Some(rule).filter(|&rule| seen.insert(rule)));
        }
        Ok(self.evaluator_of_rules(wanted))
    }

    pub(crate) fn evaluator_of_rules(&self, wanted: Vec<RuleId>) -> Evaluator {
        Evaluator::new(self.clone(), Arc::new(Plan::new(self, wanted)))
    }

    /// An evaluator of every input and output.
    pub fn evaluator_of_all(&self) -> Evaluator {
        let plan = self.0.whole.get_or_init(|| Arc::new(Plan::new(self, self.program().results().collect())));
        Evaluator::new(self.clone(), plan.clone())
    }

    /// The same for a single use, for which the plain tape is quicker than making an optimised one.
    #[cfg(feature = "tools")]
    pub(crate) fn evaluator_for_one_use(&self) -> Evaluator {
        // Past this size, the memory that the plain tape's notes take matters more.
        const MOST_EXPRESSIONS: usize = 50_000;
        if self.program().exprs.len() > MOST_EXPRESSIONS {
            return self.evaluator_of_all();
        }
        let wanted: Vec<RuleId> = self.program().results().collect();
        let optimised = tape::Optimised::giving_up(self.program(), &self.0.layout, &wanted);
        Evaluator::new(self.clone(), Arc::new(Plan { wanted, optimised }))
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.0.identity
    }

    pub(crate) fn is_or_extends(&self, name: &str) -> bool {
        self.identity().lineage.iter().any(|ours| ours == name)
    }

    /// Whether this is `other`, but for what some data has brought: its house rules, or its members' rows.
    fn is_variant_of(&self, other: &Self) -> bool {
        let family = |sheet: &Self| sheet.identity().link.as_ref().map(|link| link.family());
        family(self).is_some() && family(self) == family(other) && self.name() == other.name()
    }

    /// A holder whose tables also have the rows that its members bring.
    pub(crate) fn with_rows(&self, rows: NewRows) -> Result<Self> {
        if rows.is_empty() {
            return Ok(self.clone());
        }
        let (mut widened, key) = (self.0.widened.lock().unwrap_or_else(PoisonError::into_inner), rows.key());
        if let Some(sheet) = widened.get(&key) {
            return Ok(sheet.clone());
        }
        let (mut program, mut identity) = (self.program().clone(), self.identity().clone());
        identity.brought_rows.push(rows.clone());
        program.add_rows(rows);
        Ok(widened.entry(key).or_insert(Self::new(program, identity)?).clone())
    }

    /// The same for its clones, and for no other sheet that is alive.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn plain(&self) -> &Plain {
        self.0.plain.get_or_init(|| Plain::new(self.program(), &self.0.layout))
    }

    #[inline]
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sheet").field(&self.name()).finish()
    }
}

/// A caller's text as a source of its own, so that an error can point into it.
pub(crate) fn argument(name: &str, text: &str) -> Span {
    Source::made_up(name, text).whole()
}

/// A path and its value, as one text for errors to point into.
fn assignment(path: &str, value: &str) -> Result<(Span, Span)> {
    refuse_too_large("<set>", path)?;
    refuse_too_large("<set>", value)?;
    let source = Source::made_up("set", format!("{path}={value}"));
    Ok((source.span(0..path.len()), source.span(path.len() + 1..source.text().len())))
}

fn refuse_too_large(name: &str, text: &str) -> Result<()> {
    if text.len() > FILE_BYTES { Err(file_too_large(name, FILE_BYTES).into()) } else { Ok(()) }
}
