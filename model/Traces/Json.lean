import Lean
import Model.World

/-! Actions, refusals and ledgers, as a trace writes them. Names are spelt as the runtime spells them. -/

open Lean

def Holder.name : Holder → String
  | account name => s!"@{name}"
  | vault => "vault"
  | buffer => "buffer"
  | rewards id => s!"rewards:{id}"
  | withdrawal id => s!"withdrawal:{id}"
  | offer id => s!"offer:{id}"
  | loan id => s!"loan:{id}"
  | repayment id => s!"repayment:{id}"
  | pool => "pool:P-BIOW"
  | market => "market:P-BIOW"
  | link => "link:L"

def Asset.name : Asset → String
  | usdc => "USDC"
  | credits id => s!"certificate:{id}"
  | shares => "shares:P-BIOW"

instance : ToJson Holder := ⟨(·.name)⟩
instance : ToJson Split := ⟨(·.subtype)⟩
instance : ToJson _root_.Symbol := ⟨fun | .own => "C-BIOW" | .mirror => "M-L.C-BIOW"⟩
deriving instance ToJson for Portion, Action, Refusal, Side, Bounce, LoanStatus

/-- The names of a type's constructors. -/
elab "constructors%" type:ident : term => do
  return toExpr ((← getConstInfoInduct type.getId).ctors.map (·.getString!))

/-- The name of the constructor that a value was written from. -/
def Lean.Json.kind : Json → String
  | .obj fields => fields.keys.headD ""
  | other => other.getStr?.toOption.getD ""

def Fate.name : Fate → String
  | delivered => "delivered"
  | bounced why => (toJson why).kind
  | timedOut => "timedOut"

/-- All that is compared with the runtime, by name. What is zero is left out. -/
def Ledger.figures (ledger : Ledger) : List (String × Nat) :=
  let balances := ledger.balances.filterMap fun
    | ((.held holder, asset), amount) => some (s!"{holder.name} holds {asset.name}", amount)
    | _ => none
  let certificates := (ledger.records.certificates.zipIdx 1).flatMap fun (certificate, id) => [
    (s!"issued {id}", ledger.issued.amountOf (.credits id)),
    (s!"retired {id}", ledger.amountAt .retired (.credits id)),
    (s!"cancelled {id}", ledger.amountAt .cancelled (.credits id)),
    (s!"withdrawn {id}", ledger.amountAt .withdrawn (.credits id)),
    (s!"shortfall {id}", certificate.shortfall),
    (s!"revoked {id}", ledger.revoked.count id)]
  let totals := [
    ("deposited", ledger.issued.amountOf .usdc - ledger.amountAt .unissued .usdc),
    ("paid out", ledger.amountAt .withdrawn .usdc),
    ("backing", ledger.backing), ("shares", ledger.shares), ("liquidity", ledger.market.liquidity),
    ("escrowed", ledger.escrowed), ("mirrored", ledger.mirrored), ("packets", ledger.packets.length)]
  let rewards := ledger.purchases.flatMap fun purchase => (purchase.allocations.map (·.1)).eraseDups.map fun payee =>
    (s!"purchase {purchase.id} owes @{payee}", purchase.allocations.amountOf payee)
  let stakes := (ledger.records.liquidity.getD []).map fun (owner, amount) => (s!"liquidity of @{owner}", amount)
  let serials := ledger.serials.map fun line => (s!"serials of {line.certificate} from {line.first}", line.last)
  let fates := ledger.fates.map fun (sequence, fate) => (s!"packet {sequence} {fate.name}", 1)
  let arrivals := ledger.arrivals.map fun arrival =>
    (s!"arrival {arrival.sequence} {((arrival.bounce.map Fate.bounced).getD .delivered).name}", 1)
  let loans := (ledger.records.loans.zipIdx 1).flatMap fun (loan, id) =>
    [(s!"loan {id} {(toJson loan.status).kind}", 1), (s!"loan {id} due", loan.due)]
  let offers := (ledger.records.offers.zipIdx 1).flatMap fun (offer, id) =>
    [(s!"offer {id} open", offer.isOpen.toNat), (s!"offer {id} remaining", offer.remaining.getD 0)]
  let withdrawals := (ledger.records.withdrawals.zipIdx 1).map fun (it, id) => (s!"withdrawal {id} open", it.isOpen.toNat)
  let packets := (ledger.packets.zipIdx 1).flatMap fun (packet, sequence) =>
    (s!"packet {sequence} due", packet.deadline.getD 0) ::
      packet.lines.map fun (id, amount) => (s!"packet {sequence} has {id}", amount)
  let all := [balances, certificates, totals, rewards, stakes, serials, fates, arrivals, loans, offers, withdrawals, packets]
  all.flatten.filter (·.2 ≠ 0)

/-- The figures that differ after a transaction. -/
def changesBetween (before after : Ledger) : Json :=
  let old := Std.HashMap.ofList before.figures
  let new := Std.HashMap.ofList after.figures
  let names := (old.keys ++ new.keys).filter fun name => old[name]? != new[name]?
  Json.mkObj (names.map fun name => (name, toJson (new.getD name 0)))
