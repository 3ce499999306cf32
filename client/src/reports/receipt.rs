//! A retirement's certificate, as a PDF.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Context;
use daucus_genesis::Genesis;
use daucus_rpc::api::Subject;
use daucus_rpc::verify::{ProofFile, Proven};
use daucus_rpc::{Client, Concern};
use daucus_runtime::certificate::{Certificate, Origin};
use daucus_runtime::mass_id::PartyRole;
use daucus_runtime::retirement::{RetiredLine, Retirement, RetirementId};
use daucus_runtime::value::{Name, listed};

use crate::NameList;
use crate::pdf::{BODY, HEADING, Ink, LABEL, Pdf, SMALL, Style};
use crate::words::{cells, counted, or_blank};

/// How many of a kind the first page names, and how many lines it takes before they go to an annex.
const ON_THE_FIRST_PAGE: usize = 4;
const FACT_COLUMNS: [f32; 2] = [0.24, 0.76];
const ANNEX_COLUMNS: [f32; 5] = [0.1, 0.08, 0.13, 0.17, 0.52];
const LINE_COLUMNS: [f32; 5] = [0.11, 0.09, 0.15, 0.21, 0.44];

/// A retirement's certificate, with its proof attached.
#[non_exhaustive]
pub struct ReceiptPdf {
    /// The file.
    pub bytes: Vec<u8>,
    /// Where its QR code leads.
    pub url: String,
    /// The characters that no font had, and whose code points are printed instead.
    pub lacking: BTreeSet<char>,
}

impl ReceiptPdf {
    /// With a genesis, the node's proof is checked against it first. `explorer` is the public explorer's address, and
    /// `font` a TrueType or OpenType file for scripts that the built-in font lacks.
    pub async fn of(
        client: &Client,
        id: RetirementId,
        genesis: Option<&Genesis>,
        explorer: &str,
        font: Option<&Path>,
        names: &NameList,
    ) -> anyhow::Result<Self> {
        let proof = client.proof(Subject::Retirement(id)).await?;
        let proven = match genesis {
            Some(genesis) => proof.verify(&genesis.state().1),
            None => proof.read_on_trust(),
        };
        Self::showing(&proof, &proven.context("the node's proof is NOT valid")?, explorer, font, names)
    }

    /// The same, of a proof that is at hand, and what it was found to show.
    pub fn showing(
        proof: &ProofFile,
        proven: &Proven,
        explorer: &str,
        font: Option<&Path>,
        names: &NameList,
    ) -> anyhow::Result<Self> {
        let retirement = proven.trace.retirement.as_ref().context("the node's proof holds no retirement")?;
        // By its document, which names this receipt alone on any chain.
        let url = format!("{}/search?q={}", explorer.trim_end_matches('/'), retirement.document);

        let mut pdf = Pdf::new(font)?;
        headline(&mut pdf, retirement, proven, &url)?;
        facts(&mut pdf, retirement, proven, names);
        if retirement.lines.len() <= ON_THE_FIRST_PAGE {
            serials(&mut pdf, retirement, proven);
            how_to_check(&mut pdf, proven, explorer, &url);
        } else {
            how_to_check(&mut pdf, proven, explorer, &url);
            pdf.new_page();
            annex(&mut pdf, retirement, proven);
        }
        let lacking = pdf.lacking().clone();
        let bytes = pdf
            .finish(format!("Retirement certificate {}", retirement.id), ("proof.json", serde_json::to_vec(proof)?))?;
        Ok(Self { bytes, url, lacking })
    }
}

fn headline(pdf: &mut Pdf, it: &Retirement, proven: &Proven, url: &str) -> anyhow::Result<()> {
    let unit = or_blank(proven.symbols.first().map(|symbol| symbol.benefit.unit()));
    pdf.banner("Retirement certificate", &format!("No. {}", it.id));
    pdf.beside_qr_code(url, |pdf| {
        pdf.paragraph(LABEL, "Retired for good, on behalf of");
        pdf.paragraph(Style { size: 20.0, is_bold: true, ink: Ink::Plain }, &it.dedication.beneficiary);
        pdf.space(10.0);
        pdf.paragraph(Style { size: 28.0, ..HEADING }, &it.amount.to_string());
        pdf.paragraph(Style { size: 12.0, ..BODY }, &format!("{unit}, as {}", it.symbol));
    })?;
    let warnings = warnings(proven);
    for (ink, warning) in warnings.iter().take(ON_THE_FIRST_PAGE) {
        pdf.paragraph(Style { is_bold: true, ink: *ink, ..BODY }, warning);
    }
    if warnings.len() > ON_THE_FIRST_PAGE {
        pdf.paragraph(Style { is_bold: true, ..BODY }, &format!("The annex has all {} such notes.", warnings.len()));
    }
    Ok(())
}

/// What is wrong first, and then what has been made good.
fn warnings(proven: &Proven) -> Vec<(Ink, String)> {
    let mut wrong = Vec::new();
    let mut mended = Vec::new();
    for certificate in &proven.trace.certificates {
        let Some((loss, revocation)) = proven.trace.loss(certificate).zip(certificate.revocation.as_ref()) else {
            continue;
        };
        let (id, date, reason) = (certificate.id, revocation.at.date(), &revocation.reason);
        if loss.open().is_zero() {
            mended.push((Ink::Green, format!("Made good: {loss}. It was revoked on {date}: {reason}")));
        } else {
            let partly = if loss.replaced_by.is_empty() { String::new() } else { format!(" ({loss})") };
            wrong.push((
                Ink::Red,
                format!("REVOKED: certificate {id}, on {date}, with {} not made good{partly}: {reason}", loss.open()),
            ));
        }
    }
    // Those two show with their certificates.
    let others = proven.trace.concerns().into_iter();
    let others =
        others.filter(|it| !matches!(it, Concern::CertificateRevoked { .. } | Concern::PendingAtSource { .. }));
    let others = others.map(|concern| (Ink::Red, concern.to_string()));
    wrong.into_iter().chain(others).chain(mended).chain(proven.trace.counterpart().map(|it| (Ink::Plain, it))).collect()
}

fn facts(pdf: &mut Pdf, it: &Retirement, proven: &Proven, names: &NameList) {
    let certificates = || proven.trace.certificates.iter();
    let is_bridged = certificates().all(|it| proven.trace.bridged(it.id).is_some());

    let distinct = |values: Vec<String>| {
        let values: BTreeSet<_> = values.into_iter().collect();
        let more =
            values.len().checked_sub(ON_THE_FIRST_PAGE).filter(|more| *more > 0).map(|more| format!("and {more} more"));
        listed(values.into_iter().take(ON_THE_FIRST_PAGE).chain(more))
    };
    let parties = proven.trace.mass_ids.iter().flat_map(|record| &record.batch.participants);
    let recyclers =
        parties.filter(|party| party.role == PartyRole::Recycler).filter_map(|party| names.name_of(&party.id));
    let certified = format!("{}, each listed with its serial numbers", counted(certificates().count(), "certificate"));
    pdf.space(12.0);
    for [label, value] in [
        cells!["Retired at", it.at],
        cells!["Identifier", or_blank(it.dedication.identifier.as_ref())],
        cells!["Purpose", it.dedication.purpose],
        cells!["Consumed in", or_blank(it.dedication.country.map(|country| country.name()))],
        cells!["Consumed during", or_blank(it.dedication.period)],
        cells!["Benefit", listed(proven.symbols.iter().map(|symbol| symbol.benefit))],
        cells!["Project", distinct(certificates().filter_map(|it| proven.trace.project_of(it)).collect())],
        cells![
            if is_bridged { "Standard" } else { "Methodology" },
            distinct(certificates().map(|it| it.origin.standard()).collect())
        ],
        cells![
            or_blank(certificates().next().map(|it| it.kind.voucher())),
            distinct(certificates().map(|it| names.with_address(&it.verifier)).collect())
        ],
        cells!["Vintage", distinct(certificates().map(|it| it.vintage.to_string()).collect())],
        cells!["Origin", distinct(certificates().map(|it| it.country.name().to_owned()).collect())],
        cells!["Recycler", distinct(recyclers.map(ToString::to_string).collect())],
        cells!["Rests on", certified],
        cells![
            "Retired by",
            if it.account == Retirement::FROM_AFAR {
                "An account of the other network".into()
            } else {
                names.with_address(&it.account)
            }
        ],
        cells!["Note", or_blank(it.dedication.note.as_ref())],
    ] {
        if !value.is_empty() {
            pdf.row(&[(FACT_COLUMNS[0], LABEL, &label), (FACT_COLUMNS[1], BODY, &value)]);
        }
    }
}

fn serials(pdf: &mut Pdf, it: &Retirement, proven: &Proven) {
    pdf.space(16.0);
    pdf.paragraph(HEADING, "Serial numbers, one for each gram");
    let mut row = |style, cells: [String; 5]| {
        pdf.row(&std::array::from_fn::<_, 5, _>(|column| (LINE_COLUMNS[column], style, &cells[column][..])));
    };
    row(LABEL, cells!["Certificate", "Vintage", "Amount", "Serials", "Rests on"]);
    for line in &it.lines {
        let Some(certificate) = proven.trace.certificate(line.certificate) else { continue };
        let style = if is_lost(proven, certificate) { Style { ink: Ink::Red, ..SMALL } } else { SMALL };
        let serials = proven.trace.serials(line);
        let source = source(certificate, line, proven);
        row(style, cells![certificate.id, certificate.vintage, line.amount, serials, source]);
    }
}

/// Whether its line is printed in red.
fn is_lost(proven: &Proven, certificate: &Certificate) -> bool {
    proven.trace.revocation(certificate).is_some() && !proven.trace.is_made_good(certificate)
}

/// One short line for each certificate, since there may be a thousand.
fn annex(pdf: &mut Pdf, it: &Retirement, proven: &Proven) {
    const TINY: Style = Style { size: 6.5, ..SMALL };
    pdf.paragraph(HEADING, "Annex: serial numbers, one for each gram");
    let warnings = warnings(proven);
    for (ink, warning) in warnings.iter().filter(|_| warnings.len() > ON_THE_FIRST_PAGE) {
        pdf.paragraph(Style { ink: *ink, ..SMALL }, warning);
    }
    let mut row = |style, cells: [String; 5]| {
        pdf.columns(&std::array::from_fn::<_, 5, _>(|column| (ANNEX_COLUMNS[column], style, &cells[column][..])));
    };
    row(Style { is_bold: true, ..TINY }, cells!["Certificate", "Vintage", "Amount", "Serials", "Rests on"]);
    for line in &it.lines {
        let Some(certificate) = proven.trace.certificate(line.certificate) else { continue };
        let is_lost = is_lost(proven, certificate);
        let source = match &certificate.origin {
            Origin::MassId { mass_id, .. } => listed(
                [format!("MassID {mass_id}")]
                    .into_iter()
                    .chain(proven.trace.ticket_of(certificate).map(|it| format!("ticket {it}"))),
            ),
            _ => source(certificate, line, proven),
        };
        let serials = proven.trace.serials(line);
        let style = if is_lost { Style { ink: Ink::Red, ..TINY } } else { TINY };
        row(style, cells![certificate.id, certificate.vintage, line.amount, serials, source]);
    }
}

/// Labels go with their own line: one that a single gram carries must not seem to be the whole receipt's.
fn source(certificate: &Certificate, line: &RetiredLine, proven: &Proven) -> String {
    let bridged = proven.trace.bridged(certificate.id).into_iter();
    let mirrored = proven.trace.mirror(certificate.id).into_iter().flat_map(|it| &it.passport.labels);
    let stated = bridged
        .flat_map(|it| it.facts.methodologies.iter().chain(&it.facts.labels))
        .chain(mirrored)
        .map(Name::to_string);
    listed([proven.trace.source(certificate)].into_iter().chain(stated).chain(proven.trace.at_source(line)))
}

fn how_to_check(pdf: &mut Pdf, proven: &Proven, explorer: &str, url: &str) {
    let height = proven.header.height;
    let time = proven.header.time;
    let chain = proven.header.chain;
    pdf.space(16.0);
    pdf.paragraph(HEADING, "How to check it");
    for text in [
        format!("This is as of block {height}, at {time}. For any later revocation, scan the code or open"),
        url.into(),
        format!("To check the attached proof, drop this file on {}/verify", explorer.trim_end_matches('/')),
        "Or, with no node: daucus proof verify certificate.pdf --genesis genesis.json".into(),
        format!("The genesis must be of chain {chain}"),
    ]
    .into_iter()
    .chain(proven.trace.other_networks())
    {
        pdf.paragraph(Style { ink: Ink::Muted, ..SMALL }, &text);
    }
}
