//! Puts each of the protocol's questions to the workspace, and its answer in the form that this editor takes.

use lsp_types::{
    CompletionItemKind, CompletionList, CompletionParams, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse,
    GotoDefinitionParams, Hover, HoverParams, InlayHint, InlayHintParams, Location, ReferenceParams, SemanticTokens,
    SemanticTokensParams, SignatureHelp, SignatureHelpParams, SymbolInformation, SymbolKind, Uri,
};

use super::editor::Editor;
use super::protocol::uri::to_path;
use crate::language::source::Span;

impl Editor {
    pub(super) fn complete(&self, params: CompletionParams) -> Option<CompletionList> {
        let at = params.text_document_position;
        let mut list = self.workspace().ok()?.completions_at(&to_path(&at.text_document.uri), at.position)?;
        if !self.state().client.knows_later_completion_kinds {
            for item in list.items.iter_mut().filter(|item| item.kind == Some(CompletionItemKind::ENUM_MEMBER)) {
                item.kind = Some(CompletionItemKind::VALUE);
            }
        }
        Some(list)
    }

    pub(super) fn signature(&self, params: SignatureHelpParams) -> Option<SignatureHelp> {
        let (at, as_offsets) = (params.text_document_position_params, self.state().client.takes_parameter_offsets);
        self.workspace().ok()?.signature_at(&to_path(&at.text_document.uri), at.position, as_offsets)
    }

    pub(super) fn hover(&self, params: HoverParams) -> Option<Hover> {
        let (at, as_markdown) = (params.text_document_position_params, self.state().client.shows_markdown);
        self.workspace().ok()?.hover_at(&to_path(&at.text_document.uri), at.position, as_markdown)
    }

    pub(super) fn definition(&self, params: GotoDefinitionParams) -> Option<Vec<Location>> {
        let at = params.text_document_position_params;
        Some(self.locations(&self.workspace().ok()?.definition_at(&to_path(&at.text_document.uri), at.position)?))
    }

    pub(super) fn references(&self, params: ReferenceParams) -> Option<Vec<Location>> {
        let (at, with_declaration) = (params.text_document_position, params.context.include_declaration);
        let file = to_path(&at.text_document.uri);
        Some(self.locations(&self.workspace().ok()?.references_at(&file, at.position, with_declaration)?))
    }

    pub(super) fn hints(&self, params: InlayHintParams) -> Option<Vec<InlayHint>> {
        self.workspace().ok()?.hints_in(&to_path(&params.text_document.uri), params.range)
    }

    pub(super) fn tokens(&self, params: SemanticTokensParams) -> Option<SemanticTokens> {
        self.workspace().ok()?.tokens_of(&to_path(&params.text_document.uri))
    }

    pub(super) fn symbols(&self, params: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
        let uri = &params.text_document.uri;
        let mut symbols = self.workspace().ok()?.symbols_of(&to_path(uri))?;
        if !self.state().client.knows_later_symbol_kinds {
            use_first_kinds(&mut symbols);
        }
        if self.state().client.nests_symbols {
            return Some(DocumentSymbolResponse::Nested(symbols));
        }
        let mut flat = Vec::new();
        for symbol in &symbols {
            flat.push(flattened(symbol, None, uri));
            flat.extend(symbol.children.iter().flatten().map(|child| flattened(child, Some(symbol), uri)));
        }
        Some(DocumentSymbolResponse::Flat(flat))
    }

    fn locations(&self, places: &[Span]) -> Vec<Location> {
        places.iter().filter_map(|place| self.location(place)).collect()
    }
}

/// Keeps to the kinds that the protocol's first version had.
fn use_first_kinds(symbols: &mut [DocumentSymbol]) {
    for symbol in symbols {
        symbol.kind = match symbol.kind {
            SymbolKind::STRUCT => SymbolKind::CLASS,
            SymbolKind::ENUM_MEMBER => SymbolKind::CONSTANT,
            kind => kind,
        };
        use_first_kinds(symbol.children.as_deref_mut().unwrap_or_default());
    }
}

#[expect(deprecated, reason = "the field `deprecated` must be given")]
fn flattened(symbol: &DocumentSymbol, parent: Option<&DocumentSymbol>, uri: &Uri) -> SymbolInformation {
    SymbolInformation {
        name: symbol.name.clone(),
        kind: symbol.kind,
        location: Location::new(uri.clone(), symbol.range),
        container_name: parent.map(|parent| parent.name.clone()),
        tags: None,
        deprecated: None,
    }
}
