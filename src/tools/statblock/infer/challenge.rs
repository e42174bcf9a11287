//! Checks what the challenge rating gives: the proficiency bonus and the XP.

use super::fit::Fit;
use crate::language::diagnostic::Result;
use crate::tools::statblock::finding::Subject;
use crate::tools::statblock::rules::Topic;

impl Fit<'_> {
    pub(super) fn challenge(&mut self) -> Result<()> {
        let block = self.block;
        self.core.lair = block.lair_xp.is_some();
        let derived = self.derive(Topic::Challenge, |creature| creature.own_attacks = self.rest.own_attacks.clone())?;
        let has = |fit: &Self| format!("CR {} has", fit.core.cr);
        // What a creature of CR 0 is worth depends on its attacks, so an unread one leaves it open.
        let open = self.core.cr == "0" && !block.unread.is_empty() && self.rest.own_attacks.is_empty();
        let figures = [
            (Subject::bonus("pb", "the proficiency bonus"), block.pb.as_ref(), Some(self.basics.pb)),
            (Subject::number("xp", "XP"), block.xp.as_ref().filter(|_| !open), Some(derived.xp)),
            (Subject::number("xp_lair", "XP in its lair"), block.lair_xp.as_ref(), derived.xp_lair),
        ];
        for (subject, printed, derived) in figures {
            let Some((printed, derived)) = printed.zip(derived) else { continue };
            let finding = self.compare(&subject.rated(), printed, derived, has);
            self.findings.extend(finding);
        }
        Ok(())
    }
}
