//! Goes on into a holder's members. Each is explained by its own sheet, and its steps join the holder's.

use std::collections::{BTreeMap, HashMap};

use super::subject::{Subject, written_path};
use super::{Explanation, Graph, Kind, Run, Step, Sum};
use crate::language::check::RuleId;
use crate::language::data::path;
use crate::language::sheet::{Instance, argument};
use crate::language::source::Span;
use crate::language::value::Part;

/// About what it takes to evaluate a member again and read its files, in the units of an explanation's work.
const MEMBER_WORK: u64 = 100_000;

/// What the holder's steps ask of one member.
struct Questions<'a> {
    member: &'a Instance,
    /// What the holder calls it: `foes[0].creature`.
    name: String,
    steps: Vec<usize>,
    paths: Vec<Span>,
    depth: usize,
}

impl<'a> Graph<'a> {
    /// Gives the plain sum of each step that turns out to be a member's value.
    pub(super) fn open_members(&mut self, run: &Run<'a>, deepest: usize) -> BTreeMap<usize, Sum> {
        let mut sums = BTreeMap::new();
        if run.instance.sheet().identity().held.is_empty() {
            return sums;
        }
        for questions in self.questions(run, deepest) {
            run.spend(MEMBER_WORK);
            let answer = Explanation::within(questions.member, &questions.paths, questions.depth, run.work_left);
            match answer {
                Some(answer) => self.join(&questions, answer, &mut sums),
                None => questions.steps.iter().for_each(|&step| self.steps[step].cut = true),
            }
        }
        sums
    }

    fn questions(&self, run: &Run<'a>, deepest: usize) -> Vec<Questions<'a>> {
        let (mut all, mut positions): (Vec<Questions<'a>>, _) = (Vec::new(), HashMap::new());
        let mut rules = FieldRules::new();
        for (step, (subject, depth)) in self.subjects.iter().enumerate() {
            if self.steps[step].kind == Kind::Formula || !self.steps[step].from.is_empty() {
                continue;
            }
            let Some((whole, member, path)) = inside_member(run, subject, &mut rules) else { continue };
            let position = *positions.entry(std::ptr::from_ref(member)).or_insert_with(|| {
                all.push(Questions { member, name: run.name(&whole), steps: Vec::new(), paths: Vec::new(), depth: 0 });
                all.len() - 1
            });
            let questions = &mut all[position];
            questions.steps.push(step);
            questions.paths.push(path);
            questions.depth = questions.depth.max(deepest - depth);
        }
        all
    }

    /// Each of the holder's steps becomes the member's step for the same value, under the holder's name for it.
    fn join(&mut self, questions: &Questions<'_>, answer: Explanation, sums: &mut BTreeMap<usize, Sum>) {
        let mut asked_by: HashMap<usize, Vec<usize>> = HashMap::new();
        for ((&step, root), sum) in questions.steps.iter().zip(&answer.roots).zip(answer.sums) {
            let Some(root) = root else { continue };
            asked_by.entry(*root).or_default().push(step);
            sums.extend(sum.map(|sum| (step, sum)));
        }
        let mut added = self.steps.len()..;
        let position = |index: usize| asked_by.get(&index).map(|steps| steps[0]).or_else(|| added.next());
        let positions: Vec<usize> = (0..answer.steps.len()).filter_map(position).collect();
        for (index, step) in answer.steps.into_iter().enumerate() {
            let step = Step { from: step.from.iter().map(|&read| positions[read]).collect(), ..step };
            let Some(askers) = asked_by.get(&index) else {
                self.steps.push(Step { name: within(&questions.name, &step), ..step });
                continue;
            };
            for &asker in askers {
                self.steps[asker] = Step { name: std::mem::take(&mut self.steps[asker].name), ..step.clone() };
            }
        }
    }
}

/// The name of a member's step, as its holder sees it. A table's cell is the same for everyone.
fn within(member: &str, step: &Step) -> String {
    match step.name.strip_prefix("base ") {
        _ if step.kind == Kind::Table => step.name.clone(),
        Some(name) => format!("base {member}.{name}"),
        None => format!("{member}.{}", step.name),
    }
}

/// The rules behind a record's fields, by the address of the member's sheet and the record's name.
type FieldRules<'a> = HashMap<(usize, &'a str), Option<Vec<RuleId>>>;

/// If `subject` lies within a member: the member as a subject, its instance, and the path as its own sheet reads it.
fn inside_member<'a>(
    run: &Run<'a>,
    subject: &Subject<'a>,
    rules: &mut FieldRules<'a>,
) -> Option<(Subject<'a>, &'a Instance, Span)> {
    let types = subject.whole.types;
    let outer = |length: usize| Subject::new(subject.origin, subject.whole, &subject.path[..length]);
    let whole = (0..subject.path.len()).map(outer).find(|outer| types.is_sheet(outer.part.ty))?;
    let (member, held) = (run.instance.member(whole.part.value)?, types.named(whole.part.ty.present())?.name.text());
    let Part::At(field) = subject.path[whole.path.len()] else { return None };
    let rules = rules.entry((member.sheet().address(), held)).or_insert_with(|| {
        let held = run.instance.sheet().identity().held.iter().find(|sheet| sheet.name() == held)?.program();
        member.sheet().program().counterparts(held, &held.results().collect::<Vec<_>>())
    });
    let (program, inside) = (member.sheet().program(), whole.path.len() + 1);
    let root = program.outer_name(rules.as_ref()?[field]);
    let written = argument("name", &format!("{root}{}", written_path(outer(inside).part, &subject.path[inside..])));
    path::to_value(program, held, &written).ok().map(|_| (whole, member, written))
}
