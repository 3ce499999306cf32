//! What every list has: a count, a next page and, for those that can be filtered, a download.

pub mod certificates;
pub mod mass_ids;
pub mod retirements;

use std::fmt::Display;

use daucus_client::table::to_csv;
use daucus_rpc::ApiError;
use daucus_rpc::server::Page;
use daucus_runtime::state::Record;
use maud::{Markup, Render, html};

use crate::finder::{Count, Finder};
use crate::layout::{card, table};
use crate::request::invalid;
use crate::text::number;
use crate::{Rendered, Request};

pub const ROWS: usize = 25;
/// For a list that shares its page with others.
pub const FEW_ROWS: usize = 10;
const CSV_ROWS: usize = 100_000;
const CSV_WORK: usize = 100 * CSV_ROWS;

impl Render for Count {
    fn render(&self) -> Markup {
        html! {
            @if self.is_exact { @if self.found > 0 { p.count { (number(self.found)) " in all" } } }
            @else if self.found > 0 { p.count { "At least " (number(self.found)) } }
        }
    }
}

/// The link to a list's next page.
pub fn more(request: &Request, parameter: &str, next: Option<impl Display>) -> Markup {
    html! { @if next.is_some() { a.button href=(request.with_parameter(parameter, next)) { "Next page" } } }
}

/// One page of what `finder` finds, as `draw` shows it, with its count. Its cursor is in `parameter`.
pub fn paged<R: Record>(
    request: &Request,
    (parameter, rows): (&str, usize),
    finder: &Finder<R>,
    draw: impl FnOnce(&[R]) -> Rendered<Markup>,
) -> Rendered<Option<Markup>> {
    let cursor = request.place(parameter)?;
    let (records, next) = finder.page(cursor.as_ref(), rows)?;
    if records.is_empty() && next.is_none() && cursor.is_none() {
        return Ok(None);
    }
    Ok(Some(html! {
        (finder.count()?)
        @if !records.is_empty() || next.is_none() { (draw(&records)?) }
        @if records.len() < rows && next.is_some() {
            p.muted { "One page looks only so far back. The next goes on looking." }
        }
        (more(request, parameter, next))
    }))
}

pub fn or_none(list: Option<Markup>) -> Markup {
    list.unwrap_or_else(|| table([""], []))
}

/// A card with a row for each record, which pages apart from the other cards. There is none for an empty list.
pub fn section<R: Record, const N: usize>(
    request: &Request,
    title: &str,
    finder: &Finder<R>,
    header: [&str; N],
    row: impl Fn(&R) -> Rendered<[Markup; N]>,
) -> Rendered<Markup> {
    let draw = |records: &[R]| Ok(table(header, records.iter().map(row).collect::<Rendered<Vec<_>>>()?));
    Ok(html! { @if let Some(list) = paged(request, (title, FEW_ROWS), finder, draw)? { (card(title, list)) } })
}

/// The part of `items` that this page shows, and the link to the rest.
pub fn part_of<'a, T>(request: &Request, parameter: &str, items: &'a [T], rows: usize) -> Rendered<(&'a [T], Markup)> {
    let skip = request.place(parameter)?.unwrap_or(0).min(items.len());
    let end = items.len().min(skip + rows);
    let rest = html! {
        @if end - skip < items.len() && skip < end {
            p.count { (number(skip + 1)) " to " (number(end)) " of " (number(items.len())) }
        }
        (more(request, parameter, (end < items.len()).then_some(end)))
    };
    Ok((&items[skip..end], rest))
}

/// A whole page's list, under its filters.
fn filtered<R: Record>(
    request: &Request,
    form: &Markup,
    finder: &Finder<R>,
    draw: impl FnOnce(&[R]) -> Rendered<Markup>,
) -> Rendered<Markup> {
    let list = paged(request, ("cursor", ROWS), finder, draw)?;
    let download =
        format!("{}.csv{}", request.uri.path().trim_end_matches('/'), request.with_parameter("cursor", None::<&str>));
    Ok(html! {
        section.card {
            (form)
            @if let Some(list) = list { (list) " " a.button href=(download) { "Download as CSV" } } @else { (or_none(None)) }
        }
    })
}

/// All of a list, or else none of it.
fn download<R: Record, const N: usize>(
    finder: &Finder<R>,
    file: &str,
    header: [&str; N],
    cells: impl Fn(&R) -> Rendered<[String; N]>,
) -> Rendered<Page> {
    let too_long = || invalid("this list is too long for one download, which holds 100,000 rows; filter it further");
    let mut rows = Vec::new();
    let count = finder.each(CSV_WORK, |record| {
        rows.push(cells(&record)?);
        if rows.len() > CSV_ROWS { Err(too_long()) } else { Ok(()) }
    })?;
    if !count.is_exact {
        return Err(too_long());
    }
    // The mark tells a spreadsheet that it is UTF-8.
    let text = format!("\u{feff}{}", to_csv(&header, rows).map_err(ApiError::internal)?);
    Ok(Page::new("text/csv; charset=utf-8", text).saved_as(file))
}
