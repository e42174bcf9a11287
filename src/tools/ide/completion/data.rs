//! What could fill a gap in a data file: a sheet's name, a field not yet given, or a case of the expected type.

use std::collections::HashSet;

use lsp_types::CompletionItem;

use super::{Surroundings, cases, declared, files, keywords, sheets};
use crate::language::check::GAP;
use crate::language::data::Directive;
use crate::language::diagnostic::wording::folded;
use crate::language::source::Source;
use crate::tools::ide::data_words::{self, Slot};
use crate::tools::ide::file_names;
use crate::tools::ide::subject::{FileRole, Subject};

pub(super) fn offers(
    surroundings: &impl Surroundings,
    subject: &Subject,
    gapped: &Source,
    at: usize,
) -> Option<Vec<CompletionItem>> {
    if data_words::head(gapped).is_some_and(|head| head.range().start == at)
        && !matches!(subject.role, FileRole::Table(..))
    {
        return Some(sheets(surroundings));
    }
    let (program, words) = (subject.model()?.program(), data_words::words(subject, gapped));
    let gap = words.iter().find(|word| word.span.range().start == at)?;
    let mut offers = match &gap.slot {
        slot if let Some(kind) = file_names::kind_for(program, slot) => {
            let quote =
                |offer: CompletionItem| CompletionItem { insert_text: Some(format!("{:?}", offer.label)), ..offer };
            files(surroundings, kind, &subject.source).into_iter().map(quote).collect()
        }
        Slot::Value(ty) => cases(program, ty, "None"),
        Slot::Field(owner) => {
            let target = |position| data_words::field_target(program, *owner, position);
            let mut positions: Vec<usize> = (0..data_words::fields(program, *owner).all.len()).collect();
            positions.sort_by_key(|&position| match owner {
                Some(id) => program.types[*id].fields.all[position].default.is_some(),
                None => !program.is_required(position),
            });
            // A member's record has its outputs too, which data cannot give.
            if let Some(held) = owner.and_then(|id| subject.model()?.held(&program.types[id])) {
                let fields = &data_words::fields(program, *owner).all;
                positions.retain(|&position| held.inputs().any(|input| input == fields[position].name.text()));
            }
            let mut offers: Vec<_> =
                positions.into_iter().map(|position| declared(program, target(position))).collect();
            if data_words::is_instance(program, *owner) {
                offers.extend(keywords(&Directive::ALL.map(Directive::name)));
            }
            offers
        }
        _ => return None,
    };
    if gap.key_in.is_some() {
        let given: HashSet<String> =
            words.iter().filter(|word| word.key_in == gap.key_in).map(|word| folded(word.text())).collect();
        offers.retain(|offer| !given.contains(&folded(&offer.label)));
        if !gapped.text()[at + GAP.len()..].trim_start().starts_with(':') {
            offers.iter_mut().for_each(|offer| offer.insert_text = Some(format!("{}: ", offer.label)));
        }
    }
    Some(offers)
}
