//! What a bad row may have been reporting as spent. Nothing that it could touch comes in while it is skipped.

use daucus_runtime::bridge::{Numbering, SerialRange};

/// How the reason for holding a good row back starts.
pub const HELD_BACK: &str = "held back";

#[derive(Clone, Copy)]
pub enum Reach {
    /// Its serial can be read, and the row may be out by as many tonnes as it states.
    Around { range: SerialRange, tonnes: u64 },
    /// All of the project that it states and, for a CDM serial, of the one that this seems to end with.
    Projects([Option<u64>; 2]),
}

#[derive(Clone, Copy)]
pub struct Doubt {
    pub line: usize,
    pub reach: Reach,
}

impl Doubt {
    /// `project` is the number that a file states for `range`, which for a CDM serial is not the serial's own.
    pub fn touches(&self, is_verra: bool, range: SerialRange, project: Option<u64>) -> bool {
        match self.reach {
            Reach::Around { range: own, tonnes } => {
                let first = own.first.min(own.last.saturating_add(1).saturating_sub(tonnes));
                let last = own.last.max(own.first.saturating_add(tonnes).saturating_sub(1));
                SerialRange { first, last, ..own }.overlap(range).is_some()
            }
            _ if matches!(range.numbering, Numbering::Verra { .. }) != is_verra => false,
            Reach::Projects([None, _]) => true,
            Reach::Projects(projects) => {
                projects.into_iter().flatten().any(|it| it == range.numbering.project() || Some(it) == project)
            }
        }
    }
}
