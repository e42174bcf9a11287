//! Copies with changes: `Attack { ..original, to_hit: 5 }` and `{ ..original, Str: 19 }`.

use super::coerce::join;
use super::{Binding, Checker, ExprId, ExprKind};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::ops::{CollectionOp, Op};
use crate::language::value::{Kind, Type, TypeId};

impl Checker<'_> {
    /// Builds the record again. Each field without a change is read from the original, which is written `at`.
    pub(super) fn record_update(
        &mut self,
        id: TypeId,
        original: ExprId,
        at: &Span,
        changes: Vec<Option<ExprId>>,
        span: &Span,
    ) -> ExprId {
        let local = self.add_local(None, Type::Named(id));
        let mut fields = Vec::new();
        for (position, change) in changes.into_iter().enumerate() {
            fields.push(change.unwrap_or_else(|| {
                let (read, field) = (self.read_local(local, at), &self.program.types[id].fields.all[position]);
                self.apply(Op::Field(position), [read], field.declared.ty.clone(), at)
            }));
        }
        let record = self.apply(Op::Build(0), fields, Type::Named(id), span);
        self.node(ExprKind::Block(vec![Binding { local, value: original, lazy: false }], record), Type::Named(id), span)
    }

    pub(super) fn map_update(
        &mut self,
        [original, changes]: &[ast::Expr; 2],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let original = self.infer(original, hint);
        let ty = self.ty(original);
        let Type::Map(key, _) = &ty else {
            let help = match self.program.types.named(&ty).filter(|named| named.kind == Kind::Record) {
                Some(record) => {
                    format!("a record's name comes first: `{} {{ ..original, field: value }}`", record.name.text())
                }
                None => "only a map or a record is copied with changes; join lists with `+`".to_owned(),
            };
            return self.refuse(original, "a map after `..`", &help);
        };
        let changes = self.infer(changes, if **key == Type::Never { hint } else { Some(&ty) });
        let Some(common) = join(&ty, &self.ty(changes)) else {
            let is_reported = self.ty(changes).has_unknown();
            return if is_reported {
                self.unknown(span)
            } else {
                self.reject(self.disagreement(changes, original), span)
            };
        };
        let operands = [original, changes].map(|operand| self.coerce(operand, &common));
        self.apply(Op::Collection(CollectionOp::Update), operands, common, span)
    }
}
