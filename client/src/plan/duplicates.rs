//! Telling, before an import, which batches an audit is likely to take for duplicates.

use std::collections::{HashMap, HashSet};

use daucus_rpc::api::{FindDuplicates, ListMassIds};
use daucus_rpc::{Client, limits};
use daucus_runtime::mass_id::{LoadBook, MassId, Stage};
use serde::Serialize;

use super::BatchImport;
use crate::InForce;

/// A batch of a file that is likely to be a load which has been logged before.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Duplicate {
    /// Where it is in the file.
    pub line: usize,
    /// Its own id.
    pub mass_id: MassId,
    /// What it is like.
    pub of: Original,
}

/// The earlier log of a load.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Original {
    /// Its id.
    pub mass_id: MassId,
    /// Set if it is in the same file.
    pub line: Option<usize>,
}

impl BatchImport {
    /// Those of the batches to be sent that are like another of the file or, given a client, like one on the chain.
    pub async fn duplicates(&self, chain: Option<&Client>) -> anyhow::Result<Vec<Duplicate>> {
        let to_send: Vec<_> = (0..self.actions().len())
            .filter(|action| !self.only_notes(*action))
            .map(|action| self.batch_of(action))
            .collect();
        let mut judged = vec![None; to_send.len()];
        let mut unjudged = Vec::new();
        if let Some(client) = chain {
            let mut stages = vec![Stage::InTransit, Stage::Finished, Stage::Failed];
            if InForce::fetch(client).await?.is_first() {
                stages.extend([Stage::Passed, Stage::Recorded, Stage::Certified]);
            } else {
                judged.clear();
                for page in to_send.chunks(limits::DEFAULT_PAGE_ITEMS) {
                    let batches = page.iter().map(|listed| listed.batch.clone()).collect::<Vec<_>>().try_into()?;
                    judged.extend(client.call(&FindDuplicates { batches }).await?);
                }
            }
            for stage in stages {
                unjudged.extend(client.list(ListMassIds { stage: Some(stage), ..Default::default() }).await?);
            }
        }
        let lines: HashMap<_, _> = self.batches.iter().map(|listed| (listed.batch.id, listed.line)).collect();
        let sent: HashSet<_> = to_send.iter().map(|listed| listed.batch.id).collect();
        let mut book = LoadBook::default();
        let on_chain = unjudged.iter().map(|record| &record.batch).filter(|batch| !lines.contains_key(&batch.id));
        let in_file = self.batches.iter().map(|listed| &listed.batch).filter(|batch| !sent.contains(&batch.id));
        on_chain.chain(in_file).for_each(|batch| book.add(batch));
        let mut duplicates = Vec::new();
        for (listed, judged) in to_send.into_iter().zip(judged) {
            if let Some(mass_id) = judged.or_else(|| book.original_of(&listed.batch)) {
                let of = Original { mass_id, line: lines.get(&mass_id).copied() };
                duplicates.push(Duplicate { line: listed.line, mass_id: listed.batch.id, of });
            }
            book.add(&listed.batch);
        }
        Ok(duplicates)
    }
}
