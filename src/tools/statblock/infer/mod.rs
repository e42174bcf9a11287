//! Finds the primitives behind a printed block, and the figures that no primitives give.
//!
//! The block is first taken at its word. If that leaves findings, each figure that many others rest on
//! (a score, the challenge rating, the proficiency bonus) is doubted in turn, and is blamed only if
//! changing it mends several figures and breaks none.

mod armor;
mod attacks;
mod bonuses;
mod challenge;
mod chosen;
mod damage;
mod features;
mod fit;
mod health;
mod multiattack;
mod plain_words;
mod slot;
mod stated;
mod words;

use std::collections::{HashMap, HashSet};

pub(super) use fit::Fit;
use fit::Premises;

use super::block::{ABILITIES, Block, Figure, Span, Unread};
use super::finding::{Finding, Oddity, Shown, Subject};
use super::rules::{Rules, SCORES};
use crate::language::diagnostic::Result;

/// How far from a block's proficiency bonus a mistaken one is looked for.
const PROFICIENCY_SLACK: u64 = 2;
/// The figures that are bound to be wrong when another rating is tried for its proficiency bonus.
const GIVEN_BY_RATING: &[&str] = &["xp", "xp_lair", "pb"];

/// The primitives of a block taken at its word, with no score or rating doubted.
pub(super) fn as_printed<'a>(rules: &'a Rules, block: &'a Block) -> Result<Fit<'a>> {
    Ok(first_fit(rules, block)?.0)
}

fn first_fit<'a>(rules: &'a Rules, block: &'a Block) -> Result<(Fit<'a>, Premises)> {
    let rating = block.cr.as_ref().and_then(|cr| rules.tables.ratings.iter().find(|rating| rating.cr == cr.value));
    let mut premises = Premises { scores: [10; 6], cr: rating.map(|rating| rating.cr.clone()), by_level: false };
    for (index, (score, printed)) in premises.scores.iter_mut().zip(&block.abilities).enumerate() {
        let implied = || rules.score_with(index, printed.modifier.as_ref()?.value, 0);
        *score = printed.score.as_ref().map(|score| score.value).or_else(implied).unwrap_or_default();
    }
    match rating.filter(|_| block.modifiers_are_saves) {
        Some(rating) => take_out_proficiency(rules, block, premises, rating.pb),
        None => Ok((Fit::attempt(rules, block, &premises)?, premises)),
    }
}

/// Takes the proficiency bonus out of each modifier that is too high to be one, or where that mends other figures.
fn take_out_proficiency<'a>(
    rules: &'a Rules,
    block: &'a Block,
    mut premises: Premises,
    pb: i64,
) -> Result<(Fit<'a>, Premises)> {
    let lowered = |ability: usize| rules.score_with(ability, block.abilities[ability].save.as_ref()?.value - pb, 0);
    for ability in 0..ABILITIES.len() {
        if !SCORES.contains(&premises.scores[ability]) {
            premises.scores[ability] = lowered(ability).unwrap_or(*SCORES.end());
        }
    }
    let mut fit = Fit::attempt(rules, block, &premises)?;
    for ability in 0..ABILITIES.len() {
        if fit.findings.is_empty() {
            break;
        }
        let mut other = premises.clone();
        other.scores[ability] = lowered(ability).unwrap_or(other.scores[ability]);
        if let Ok(better) = Fit::attempt(rules, block, &other)
            && faults(&better).len() < faults(&fit).len()
        {
            (fit, premises) = (better, other);
        }
    }
    Ok((fit, premises))
}

/// The best fit for a block whose ability table was read.
pub(super) fn fit<'a>(rules: &'a Rules, block: &'a Block) -> Result<Fit<'a>> {
    let (mut fit, mut premises) = first_fit(rules, block)?;
    if !fit.findings.is_empty() {
        let misprints = doubt_scores(&mut fit, &mut premises);
        doubt_proficiency(&mut fit, &premises);
        fit.findings.extend(misprints);
        fit.findings.sort_by_key(|finding| finding.span.start);
    }
    if let (Some(cr), None) = (&block.cr, &premises.cr) {
        fit.unread.push(Unread::new("cr", format!("the rules have no challenge rating {}", cr.value), cr.span.clone()));
    }
    Ok(fit)
}

/// The places of the figures that a fit finds wrong, consequences included.
fn faults(fit: &Fit<'_>) -> HashSet<Span> {
    let all = fit.findings.iter().flat_map(Finding::with_consequences);
    all.map(|finding| finding.span.clone()).collect()
}

/// Whether `other` finds wrong a figure that `fit` does not, and that `excused` does not name.
fn breaks_a_figure(fit: &Fit<'_>, other: &Fit<'_>, excused: &[&str]) -> bool {
    let before = faults(fit);
    other.findings.iter().any(|finding| !before.contains(&finding.span) && !excused.contains(&finding.field.as_str()))
}

/// The findings of `fit` that `other` mends, or `None` if it breaks a figure that `excused` does not name.
fn mended(fit: &Fit<'_>, other: &Fit<'_>, excused: &[&str]) -> Option<Vec<Finding>> {
    let after = faults(other);
    let sound = !breaks_a_figure(fit, other, excused) && other.oddities.len() <= fit.oddities.len() + 1;
    sound.then(|| fit.findings.iter().filter(|finding| !after.contains(&finding.span)).cloned().collect())
}

/// Where a modifier disagrees with its score and other figures side with the modifier, blames the score.
fn doubt_scores(fit: &mut Fit<'_>, premises: &mut Premises) -> Vec<Finding> {
    let mut misprints = Vec::new();
    for (index, (name, ability)) in ABILITIES.into_iter().zip(&fit.block.abilities).enumerate() {
        let (Some(score), Some(modifier)) = (&ability.score, &ability.modifier) else { continue };
        let disagree = fit.findings.iter().any(|finding| finding.span == modifier.span);
        let Some(implied) = disagree.then(|| fit.rules.score_with(index, modifier.value, score.value)).flatten() else {
            continue;
        };
        let mut doubted = premises.clone();
        if let Some(score) = doubted.scores.get_mut(index) {
            *score = implied;
        }
        let Ok(other) = Fit::attempt(fit.rules, fit.block, &doubted) else { continue };
        let Some(mended) = mended(fit, &other, &[]).filter(|mended| mended.len() > 1) else { continue };
        let subject = Subject::number(format!("abilities.{name}"), name);
        let basis = format!("the modifier {:+}, which other figures follow too, needs", modifier.value);
        let mut misprint =
            Finding::new(&subject, &score.span, Shown::Number(score.value), Shown::Number(implied), &basis);
        mended.into_iter().for_each(|effect| misprint.explain(effect));
        misprints.push(misprint);
        (*fit, *premises) = (other, doubted);
    }
    misprints
}

/// Among six abilities some DC fits any proficiency bonus, so DCs say nothing of it.
fn is_evidence(finding: &Finding) -> bool {
    !finding.field.contains("_dcs.")
}

/// Each doubt fits the whole block again, which is wasted on figures that are checked even without a rating.
fn may_rest_on_proficiency(finding: &Finding) -> bool {
    !matches!(finding.field.as_str(), "hp" | "hit_dice" | "ac")
}

fn doubt_proficiency(fit: &mut Fit<'_>, premises: &Premises) {
    let is_in_doubt = premises.cr.is_some() && fit.findings.iter().any(may_rest_on_proficiency);
    if !is_in_doubt || doubt_rating(fit, premises) || try_level(fit, premises) {
        return;
    }
    let (block, actual) = (fit.block, fit.basics.pb);
    let printed = block.pb.as_ref().filter(|pb| pb.value != actual);
    let mut ratings: Vec<_> = fit.rules.tables.ratings.iter().filter(|rating| rating.pb != actual).collect();
    ratings
        .retain(|rating| printed.map_or(rating.pb.abs_diff(actual) <= PROFICIENCY_SLACK, |pb| pb.value == rating.pb));
    ratings.dedup_by_key(|rating| rating.pb);
    // One figure always fits some bonus, which says nothing unless the bonus is near and the rest of the block fits it too.
    let is_lone = fit.findings.iter().filter(|finding| is_evidence(finding)).count() <= 1;
    let is_near = |pb: i64| printed.is_some() || pb.abs_diff(actual) == 1;
    ratings.retain(|rating| !is_lone || is_near(rating.pb));
    let outcomes = ratings.into_iter().filter_map(|rating| {
        let other = Fit::start(fit.rules, block, &Premises { cr: Some(rating.cr.clone()), ..premises.clone() }).ok()?;
        if is_lone && breaks_a_figure(fit, &other, GIVEN_BY_RATING) {
            return None;
        }
        let other = other.finish().ok()?;
        let after = faults(&other);
        let mends: HashSet<_> =
            fit.findings.iter().map(|finding| finding.span.clone()).filter(|span| !after.contains(span)).collect();
        let sound = is_near(rating.pb) && mended(fit, &other, GIVEN_BY_RATING).is_some();
        let evidence = fit.findings.iter().filter(|finding| mends.contains(&finding.span) && is_evidence(finding));
        let plain =
            other.oddities.len() <= fit.oddities.len() && other.core.expertise.len() <= fit.core.expertise.len();
        (plain && (sound || evidence.count() > 1)).then_some((rating.pb, mends))
    });
    let Some((pb, mends)) = outcomes.min_by_key(|(pb, mends)| (std::cmp::Reverse(mends.len()), pb.abs_diff(actual)))
    else {
        return;
    };
    if let Some(printed) = printed {
        return gather(fit, &printed.span, &mends);
    }
    let hint = format!("fits proficiency {pb:+}, but CR {} has {actual:+}", fit.core.cr);
    for finding in
        fit.findings.iter_mut().filter(|finding| mends.contains(&finding.span) && !finding.field.starts_with("xp"))
    {
        finding.hint = Some(hint.clone());
    }
}

/// Files the findings at `effects` under the one at `cause`.
fn gather(fit: &mut Fit<'_>, cause: &Span, effects: &HashSet<Span>) {
    let effects: Vec<_> =
        fit.findings.extract_if(.., |finding| finding.span != *cause && effects.contains(&finding.span)).collect();
    match fit.findings.iter_mut().find(|finding| finding.span == *cause) {
        Some(cause) => effects.into_iter().for_each(|effect| cause.explain(effect)),
        None => fit.findings.extend(effects),
    }
}

/// Blames the challenge rating if the XP and other figures all belong to another.
fn doubt_rating(fit: &mut Fit<'_>, premises: &Premises) -> bool {
    let block = fit.block;
    let (Some(cr), Some(xp)) = (&block.cr, &block.xp) else { return false };
    let meant = fit.rules.tables.ratings.iter().find(|rating| rating.xp == xp.value && rating.cr != cr.value);
    let Some(meant) = meant.filter(|_| fit.findings.iter().any(|finding| finding.span == xp.span)) else {
        return false;
    };
    let Ok(other) = Fit::attempt(fit.rules, block, &Premises { cr: Some(meant.cr.clone()), ..premises.clone() }) else {
        return false;
    };
    let Some(mended) = mended(fit, &other, &[]).filter(|mended| mended.len() > 1) else {
        let hint = Some(format!("fits CR {}", meant.cr));
        fit.findings
            .iter_mut()
            .filter(|finding| finding.span == xp.span)
            .for_each(|finding| finding.hint = hint.clone());
        return false;
    };
    let (printed, derived) = (Shown::Text(cr.value.clone()), Shown::Text(meant.cr.clone()));
    let mut misprint = Finding::new(
        &Subject::number("cr", "CR"),
        &cr.span,
        printed,
        derived,
        "the XP and other figures are those of CR",
    );
    mended.into_iter().for_each(|effect| misprint.explain(effect));
    *fit = other;
    fit.findings.push(misprint);
    true
}

/// A person built as a character takes its proficiency from its level, not its challenge rating.
fn try_level(fit: &mut Fit<'_>, premises: &Premises) -> bool {
    let block = fit.block;
    let Some(dice) = block.hit_dice.as_ref().filter(|_| block.kind.is_humanoid()) else {
        return false;
    };
    let Ok(other) = Fit::start(fit.rules, block, &Premises { by_level: true, ..premises.clone() }) else {
        return false;
    };
    if breaks_a_figure(fit, &other, &[]) {
        return false;
    }
    let Ok(mut other) = other.finish() else { return false };
    let mends = mended(fit, &other, &[]).is_some_and(|mended| mended.iter().any(is_evidence));
    // A figure that rests on proficiency, and is wrong at both bonuses, speaks against the level.
    let before: HashMap<_, _> = fit.findings.iter().map(|finding| (&finding.span, &finding.derived)).collect();
    let unmoved = |after: &Finding| before.get(&after.span) == Some(&&after.derived);
    if !mends
        || !other.findings.iter().filter(|finding| is_evidence(finding)).all(unmoved)
        || other.oddities.len() > fit.oddities.len()
    {
        return false;
    }
    let Figure { value: pb, span } =
        block.pb.clone().unwrap_or(Figure { value: other.basics.pb, span: dice.span.clone() });
    let reason = format!(
        "the figures fit proficiency {pb:+}, which is that of level {}, not of CR {}",
        other.core.level, other.core.cr
    );
    other.oddities.push(Oddity { field: "pb".to_owned(), printed: Shown::Bonus(pb), reason, span });
    *fit = other;
    true
}
