/-! Who can hold what, and why an action can be refused. Every amount is in millionths, and every time in milliseconds. -/

abbrev Account := String

/-- Each escrow has the number of its record. A ledger has one pool, with its market, and one link. -/
inductive Holder
  | account (name : Account) | vault | buffer
  | rewards (purchase : Nat) | withdrawal (id : Nat) | offer (id : Nat) | loan (id : Nat) | repayment (loan : Nat)
  | pool | market | link
  deriving DecidableEq

inductive Asset
  | usdc | credits (certificate : Nat) | shares
  deriving DecidableEq

/-- Where a movement starts. -/
inductive Source
  | held (holder : Holder) | issued

/-- Where one ends. Redeemed shares and reversed deposits are `unissued`. -/
inductive Place
  | held (holder : Holder) | retired | cancelled | withdrawn | unissued
  deriving DecidableEq

instance : Coe Holder Source := ⟨.held⟩
instance : Coe Holder Place := ⟨.held⟩

/-- A ledger issues one kind of credit, and mirrors the one that the linked ledger issues. -/
inductive Symbol
  | own | mirror
  deriving DecidableEq

/-- Named as the runtime names its refusals and flaws, with the amounts that they carry. -/
inductive Refusal
  | notFound | alreadyExists | closed | notOwner | missingRole | frozen | noChange | repeats
  | amountOutOfRange (amount : Nat)
  | insufficient (available needed : Nat)
  | sentToSelf | certificateRevoked | countryBarred | wrongSymbol
  | costTooHigh (cost : Nat)
  | wrongProof | alreadyClaimed | notRevoked | notAHolder
  | coverTooLarge («open» : Nat)
  | poolShort (missing : Nat)
  | poolFull (room : Nat)
  | comesToNothing (least : Option Nat)
  | redeemsTooLittle (amount : Nat)
  | noMarket
  | tooMuchForMarket (most : Nat)
  | proceedsTooLow (proceeds : Nat)
  | marketMoved (shares usdc : Nat)
  | tooLittleLiquidity (available : Nat)
  | repaysTooLittle | loanTerms | ownLoan | wrongLoanStatus | loanOverdue | loanNotDue | alreadyPast | notLater
  | linkPeriod
  | linkFull (room : Nat)
  | notProved | packetExpired | packetStillDue

abbrev Checked := Except Refusal

def require (condition : Prop) [Decidable condition] (refusal : Refusal) : Checked Unit :=
  if condition then .ok () else .error refusal

def Option.orRefuse {α : Type} (refusal : Refusal) : Option α → Checked α
  | some found => .ok found
  | none => .error refusal

/-- Records are numbered from 1. -/
def List.numbered? {α : Type} (records : List α) (id : Nat) : Option α :=
  if id = 0 then none else records[id - 1]?

def List.load {α : Type} (records : List α) (id : Nat) : Checked α := (records.numbered? id).orRefuse .notFound

def List.store {α : Type} (records : List α) (id : Nat) (record : α) : List α := records.set (id - 1) record

/-- A billion tonnes, shares or USDC. -/
def maxAmount : Nat := 10 ^ 15

def day : Nat := 86400000

def inRange (amount : Nat) : Checked Unit := require (0 < amount ∧ amount ≤ maxAmount) (.amountOutOfRange amount)

def divUp (dividend divisor : Nat) : Nat := (dividend + divisor - 1) / divisor
