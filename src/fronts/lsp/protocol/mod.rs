//! The protocol's own forms: messages, capabilities and addresses. Nothing here knows the language.

pub(super) mod capabilities;
pub(super) mod transport;
pub(crate) mod uri;
