//! The encoded types, as borsh describes them. The end-to-end tests use this file too.

use std::collections::BTreeMap;

use borsh::BorshSchema;
use borsh::schema::{Declaration, Definition, Fields};
use daucus_runtime::state::{Record, RecordVisitor, Table};

#[derive(Default)]
pub struct Schema(pub BTreeMap<Declaration, Definition>);

impl RecordVisitor for &mut Schema {
    type Output = Declaration;

    fn visit<R: Record>(self) -> Declaration {
        R::add_definitions_recursively(&mut self.0);
        R::declaration()
    }
}

impl Schema {
    /// Of a type, and all that it is made of.
    pub fn of<T: BorshSchema>() -> Self {
        let mut schema = Self::default();
        T::add_definitions_recursively(&mut schema.0);
        schema
    }

    pub fn with_every_record(mut self) -> Self {
        for table in Table::ALL {
            table.visit(&mut self);
        }
        self
    }

    /// Each field of a struct, by its name if it has one, and its type.
    pub fn fields(&self, name: &str) -> Vec<(Option<&str>, &str)> {
        match &self.0[name] {
            Definition::Struct { fields: Fields::NamedFields(fields) } => {
                fields.iter().map(|(field, kind)| (Some(field.as_str()), kind.as_str())).collect()
            }
            Definition::Struct { fields: Fields::UnnamedFields(kinds) } | Definition::Tuple { elements: kinds } => {
                kinds.iter().map(|kind| (None, kind.as_str())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each variant's number and name, and the struct that holds its fields.
    pub fn variants(&self, name: &str) -> &[(i64, String, Declaration)] {
        if let Definition::Enum { variants, .. } = &self.0[name] { variants } else { &[] }
    }

    /// Our own, and so not `Option`.
    pub fn enums(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| !name.contains('<') && !self.variants(name).is_empty())
    }

    /// Those that are not merely the fields of a variant.
    pub fn structs(&self) -> impl Iterator<Item = &str> {
        let of_variants: Vec<_> = self.enums().flat_map(|name| self.variants(name)).map(|(.., own)| own).collect();
        let structs = self.0.iter().filter(|(_, definition)| matches!(definition, Definition::Struct { .. }));
        structs.filter(move |(name, _)| !of_variants.contains(name)).map(|(name, _)| name.as_str())
    }
}
