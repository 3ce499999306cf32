//! `bridge reissue`, and the same after a report of spent serials.

use anyhow::{Context, ensure};
use daucus_client::bridge::reissue;
use daucus_client::sending::Bulk;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::event::Event;

use crate::app::App;
use crate::printout::Printout;
use crate::sending::{Signatory, Signing};

pub async fn run(app: &App, signing: Signing, certificate: CertificateId) -> anyhow::Result<Printout> {
    let actions = reissue(&app.client, certificate).await?;
    ensure!(
        !actions.is_empty(),
        "certificate {certificate} has no whole tonne that is both held here and good at its source"
    );
    let bulk = signing.open(app).await?.send_each("Reissuing", actions.into_iter()).await?;
    Ok(bulk.conclude(bulk.outcome.report(), |_| format!("certificate {certificate}")))
}

/// Frees the good serials of each certificate that `reports` revoked, and adds that to them.
pub async fn after(app: &App, session: &Signatory<'_>, reports: &mut Bulk) -> anyhow::Result<()> {
    let revoked = reports.outcome.events.iter().filter_map(|event| match event {
        Event::CertificateRevoked { certificate, .. } => Some(*certificate),
        _ => None,
    });
    let revoked: Vec<_> = revoked.collect();
    if revoked.is_empty() || !session.is_live() || app.in_force().await?.is_first() {
        return Ok(());
    }
    let mut library = session.library.clone();
    library.reference = None;
    for certificate in revoked {
        let unfinished =
            || format!("certificate {certificate} is revoked; `daucus bridge reissue` frees its good serials");
        let actions = reissue(&app.client, certificate).await.with_context(unfinished)?;
        let sent = library.send_each("Reissuing", actions.into_iter()).await.with_context(unfinished)?;
        if let Some((_, why)) = sent.refused.first() {
            app.warn(format_args!("{}: {why}", unfinished()));
        }
        reports.outcome.append(sent.outcome);
    }
    Ok(())
}
