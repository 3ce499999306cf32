//! The source serials that the chain knows, and those that an import adds.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::bail;
use daucus_rpc::Client;
use daucus_rpc::api::{GetBridged, GetCertificate, ListBridged, ListSpent};
use daucus_runtime::bridge::{Bridged, Serial, SerialRange};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::value::Amount;

use super::export::Export;
use super::ranges::Ranges;
use super::withdrawals::{SentBack, serials_out};
use crate::Watcher;
use crate::lookup::fetch;

/// Where some serials are live, or are about to be.
pub struct Claimant {
    pub name: String,
    /// Absent until it has come in.
    pub certificate: Option<CertificateId>,
    pub range: SerialRange,
    pub serial: Serial,
}

#[derive(Default)]
pub struct Known {
    pub spent: Ranges<()>,
    pub live: Ranges<Arc<Claimant>>,
    pub out: Ranges<SentBack>,
    bridged: Vec<Bridged>,
}

impl Known {
    pub async fn fetch(client: &Client) -> anyhow::Result<Self> {
        let mut known = Self::default();
        let bridged = client.list(ListBridged::default()).await?;
        for spent in client.list(ListSpent::default()).await? {
            known.spent.add(spent.range, &());
        }
        for (it, range) in bridged.iter().filter_map(|it| Some((it, it.live()?))) {
            let serial = Serial::read(&it.serial)?;
            let name = format!("certificate {}", it.certificate);
            known.live.add(range, &Arc::new(Claimant { name, certificate: Some(it.certificate), range, serial }));
        }
        known.out = serials_out(client, &known.live).await?;
        Ok(Self { bridged, ..known })
    }

    /// Tells of the certificates that an earlier run revoked for these files' spent rows, and was cut short of reissuing.
    pub async fn point_out_frozen(
        &self,
        client: &Client,
        watcher: &dyn Watcher,
        exports: &[Export],
    ) -> anyhow::Result<()> {
        let spent_rows = exports.iter().flat_map(|export| &export.rows).filter(|row| row.is_spent);
        let holding = spent_rows.flat_map(|row| self.live.within(row.range())).filter_map(|(_, held)| held.certificate);
        for id in holding.collect::<BTreeSet<_>>() {
            let certificate = fetch(client, GetCertificate { id }).await?;
            if certificate.revocation.is_none() || certificate.outstanding() < Amount::whole(1) {
                continue;
            }
            let bridged = fetch(client, GetBridged { certificate: id }).await?;
            if bridged.reissuable(&certificate, self.spent.within(bridged.range).map(|(spent, ())| spent)).is_some() {
                watcher.notice(&format!("Certificate {id} is revoked, and its good serials await a reissue."));
            }
        }
        Ok(())
    }

    /// Refuses to skip a row that may say that serials are spent, if any of them can be used here now.
    pub async fn check_doubts(&self, client: &Client, exports: &[Export]) -> anyhow::Result<()> {
        for export in exports {
            for doubt in &export.doubts {
                let touches = |range| doubt.touches(export.is_verra, range, None);
                for bridged in self.bridged.iter().filter(|bridged| bridged.live().is_some_and(touches)) {
                    let certificate = fetch(client, GetCertificate { id: bridged.certificate }).await?;
                    if bridged.usable(&certificate).is_some_and(touches) {
                        let why = export.problems.iter().find(|problem| problem.line == doubt.line);
                        bail!(
                            "a row of {} cannot be skipped, since it may say that serials of certificate {} are spent; \
                             correct it. Nothing was sent.\n  {}",
                            export.name,
                            certificate.id,
                            crate::words::or_blank(why)
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether `part` of a row is in already. A row can be the same as a certificate, or as several that it came back in
    /// as, or what the source has left of one after a retirement; any other overlap is a clash.
    pub fn has(&self, row: &Serial, part: SerialRange) -> Result<bool, String> {
        let Some(first) = self.live.within(part).next() else { return Ok(false) };
        let is_same = |(shared, it): &(SerialRange, &Arc<Claimant>)| {
            it.serial.is_spelt_like(row) && (*shared == it.range || self.spent.within(it.range).next().is_some())
        };
        let clash = self.live.within(part).find(|overlap| !is_same(overlap));
        match clash.or((!self.live.gaps(part).is_empty()).then_some(first)) {
            Some((shared, claimant)) => Err(format!("{} already holds {shared}", claimant.name)),
            None => Ok(true),
        }
    }
}
