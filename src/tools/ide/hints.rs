//! Inlay hints: after each declaration, its value for the sample.

use lsp_types::{InlayHint, InlayHintLabel, InlayHintTooltip, Range};

use crate::language::check::{Role, RuleId};
use crate::tools::ide::subject::{Sample, Subject};

pub(crate) fn hints(subject: &Subject, sample: &Sample, range: Range) -> Option<Vec<InlayHint>> {
    let (program, instance) = (sample.model.program(), sample.instance()?);
    let (file, positions) = (&sample.model.file(&subject.source)?.source, subject.positions());
    let asked = positions.offset(range.start)..=positions.offset(range.end);
    let end = |rule: RuleId| program[rule].span.range().start + program[rule].span.text().trim_end().len();
    let is_shown = |&rule: &RuleId| {
        program[rule].span.source() == file
            && program[rule].role.is_named()
            && program[rule].role != Role::Function
            && asked.contains(&end(rule))
    };
    let mut rules: Vec<RuleId> = (0..program.rules.len()).map(RuleId).filter(is_shown).collect();
    rules.sort_by_key(|&rule| program[rule].span.range().start);
    let hint = |(rule, value)| InlayHint {
        position: positions.position(end(rule)),
        label: InlayHintLabel::String(format!("→ {}", program.types.typed(&program[rule].ty, &value).brief())),
        tooltip: Some(InlayHintTooltip::String(format!("for {}", sample.name()))),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        data: None,
    };
    Some(instance.sheet().evaluate_each(&instance, &rules).ok()?.into_iter().map(hint).collect())
}
