//! `trace`.

use std::fmt::Write;

use daucus_rpc::api::{self, GetTrace, Subject};
use daucus_runtime::certificate::Certificate;
use daucus_runtime::mass_id::Verdict;
use daucus_runtime::retirement::Retirement;
use serde_json::json;

use crate::app::App;
use crate::printout::{Printout, or_blank};

#[derive(clap::Args)]
pub struct Trace {
    /// A retirement's number; or purchase:N, certificate:N, or a MassID
    id: String,
}

impl Trace {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let subject = match self.id.split_once(':') {
            Some(("retirement", id)) => Subject::Retirement(id.parse()?),
            Some(("purchase", id)) => Subject::Purchase(id.parse()?),
            Some(("certificate", id)) => Subject::Certificate(id.parse()?),
            _ => match self.id.parse() {
                Ok(id) => Subject::Retirement(id),
                Err(_) => Subject::MassId(app.mass_id(&self.id).await?),
            },
        };
        let trace = app.client.call(&GetTrace { subject }).await?;
        let concerns = trace.concerns();
        let mut fields = json!(trace);
        fields["concerns"] = json!(concerns);
        fields["losses"] = json!(trace.losses());
        let warnings: String = concerns.iter().map(|concern| format!("Not in good standing: {concern}\n")).collect();
        Ok(Printout::new(&fields, app.with_names(draw(&trace)? + &warnings)))
    }
}

pub fn draw(trace: &api::Trace) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    if let Some(it) = &trace.retirement {
        writeln!(
            text,
            "Retirement {}: {} {} for {}, by {} on {}",
            it.id,
            it.amount,
            it.symbol,
            it.dedication.beneficiary,
            if it.account == Retirement::FROM_AFAR {
                "an account of another network".into()
            } else {
                it.account.to_string()
            },
            it.at.date()
        )?;
        let period = or_blank(it.dedication.period.map(|period| format!(", for {period}")));
        writeln!(text, "Purpose: {}{period}", it.dedication.purpose)?;
        trace.losses().iter().try_for_each(|loss| writeln!(text, "{loss}."))?;
    }
    if let Some(it) = &trace.purchase {
        writeln!(
            text,
            "Purchase {}: {} {} for {} USDC, by {} on {}",
            it.id,
            it.amount,
            it.symbol,
            it.cost,
            it.buyer,
            it.at.date()
        )?;
    }
    for (place, certificate) in trace.certificates.iter().enumerate() {
        let (branch, stem) = if place + 1 == trace.certificates.len() { ("└─", "  ") } else { ("├─", "│ ") };
        let status = if trace.is_made_good(certificate) { "revoked and replaced" } else { "REVOKED" };
        let revoked = or_blank(trace.revocation(certificate).map(|it| format!(", {status}: {}", it.reason)));
        let title = certificate.kind.title();
        let id = certificate.id;
        let vintage = certificate.vintage;
        writeln!(text, "{branch} {title} certificate {id}, vintage {vintage}: {}{revoked}", taken(trace, certificate))?;
        writeln!(text, "{stem} └─ {}", trace.source(certificate))?;
    }
    for record in trace.mass_ids.iter().filter(|_| trace.certificates.is_empty()) {
        writeln!(text, "{}, not certified", record.batch)?;
    }
    for record in &trace.mass_ids {
        let mut verdicts = record.standing_passes().flat_map(|audit| &audit.results).map(|result| &result.verdict);
        if let Some(verdict) = verdicts.find(|verdict| matches!(verdict, Verdict::Overridden { .. })) {
            writeln!(text, "MassID {} looked like another load; that was {verdict}", record.batch.id)?;
        }
    }
    for story in &trace.stories {
        let name = story
            .ticket
            .as_ref()
            .map_or_else(|| format!("MassID {}", story.mass_id), |ticket| format!("Ticket {ticket}"));
        story.chapters.iter().try_for_each(|chapter| writeln!(text, "{name}, {chapter}"))?;
    }
    trace.counterpart().into_iter().chain(trace.other_networks()).try_for_each(|line| writeln!(text, "{line}"))?;
    Ok(text)
}

/// The part of a certificate that the traced record accounts for.
fn taken(trace: &api::Trace, certificate: &Certificate) -> String {
    let parts: Vec<_> = match (&trace.retirement, &trace.purchase) {
        (Some(retirement), _) => {
            let lines = retirement.lines.iter().filter(|line| line.certificate == certificate.id);
            lines
                .map(|line| {
                    let at_source = or_blank(trace.at_source(line).map(|state| format!(" ({state})")));
                    format!("{}, serials {}{at_source}", line.amount, trace.serials(line))
                })
                .collect()
        }
        (_, Some(purchase)) => purchase
            .lines()
            .filter(|line| line.certificate == certificate.id)
            .map(|line| line.amount.to_string())
            .collect(),
        _ => {
            let Certificate { amount, symbol, retired, .. } = certificate;
            vec![match retired {
                _ if retired == amount => format!("{amount} {symbol}, all retired"),
                _ if retired.is_zero() => format!("{amount} {symbol}"),
                _ => format!("{amount} {symbol}, of which {retired} retired"),
            }]
        }
    };
    parts.join("; ")
}
