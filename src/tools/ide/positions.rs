//! Byte offsets as the protocol's positions, which count UTF-16 units along a line, and back.
//!
//! Invariant: neither direction fails or walks a line, so a file that is one long line costs no more than any other.

use std::ops::Range;

use lsp_types::Position;

use crate::language::source::Source;

pub(crate) struct Positions {
    source: Source,
    /// A source has lost its byte-order mark, which an editor that sent one still counts.
    has_mark: bool,
    /// After each character outside ASCII: the bytes so far, and the UTF-16 units.
    wide: Vec<(usize, usize)>,
}

impl Positions {
    pub(crate) fn new(source: &Source, has_mark: bool) -> Self {
        let (mut wide, mut surplus) = (Vec::new(), 0);
        for (at, character) in source.text().char_indices().filter(|(_, character)| !character.is_ascii()) {
            surplus += character.len_utf8() - character.len_utf16();
            wide.push((at + character.len_utf8(), at + character.len_utf8() - surplus));
        }
        Self { source: source.clone(), has_mark, wide }
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let line = self.source.line_of(offset);
        let range = self.source.line_range(line);
        let column = self.units(offset.min(range.end)) - self.units(range.start) + self.indent(line);
        Position::new(line as u32, column as u32)
    }

    pub(crate) fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line means the end of that line.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let line = position.line as usize;
        let range = self.source.line_range(line);
        let wanted = self.units(range.start) + (position.character as usize).saturating_sub(self.indent(line));
        let (bytes, units) = self.last_wide(|&(_, units)| units <= wanted);
        self.source.text().floor_char_boundary((bytes + wanted - units).min(range.end))
    }

    /// The UTF-16 units before a byte.
    fn units(&self, offset: usize) -> usize {
        let (bytes, units) = self.last_wide(|&(bytes, _)| bytes <= offset);
        units + offset - bytes
    }

    fn last_wide(&self, is_before: impl FnMut(&(usize, usize)) -> bool) -> (usize, usize) {
        self.wide[..self.wide.partition_point(is_before)].last().copied().unwrap_or_default()
    }

    fn indent(&self, line: usize) -> usize {
        usize::from(self.has_mark && line == 0)
    }
}
