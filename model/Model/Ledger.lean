import Model.Bag
import Model.Names

/-! What a ledger stores. -/

/-- Some credits, by certificate. -/
abbrev Lines := Bag Nat

/-- A fraction of one, in units of 10⁻¹⁰. -/
def whole : Nat := 10 ^ 10

/-- Who gets what fraction of the price, for one subtype of waste. The network also gets what rounding leaves. -/
structure Split where
  subtype : String := ""
  shares : Bag Account := []
  fits : shares.total ≤ whole := by decide

structure Certificate where
  vintage : Nat
  split : Split := {}
  /-- For a mirror, the number that it has at home. -/
  home : Option Nat := none
  shortfall : Nat := 0
  /-- Whether it has been sent over the link. -/
  hasPassport : Bool := false

/-- One line of a retirement's receipt. -/
structure Serials where
  certificate : Nat
  first : Nat
  last : Nat

structure Withdrawal where
  account : Account
  amount : Nat
  isOpen : Bool := true

structure Offer where
  /-- Absent for the vault. -/
  seller : Option Account
  symbol : Symbol
  price : Nat
  remaining : Option Nat
  isOpen : Bool := true

/-- A sale from the vault. -/
structure Purchase where
  id : Nat
  lines : Lines
  price : Nat
  cost : Nat
  allocations : Bag Account

inductive LoanStatus
  | requested | funded | cancelled | repaid | seized
  deriving DecidableEq

structure Loan where
  borrower : Account
  lender : Option Account
  principal : Nat
  repayment : Nat
  term : Nat
  status : LoanStatus := .requested
  due : Nat := 0
  isUncollected : Bool := false

inductive Errand
  | send | «return» | retire
  deriving DecidableEq

structure Packet where
  errand : Errand
  sender : Account
  receiver : Account
  /-- By the numbers that the certificates have at home. -/
  lines : Lines
  deadline : Option Nat

inductive Bounce
  | unknownReceiver | frozenReceiver | barredReceiver | overCap | revoked | overEscrow
  deriving DecidableEq

/-- That the other ledger's packet has come. With no bounce, it was delivered. -/
structure Arrival where
  sequence : Nat
  time : Nat
  bounce : Option Bounce

/-- What the sender of a packet has been shown of it. -/
inductive Fate
  | delivered | bounced (why : Bounce) | timedOut
  deriving DecidableEq

/-- What a ledger has been shown of the other's certificate. -/
structure Passport where
  vintage : Nat
  isRevoked : Bool

/-- What decides whether an action is refused. The theorems hold whatever is written here. -/
structure Records where
  accounts : List Account
  /-- The most that the link may hold in escrow, and the most mirrors. -/
  linkCap : Nat
  frozen : List Account := []
  /-- Those whose country may not receive the ledger's own credits. -/
  barred : List Account := []
  certificates : List Certificate := []
  /-- By reference, the latest first. -/
  deposits : List (Nat × Account × Nat) := []
  withdrawals : List Withdrawal := []
  offers : List Offer := []
  /-- Resales have numbers too. -/
  purchaseCount : Nat := 0
  claims : List (Nat × Account) := []
  /-- Purchase, payee and certificate. -/
  forfeits : List (Nat × Account × Nat) := []
  /-- Absent until the market opens. -/
  liquidity : Option (Bag Account) := none
  loans : List Loan := []
  /-- By the number at home, the latest first. -/
  passports : List (Nat × Passport) := []

structure Ledger where
  records : Records
  now : Nat := 0
  /-- All that has ever come into the ledger. -/
  issued : Bag Asset := []
  /-- Where it is now. -/
  balances : Bag (Place × Asset) := []
  revoked : List Nat := []
  serials : List Serials := []
  purchases : List Purchase := []
  /-- The rewards that are neither claimed nor forfeited, by purchase and payee. -/
  owed : Bag (Nat × Account) := []
  packets : List Packet := []
  fates : List (Nat × Fate) := []
  arrivals : List Arrival := []

/-- A part of an action. A refusal gives no ledger back, so all that came before it is undone. -/
abbrev Step := StateT Ledger Checked

def note (change : Records → Records) : Step Unit :=
  modify fun ledger => { ledger with records := change ledger.records }

def records : Step Records := return (← get).records

def each {α : Type} (items : List α) (step : α → Step Unit) : Step Unit :=
  match items with
  | [] => pure ()
  | item :: rest => do step item; each rest step

def Place.isHeld : Place → Bool
  | .held _ => true
  | _ => false

namespace Ledger

def amountAt (ledger : Ledger) (place : Place) (asset : Asset) : Nat := ledger.balances.amountOf (place, asset)

/-- What all accounts and escrows, the vault and the buffer hold between them. -/
def held (ledger : Ledger) (asset : Asset) : Nat := ledger.balances.tally fun key => key.1.isHeld && key.2 = asset

end Ledger

def Certificate.symbol (certificate : Certificate) : Symbol := if certificate.home.isSome then .mirror else .own

def Certificate.change (id : Nat) (change : Certificate → Certificate) : Step Unit :=
  note fun records => { records with certificates := records.certificates.modify (id - 1) change }
