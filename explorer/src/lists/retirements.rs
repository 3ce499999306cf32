//! The list of retirements, and its totals.

use std::collections::BTreeMap;

use daucus_client::words::{cells, or_blank};
use daucus_rpc::server::Page;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::chain::Series;
use daucus_runtime::credit::CreditSymbol;
use daucus_runtime::link::Link;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::retirement::{Dedication, Retirement};
use daucus_runtime::state::{Index, Phrase, Span, Table};
use daucus_runtime::value::{Address, Amount, Name};
use maud::{Markup, html};

use super::certificates::{by_vintage, involves, project};
use super::{ROWS, download, filtered, part_of};
use crate::filters::{Chosen, Filters};
use crate::finder::{Finder, Source, WORK, certificates_of};
use crate::layout::{self, Screen, card, row, table};
use crate::links::link;
use crate::request::{invalid, number_ending};
use crate::standing::ReceiptStanding;
use crate::text::{number, period, prose, sum, unit, words};
use crate::{Rendered, Request};

const FILTERS: Filters<&str> =
    Filters { stages: &["retired", "pending", "revoked", "made_good"], own: &["beneficiary", "account"] };

/// The retirements whose beneficiary's name or identifier holds `phrase`.
pub fn named<'a>(request: &'a Request<'a>, phrase: Phrase) -> Rendered<Finder<'a, Retirement>> {
    let source = Source::named(request, Table::Retirement, &phrase)?.unwrap_or(Table::Retirement.span(&()).into());
    Ok(Finder::new(request, source).keeping(move |it| Ok(is_for(it, &phrase))))
}

fn is_for(retirement: &Retirement, phrase: &Phrase) -> bool {
    let Dedication { beneficiary, identifier, .. } = &retirement.dedication;
    identifier.iter().chain([beneficiary]).any(|name| phrase.is_in(name))
}

pub fn is_bridged(retirement: &Retirement) -> bool {
    retirement.symbol.as_str().starts_with(CreditSymbol::BRIDGED_PREFIX)
}

/// The retirements from the certificates that these index entries point at, if those are few.
fn drawing_on(request: &Request, certificates: impl IntoIterator<Item = Rendered<Span>>) -> Rendered<Option<Source>> {
    let Some(keys) = Source::gathered(request, certificates)? else { return Ok(None) };
    let spans = keys.iter().map(|key| Ok(Index::RetirementsByCertificate.span(&CertificateId(number_ending(key)))));
    Ok(Source::gathered(request, spans)?.map(Source::Keys))
}

fn resting_on(request: &Request, participants: &[ParticipantId]) -> Rendered<Option<Source>> {
    let batches = participants.iter().flat_map(|id| request.state().scan(&Index::MassIdsByParticipant.span(id)));
    drawing_on(request, batches.map(|entry| Ok(certificates_of(&entry?.1))))
}

/// Whether it took from a certificate that passes `test`.
fn takes_from(request: &Request, it: &Retirement, test: impl Fn(&Certificate) -> Rendered<bool>) -> Rendered<bool> {
    for line in &it.lines {
        if test(&request.expect(&line.certificate)?)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The narrowest place that the filters on a receipt's credits give to look in, if they give one.
fn narrowed(request: &Request, chosen: &Chosen<&str>) -> Rendered<Option<Source>> {
    let mut source = None;
    if matches!(chosen.stage, Some("revoked" | "made_good")) {
        source = drawing_on(request, [Ok(Index::RevokedCertificates.span(&()))])?;
    }
    if let (None, Some(ids)) = (&source, &chosen.participant) {
        source = resting_on(request, ids)?;
    }
    if let (None, Some(_)) = (&source, chosen.vintage) {
        source = drawing_on(request, by_vintage(request, chosen.symbol.as_ref(), chosen.vintage)?.into_iter().map(Ok))?;
    }
    let bridged =
        || Span::under([&[Index::RetirementsBySymbol as u8], CreditSymbol::BRIDGED_PREFIX.as_bytes()].concat());
    let by_symbol = chosen.symbol.as_ref().map(|symbol| Index::RetirementsBySymbol.span(symbol));
    let has_links = !request.records::<Link>(&Table::Link.span(&()), 1)?.is_empty();
    Ok(source.or(by_symbol.or((chosen.stage == Some("pending") && !has_links).then(bridged)).map(Source::from)))
}

fn finder<'a>(request: &'a Request<'a>) -> Rendered<Finder<'a, Retirement>> {
    let chosen = FILTERS.read(request)?;
    let account: Option<Address> = request.parameter("account")?;
    let phrase = |typed: String| Phrase::of(&typed).ok_or_else(|| invalid("a beneficiary needs a letter or a digit"));
    let finder = match (request.text("beneficiary").map(phrase).transpose()?, account) {
        (Some(phrase), _) => named(request, phrase)?,
        (None, Some(account)) => Finder::new(request, Index::RetirementsByAccount.span(&account)),
        (None, None) => narrowed(request, &chosen)?
            .map_or_else(|| Finder::all(request, Series::Retirement), |source| Finder::new(request, source)),
    };
    Ok(finder
        .filter(account, |it, account| Ok(it.account == *account))
        .filter(chosen.symbol, |it, symbol| Ok(it.symbol == *symbol))
        .filter(chosen.stage, |it, stage| Ok(ReceiptStanding::of(request, it)?.is_at(stage)))
        .filter(chosen.vintage, |it, vintage| takes_from(request, it, |it| Ok(it.vintage == *vintage)))
        .filter(chosen.participant, |it, ids| takes_from(request, it, |it| involves(request, it, ids))))
}

pub fn page(request: &Request) -> Rendered {
    let finder = finder(request)?;
    let is_someones = request.text("beneficiary").or(request.text("account")).is_some();
    let body = html! {
        (filtered(request, &FILTERS.form(request)?, &finder, |records| draw(request, records))?)
        @if is_someones { (totals(request, &finder)?) }
    };
    Ok(Screen::new("Permanent receipts", "Retirements", body))
}

/// The project behind its first credits, if they have one.
fn first_project(request: &Request, it: &Retirement) -> Rendered<Option<String>> {
    let Some(line) = it.lines.first() else { return Ok(None) };
    let others = if it.lines.len() > 1 { ", among others" } else { "" };
    let first = project(request, &request.expect(&line.certificate)?)?;
    let is_alone = !takes_from(request, it, |it| Ok(first.is_none() || project(request, it)? != first))?;
    Ok(first.map(|name| if is_alone { name } else { name + others }))
}

pub fn draw(request: &Request, retirements: &[Retirement]) -> Rendered<Markup> {
    let rows = retirements.iter().map(|it| {
        let project = layout::or_blank(first_project(request, it)?.map(|name| html! { p.muted { (words(name)) } }));
        let credit = html! { (it.symbol) (project) };
        let standing = ReceiptStanding::of(request, it)?;
        let standing = html! { (standing) @if let Some(why) = standing.why(request)? { p.muted { (prose(why)) } } };
        Ok(row![link(it.id), words(&it.dedication.beneficiary), number(it.amount), credit, it.at.date(), standing])
    });
    Ok(table(["Receipt", "Beneficiary", "#Tonnes", "Credit", "Date", "Status"], rows.collect::<Rendered<Vec<_>>>()?))
}

/// The year that it is for, as `daucus report retirements --for` counts.
fn year(it: &Retirement) -> String {
    match it.dedication.period {
        None => it.at.year().to_string(),
        Some(own) if own.from.year() == own.until.minus_ms(1).year() => own.from.year().to_string(),
        Some(own) => period(own),
    }
}

#[derive(Default)]
struct Total {
    name: Option<Name>,
    receipts: usize,
    standing: Amount,
    pending: Amount,
    revoked: Amount,
}

/// By beneficiary, year and unit. Tonnes of different units are never added.
pub fn totals(request: &Request, finder: &Finder<Retirement>) -> Rendered<Markup> {
    let mut totals = BTreeMap::<_, Total>::new();
    let mut units = BTreeMap::new();
    let mut from_afar = 0_usize;
    let count = finder.each(3 * WORK, |it| {
        if it.account == Retirement::FROM_AFAR {
            from_afar += 1;
            return Ok(());
        }
        let standing = ReceiptStanding::of(request, &it)?;
        if !units.contains_key(&it.symbol) {
            units.insert(it.symbol.clone(), unit(request, &it.symbol)?);
        }
        let total =
            totals.entry((Dedication::name_key(&it.dedication.beneficiary), year(&it), units[&it.symbol])).or_default();
        total.receipts += 1;
        total.standing = sum([total.standing, it.amount.beyond(standing.lost)]);
        total.pending = sum([total.pending, standing.pending]);
        total.revoked = sum([total.revoked, standing.lost]);
        total.name.get_or_insert(it.dedication.beneficiary);
        Ok(())
    })?;
    let mut names = BTreeMap::new();
    let mut totals: Vec<_> = totals
        .into_iter()
        .map(|((key, year, unit), total)| {
            (names.entry(key).or_insert(or_blank(total.name.as_ref())).clone(), year, unit, total)
        })
        .collect();
    totals.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.cmp(&one.1)));
    let (shown, rest) = part_of(request, "totals", &totals, ROWS)?;
    let unless_zero = |amount: Amount| layout::or_blank((!amount.is_zero()).then(|| number(amount)));
    let rows = shown.iter().map(|(name, year, unit, it)| {
        row![
            words(name),
            year,
            number(it.standing),
            unit,
            unless_zero(it.pending),
            unless_zero(it.revoked),
            number(it.receipts)
        ]
    });
    let header = ["Beneficiary", "For", "#Retired", "Unit", "#Of which pending", "#Revoked, besides", "#Receipts"];
    let body = html! {
        @if !count.is_exact {
            p.alert { "These totals are of only the latest " (number(count.found)) " receipts. The CSV has them all." }
        }
        (table(header, rows)) (rest)
        p.muted { "A receipt counts in the year that it says it is for, or else in the year that it was made." }
        @if from_afar > 0 { p.muted { "Left out, since another network counts them: " (number(from_afar)) " that only give serials to its receipts." } }
    };
    Ok(html! { @if count.found > 0 { (card("Totals", body)) } })
}

pub fn csv(request: &Request) -> Rendered<Page> {
    #[rustfmt::skip]
    let header = [
        "retirement", "date", "for", "beneficiary", "identifier", "purpose", "account", "symbol", "unit", "project",
        "amount", "revoked", "replaced", "pending_at_source", "trouble",
    ];
    download(&finder(request)?, "retirements.csv", header, |it| {
        let standing = ReceiptStanding::of(request, it)?;
        Ok(cells![
            it.id,
            it.at.date(),
            year(it),
            it.dedication.beneficiary,
            or_blank(it.dedication.identifier.as_ref()),
            it.dedication.purpose,
            it.account,
            it.symbol,
            unit(request, &it.symbol)?,
            or_blank(first_project(request, it)?),
            it.amount,
            standing.lost,
            standing.replaced,
            standing.pending,
            or_blank(standing.why(request)?),
        ])
    })
}
