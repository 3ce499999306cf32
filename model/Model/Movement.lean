import Model.Ledger

/-! The one way that a balance changes. -/

/-- The rules that a movement heeds. A refund or a ruling heeds none. -/
inductive Heeds
  | every | freezes | none
  deriving DecidableEq

structure Movement where
  source : Source
  target : Place
  asset : Asset
  amount : Nat
  heeds : Heeds

namespace Records

def unfrozen (records : Records) (account : Account) : Checked Unit := do
  require (account ∈ records.accounts) .notFound
  require (account ∉ records.frozen) .frozen

def admitted (records : Records) (symbol : Symbol) (account : Account) : Checked Unit :=
  require (symbol = .mirror ∨ account ∉ records.barred) .countryBarred

/-- The account whose freeze holds for what this holder has. -/
def owner (records : Records) : Holder → Option Account
  | .account name => name
  | .withdrawal id => (records.withdrawals.numbered? id).map (·.account)
  | .offer id => (records.offers.numbered? id).bind (·.seller)
  | .loan id => (records.loans.numbered? id).map (·.borrower)
  | .repayment id => (records.loans.numbered? id).bind (·.lender)
  | _ => none

end Records

namespace Movement

def receiver (m : Movement) : Option Account :=
  if let .held (.account name) := m.target then some name else none

def checkFreezes (m : Movement) (records : Records) : Checked Unit := do
  if let .held holder := m.source then (records.owner holder).forM records.unfrozen
  m.receiver.forM records.unfrozen

def checkRevocation (m : Movement) (ledger : Ledger) : Checked Unit :=
  match m.asset with
  | .credits id => require (id ∉ ledger.revoked ∨ m.target = .cancelled) .certificateRevoked
  | _ => pure ()

def checkCountry (m : Movement) (records : Records) : Checked Unit :=
  match m.asset with
  | .usdc => pure ()
  | .shares => m.receiver.forM (records.admitted .own)
  | .credits id => do m.receiver.forM (records.admitted (← records.certificates.load id).symbol)

def checkRules (m : Movement) (ledger : Ledger) : Checked Unit :=
  match m.heeds with
  | .none => pure ()
  | .freezes => m.checkFreezes ledger.records
  | .every => do
    m.checkFreezes ledger.records
    m.checkRevocation ledger
    m.checkCountry ledger.records

def check (m : Movement) (ledger : Ledger) : Checked Unit :=
  if m.amount = 0 then pure () else
  match m.source with
  | .issued => m.checkRules ledger
  | .held holder => do
    require (m.target ≠ holder) .sentToSelf
    m.checkRules ledger
    let available := ledger.amountAt holder m.asset
    require (m.amount ≤ available) (.insufficient available m.amount)

end Movement

def Ledger.after (ledger : Ledger) (m : Movement) : Ledger :=
  { ledger with
    issued := match m.source with
      | .issued => ledger.issued.add m.asset m.amount
      | .held _ => ledger.issued
    balances := Bag.add (m.target, m.asset) m.amount <| match m.source with
      | .issued => ledger.balances
      | .held holder => ledger.balances.sub (holder, m.asset) m.amount }

def Movement.make (m : Movement) : Step Unit := do
  m.check (← get)
  modify (·.after m)

def move (source : Source) (target : Place) (asset : Asset) (amount : Nat) (heeds : Heeds := .every) : Step Unit :=
  Movement.make { source, target, asset, amount, heeds }

def moveAll (source : Source) (target : Place) (lines : Lines) (heeds : Heeds := .every) : Step Unit :=
  each lines fun line => move source target (.credits line.1) line.2 heeds

/-- Revoked credits may go to whoever bears their loss, unless a freeze stops that. -/
def Ledger.evenIfRevoked (ledger : Ledger) (id : Nat) : Heeds := if id ∈ ledger.revoked then .freezes else .every
