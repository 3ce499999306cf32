//! Loans, and where each stands.

use daucus_rpc::ApiError;
use daucus_rpc::api::{GetLoan, LoanStanding};
use daucus_rpc::server::markets;
use daucus_runtime::chain::Series;
use daucus_runtime::credit::Escrow;
use daucus_runtime::loan::{Loan, LoanId, LoanStatus};
use daucus_runtime::state::Index;
use maud::{Markup, html};

use super::holdings;
use crate::filters::refuse_strangers;
use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, figure, optional_fact, or_blank, row, table};
use crate::links::link;
use crate::lists::section;
use crate::text::{amount, number, time};
use crate::{Rendered, Request};

pub fn standing(request: &Request, id: LoanId) -> Rendered<LoanStanding> {
    markets::loan(request.view, GetLoan { id })?.record.ok_or_else(|| ApiError::not_found(format_args!("loan {id}")))
}

pub fn status(it: &LoanStanding) -> Markup {
    let tone = match it.loan.status {
        LoanStatus::Funded if it.overdue => Tone::Bad,
        LoanStatus::Funded => Tone::Good,
        LoanStatus::Requested => Tone::Waiting,
        _ => Tone::Past,
    };
    badge(it.stage(), tone)
}

/// A card of the loans that `finder` finds, if it finds any.
pub fn loans(request: &Request, title: &str, finder: &Finder<Loan>) -> Rendered<Markup> {
    let line = |loan: &Loan| {
        let it = standing(request, loan.id)?;
        let against = html! {
            (amount(loan.amount, &loan.symbol))
            @if !it.revoked.is_zero() { p.muted { (number(it.revoked)) " of them revoked" } }
        };
        let term = (loan.status == LoanStatus::Requested).then(|| html! { (loan.terms.term()) " after funding" });
        let due = or_blank(it.due_at.map(time).or(term));
        Ok(row![
            link(loan.id),
            link(loan.borrower),
            against,
            number(loan.terms.principal),
            number(loan.terms.repayment),
            due,
            status(&it)
        ])
    };
    section(
        request,
        title,
        finder,
        ["Loan", "Borrower", "Against", "#Principal, USDC", "#Repayment, USDC", "Due", "Status"],
        line,
    )
}

pub fn list(request: &Request) -> Rendered {
    refuse_strangers(request, &["Waiting for a lender", "Running", "Ended"])?;
    let at = |status: LoanStatus| Finder::new(request, Index::LoansByStatus.span(&status));
    let ended = Finder::all(request, Series::Loan)
        .keeping(|it: &Loan| Ok(!matches!(it.status, LoanStatus::Requested | LoanStatus::Funded)));
    let cards = html! {
        (loans(request, "Waiting for a lender", &at(LoanStatus::Requested))?)
        (loans(request, "Running", &at(LoanStatus::Funded))?)
        (loans(request, "Ended", &ended)?)
    };
    let body = if cards.0.is_empty() {
        html! { section.card { (table([""], [])) } }
    } else {
        cards
    };
    Ok(Screen::new("USDC for a fixed term, against credits", "Loans", body))
}

pub fn page(request: &Request, id: LoanId) -> Rendered {
    let it = standing(request, id)?;
    let loan = &it.loan;
    let escrow = Escrow::Loan(id);
    let is_request = matches!(loan.status, LoanStatus::Requested | LoanStatus::Cancelled);
    let body = html! {
        @if !it.revoked.is_zero() {
            p.alert role="alert" {
                (number(it.revoked)) " t of its credits are revoked. "
                @if is_request { "It cannot be funded until they are replaced." } @else { "That is the lender’s loss, unless the borrower repays." }
            }
        }
        .figures {
            (figure("Principal", loan.terms.principal, "USDC"))
            (figure("Repayment", loan.terms.repayment, "USDC"))
            (figure("Against", loan.amount, loan.symbol.as_str()))
        }
        (card("Loan", html! { dl {
            (fact("Status", status(&it)))
            (fact("Asked for", loan.terms.to_string()))
            (fact("Borrower", link(loan.borrower)))
            (optional_fact(if is_request { "Only for" } else { "Lender" }, loan.lender.map(link)))
            (optional_fact(if it.overdue { "Fell due" } else { "Falls due" }, it.due_at.map(time)))
            (optional_fact("Its repayment", loan.uncollected.then_some("In escrow, since the lender was frozen")))
        } }))
        @if !it.vintages.is_empty() { (card("The credits that secure it", holdings::list(request, escrow.into())?)) }
        (or_blank(holdings::at_closing(request, if loan.status == LoanStatus::Seized { "Seized" } else { "Returned to the borrower" }, escrow)?))
    };
    Ok(Screen::new("Loan", format_args!("Loan {id}"), body))
}
