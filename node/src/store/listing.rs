//! The index entries that a stored record calls for.

use daucus_runtime::state::{Fault, Record, RecordVisitor, Table};

struct IndexKeys<'a>(&'a [u8]);

impl RecordVisitor for IndexKeys<'_> {
    type Output = Result<Vec<Vec<u8>>, Fault>;

    fn visit<R: Record>(self) -> Self::Output {
        R::from_stored(self.0).map(|record| record.index_keys())
    }
}

/// Their keys. The value of each is `key`.
pub(crate) fn index_keys(key: &[u8], stored: &[u8]) -> Result<Vec<Vec<u8>>, Fault> {
    Table::of(key).ok_or_else(|| Fault::damage("a record is in no table"))?.visit(IndexKeys(stored))
}
