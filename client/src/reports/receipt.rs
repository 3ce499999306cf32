//! A retirement's certificate, as a PDF.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Context;
use daucus_genesis::Genesis;
use daucus_rpc::api::Subject;
use daucus_rpc::verify::Proven;
use daucus_rpc::{Client, Concern};
use daucus_runtime::certificate::{Certificate, Origin};
use daucus_runtime::retirement::{Retirement, RetirementId};
use daucus_runtime::value::{Name, listed};

use crate::pdf::{Ink, Pdf, Style};
use crate::words::{cells, or_blank};

const LABEL: Style = Style { size: 8.5, is_bold: false, ink: Ink::Muted };
const BODY: Style = Style { size: 9.5, is_bold: false, ink: Ink::Plain };
const SMALL: Style = Style { size: 8.0, ..BODY };
const HEADING: Style = Style { size: 12.0, is_bold: true, ink: Ink::Green };
const FACT_COLUMNS: [f32; 2] = [0.24, 0.76];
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
    ) -> anyhow::Result<Self> {
        let proof = client.proof(Subject::Retirement(id)).await?;
        let proven = match genesis {
            Some(genesis) => proof.verify(&genesis.state().1),
            None => proof.read_on_trust(),
        };
        let proven = proven.context("the node's proof is NOT valid")?;
        let retirement = proven.trace.retirement.as_ref().context("the node's proof holds no retirement")?;
        // By its document, which names this receipt alone on any chain.
        let url = format!("{}/search?q={}", explorer.trim_end_matches('/'), retirement.document);

        let mut pdf = Pdf::new(font)?;
        headline(&mut pdf, retirement, &proven, &url)?;
        facts(&mut pdf, retirement, &proven);
        serials(&mut pdf, retirement, &proven);
        how_to_check(&mut pdf, &proven, &url);
        let lacking = pdf.lacking().clone();
        let bytes = pdf.finish(format!("Retirement certificate {id}"), ("proof.json", serde_json::to_vec(&proof)?))?;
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
    for certificate in &proven.trace.certificates {
        let Some(revocation) = proven.trace.revocation(certificate) else { continue };
        let id = certificate.id;
        let date = revocation.at.date();
        let reason = &revocation.reason;
        let warning =
            format!("REVOKED: certificate {id}, on {date}, with {} not made good: {reason}", certificate.shortfall);
        pdf.paragraph(Style { is_bold: true, ink: Ink::Red, ..BODY }, &warning);
    }
    for concern in proven.trace.concerns() {
        // Those two show with their certificates.
        if !matches!(concern, Concern::CertificateRevoked { .. } | Concern::PendingAtSource { .. }) {
            pdf.paragraph(Style { is_bold: true, ink: Ink::Red, ..BODY }, &concern.to_string());
        }
    }
    Ok(())
}

fn facts(pdf: &mut Pdf, it: &Retirement, proven: &Proven) {
    let certificates = || proven.trace.certificates.iter();
    let is_bridged = certificates().all(|it| proven.trace.bridged(it.id).is_some());

    let distinct = |values: Vec<String>| listed(values.into_iter().collect::<BTreeSet<_>>());
    pdf.space(12.0);
    for [label, value] in [
        cells!["Retired at", it.at],
        cells!["Identifier", or_blank(it.dedication.identifier.as_ref())],
        cells!["Purpose", it.dedication.purpose],
        cells!["Consumed in", or_blank(it.dedication.country.map(|country| country.name()))],
        cells!["Consumed during", or_blank(it.dedication.period)],
        cells!["Benefit", listed(proven.symbols.iter().map(|symbol| symbol.benefit))],
        cells!["Project", distinct(certificates().filter_map(|it| project_of(it, proven)).collect())],
        cells![
            if is_bridged { "Standard" } else { "Methodology" },
            distinct(certificates().map(|it| it.origin.standard()).collect())
        ],
        cells![
            or_blank(certificates().next().map(|it| it.kind.voucher())),
            distinct(certificates().map(|it| it.verifier.to_string()).collect())
        ],
        cells!["Vintage", distinct(certificates().map(|it| it.vintage.to_string()).collect())],
        cells!["Origin", distinct(certificates().map(|it| it.country.name().to_owned()).collect())],
        cells!["Retired by", it.account],
        cells!["Note", or_blank(it.dedication.note.as_ref())],
    ] {
        if !value.is_empty() {
            pdf.row(&[(FACT_COLUMNS[0], LABEL, &label), (FACT_COLUMNS[1], BODY, &value)]);
        }
    }
}

/// The project behind a bridged or a removal certificate, by its name and its number.
fn project_of(certificate: &Certificate, proven: &Proven) -> Option<String> {
    if let Some(bridged) = proven.trace.bridged(certificate.id) {
        let number = bridged.range.numbering.project();
        return Some(
            bridged
                .facts
                .project_name
                .as_ref()
                .map_or(format!("No. {number}"), |name| format!("{name} (no. {number})")),
        );
    }
    let Origin::Project { project, .. } = &certificate.origin else { return None };
    proven.trace.projects.iter().find(|it| it.id == *project).map(|it| format!("{} (no. {project})", it.terms.name))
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
        let style =
            if proven.trace.revocation(certificate).is_some() { Style { ink: Ink::Red, ..SMALL } } else { SMALL };
        let serials = format!("{} to {}", line.first_serial, line.last_serial);
        // Labels go with their own line: one that a single gram carries must not seem to be the whole receipt's.
        let stated = proven
            .trace
            .bridged(certificate.id)
            .into_iter()
            .flat_map(|it| it.facts.methodologies.iter().chain(&it.facts.labels));
        let source = listed(
            [proven.trace.source(certificate)]
                .into_iter()
                .chain(stated.map(Name::to_string))
                .chain(proven.trace.at_source(line)),
        );
        row(style, cells![certificate.id, certificate.vintage, line.amount, serials, source]);
    }
}

fn how_to_check(pdf: &mut Pdf, proven: &Proven, url: &str) {
    let height = proven.header.height;
    let time = proven.header.time;
    let chain = proven.header.chain;
    pdf.space(16.0);
    pdf.paragraph(HEADING, "How to check it");
    for text in [
        format!("This is as of block {height}, at {time}. For any later revocation, scan the code or open"),
        url.into(),
        "The attached proof.json needs no node: daucus proof verify proof.json --genesis genesis.json".into(),
        format!("The genesis must be of chain {chain}"),
    ] {
        pdf.paragraph(Style { ink: Ink::Muted, ..SMALL }, &text);
    }
}
