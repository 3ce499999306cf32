//! A proof file: readable JSON in which every figure is checked.

use std::collections::BTreeSet;

use daucus_runtime::certificate::Certificate;
use daucus_runtime::chain::{Header, Tip};
use daucus_runtime::credit::CreditSymbol;
use daucus_runtime::mass_id::{MassIdRecord, Verdict};
use daucus_runtime::state::{Changes, MemoryState, Record, RecordVisitor, State, Table};
use daucus_runtime::value::{Bytes, Country, Symbol, encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::strict::{self, FORMAT, FORMAT_OF_PROTOCOL_2};
use super::{Untrue, check_entry};
use crate::api::{CertifiedHeader, GetProof, GetTrace, StateProofs, Subject, Trace};
use crate::{Client, ClientError};

/// A record, all that it rests on, and the certified header that they are all under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProofFile {
    format: u64,
    subject: Subject,
    records: Vec<ProvenRecord>,
    #[serde(flatten)]
    certified: CertifiedHeader,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ProvenRecord {
    table: Table,
    record: Value,
    proof: Bytes,
}

/// What a proof file shows, as of its header's height and time.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proven {
    /// The record that the proof is about.
    pub subject: Subject,
    /// The header whose state root every record was checked against.
    pub header: Header,
    /// What the traced credits stand for.
    pub symbols: Vec<CreditSymbol>,
    /// The subject and all that it rests on, built only from records that were proved.
    pub trace: Trace,
}

struct ToJson<'a>(&'a [u8]);

impl RecordVisitor for ToJson<'_> {
    type Output = Option<Value>;

    fn visit<R: Record>(self) -> Option<Value> {
        R::from_stored(self.0).ok().map(|record| json!(record))
    }
}

/// Gives a record's key and stored bytes, from JSON that says nothing more than those bytes do.
struct FromJson<'a>(&'a Value);

impl RecordVisitor for FromJson<'_> {
    type Output = Option<(Vec<u8>, Vec<u8>)>;

    fn visit<R: Record>(self) -> Self::Output {
        let record = <R as Deserialize>::deserialize(self.0).ok().filter(|record| json!(record) == *self.0)?;
        Some((key_of(&record), record.to_stored()))
    }
}

fn key_of<R: Record>(record: &R) -> Vec<u8> {
    R::TABLE.key(&record.key())
}

fn symbols(trace: &Trace) -> BTreeSet<&Symbol> {
    let pooled = trace.pool.as_ref().map(|pool| &pool.terms.symbol);
    let reserved = pooled.or(trace.reserves.as_ref().map(|it| &it.symbol));
    trace.certificates.iter().map(|it| &it.symbol).chain(reserved).collect()
}

/// The key of each record that a proof of `trace` must hold, once.
fn keys_of(trace: &Trace) -> Vec<Vec<u8>> {
    let mut keys: Vec<_> = (trace.retirement.iter().map(key_of))
        .chain(trace.purchase.iter().map(key_of))
        .chain(trace.certificates.iter().map(key_of))
        .chain(trace.mass_ids.iter().map(key_of))
        .chain(trace.certificates.iter().flat_map(Certificate::source_keys))
        .chain(trace.reserves.iter().map(key_of))
        .chain(trace.current_reserves.iter().map(key_of))
        .chain(trace.pool.iter().map(key_of))
        .chain(trace.stories.iter().map(key_of))
        .chain(trace.covers.iter().map(key_of))
        .chain(trace.replacements.iter().map(key_of))
        .chain(trace.links.iter().map(key_of))
        .chain(trace.linked_receipt.iter().map(key_of))
        .chain(symbols(trace).into_iter().map(|symbol| Table::Symbol.key(symbol)))
        .collect();
    let mut seen = BTreeSet::new();
    keys.retain(|key| seen.insert(key.clone()));
    keys
}

/// A proof keeps the first format, which the first release reads, unless it holds what protocol 1 could not.
fn format_for(trace: &Trace) -> u64 {
    const LABELS_OF_PROTOCOL_1: usize = 16;
    let is_new = trace.bridged.iter().any(|bridged| bridged.facts.labels.len() > LABELS_OF_PROTOCOL_1)
        || trace.certificates.iter().any(|certificate| certificate.country == Country::INTERNATIONAL)
        || trace.mass_ids.iter().any(needs_protocol_2)
        || trace.current_reserves.is_some()
        || trace.pool.is_some()
        || !trace.links.is_empty()
        || !trace.stories.is_empty()
        || !trace.covers.is_empty();
    if is_new { FORMAT_OF_PROTOCOL_2 } else { FORMAT }
}

fn needs_protocol_2(record: &MassIdRecord) -> bool {
    // An encoding starts with the number of its variant.
    const STEPS_OF_PROTOCOL_1: u8 = 5;
    const FINDINGS_OF_PROTOCOL_1: u8 = 15;
    let mut failures = record.audits.iter().flat_map(|audit| audit.failures());
    record.batch.events.iter().any(|event| encode(&event.step)[0] > STEPS_OF_PROTOCOL_1)
|| failures.any(|result| matches!(&result.verdict, Verdict::Failed { finding } if encode(finding)[0] > FINDINGS_OF_PROTOCOL_1))
}

impl ProofFile {
    /// Reads a file, refusing any unknown or repeated field. It proves nothing until [`ProofFile::verify`] has passed.
    pub fn from_json(text: &str) -> Result<Self, Untrue> {
        strict::read(text)
    }

    /// Checks that the validators of this genesis's chain signed the header, and that every record is under it.
    pub fn verify(&self, genesis: &Tip) -> Result<Proven, Untrue> {
        self.certified.verify(genesis)?;
        self.read_on_trust()
    }

    /// Checks the records against the header, and takes it on trust that the validators signed that header.
    pub fn read_on_trust(&self) -> Result<Proven, Untrue> {
        let proven = self.read_records()?;
        if self.format != format_for(&proven.trace) {
            return Err(Untrue::Altered { what: "its format".into() });
        }
        Ok(proven)
    }

    /// What to ask `state_getProof` for.
    pub(crate) fn keys_for(trace: &Trace) -> Vec<Bytes> {
        keys_of(trace).into_iter().map(Bytes).collect()
    }

    /// From its reply. `None` if that lacks a record.
    pub(crate) fn gathered(subject: Subject, trace: &Trace, keys: &[Bytes], proofs: StateProofs) -> Option<Self> {
        let records = keys.iter().zip(proofs.entries).map(|(key, entry)| {
            let table = Table::of(&key.0)?;
            Some(ProvenRecord { table, record: table.visit(ToJson(&entry.value?.0))?, proof: entry.proof })
        });
        Some(Self {
            format: format_for(trace),
            subject,
            records: records.collect::<Option<_>>()?,
            certified: proofs.certified,
        })
    }

    fn read_records(&self) -> Result<Proven, Untrue> {
        let header = &self.certified.header;
        let mut changes = Changes::new();
        for (ProvenRecord { table, record, proof }, number) in self.records.iter().zip(1_u64..) {
            let altered = || Untrue::Altered { what: format!("record {number} of the file, in the {table} table,") };
            let (key, stored) = table.visit(FromJson(record)).ok_or_else(altered)?;
            check_entry(header, &key, Some(&stored), proof).map_err(|_| altered())?;
            changes.insert(key, Some(stored));
        }

        // The very code that a node traces with, on a state that holds only what was proved.
        let mut proved = MemoryState::default();
        proved.write(&changes);
        let proved: &dyn State = &proved;
        let lacking = || Untrue::Incomplete(format!("it lacks a record that {} rests on", self.subject));
        let trace = Trace::read(proved, header.height, self.subject).map_err(|_| lacking())?;
        let trace = trace.ok_or_else(|| Untrue::Incomplete(format!("it does not hold {}", self.subject)))?;
        let trace = Trace { time: Some(header.time), ..trace };
        if !keys_of(&trace).iter().all(|key| changes.contains_key(key)) {
            return Err(lacking());
        }

        let symbols = symbols(&trace).into_iter().map(|symbol| proved.expect(symbol));
        let symbols = symbols.collect::<Result<_, _>>().map_err(|_| lacking())?;
        Ok(Proven { subject: self.subject, header: header.clone(), symbols, trace })
    }
}

impl Client {
    /// Gathers the proof of `subject`. It is the node's word until [`ProofFile::verify`] has passed.
    pub async fn proof(&self, subject: Subject) -> Result<ProofFile, ClientError> {
        let trace = self.call(&GetTrace { subject }).await?;

        let keys = ProofFile::keys_for(&trace);

        let nonsense = || ClientError::BadReply("its proof does not match its trace".into());
        let proofs = self.call(&GetProof { keys: keys.clone().try_into().map_err(|_| nonsense())? }).await?;
        let file = ProofFile::gathered(subject, &trace, &keys, proofs).ok_or_else(nonsense)?;
        // A record may have changed between the two calls.
        Ok(ProofFile { format: file.read_records().map_or(file.format, |proven| format_for(&proven.trace)), ..file })
    }
}
