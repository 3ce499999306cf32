import Model.Credits

/-! Credits that are held together, against shares. -/

/-- Whether a balance is of the pool's unrevoked credits. -/
def isBacking (revoked : List Nat) : Place × Asset → Bool
  | (place, .credits id) => place = Holder.pool && id ∉ revoked
  | _ => false

namespace Ledger

def backing (ledger : Ledger) : Nat := ledger.balances.tally (isBacking ledger.revoked)

def shares (ledger : Ledger) : Nat := ledger.held .shares

/-- What revocations have taken from the present shares. -/
def missing (ledger : Ledger) : Nat := ledger.shares - ledger.backing

def checkWhole (ledger : Ledger) : Checked Unit := require (ledger.missing = 0) (.poolShort ledger.missing)

/-- The credits that these shares redeem. -/
def worth (ledger : Ledger) (shares : Nat) : Nat := shares * ledger.backing / ledger.shares

def quoteRedemption (ledger : Ledger) (account : Account) (shares least : Nat) : Checked Lines := do
  let available := ledger.amountAt (Holder.account account) .shares
  inRange shares
  require (shares ≤ available) (.insufficient available shares)
  let amount := ledger.worth shares
  require (amount ≠ 0) (.comesToNothing (if ledger.backing = 0 then none else divUp ledger.shares ledger.backing))
  require (least ≤ amount) (.redeemsTooLittle amount)
  ledger.select .pool { symbol := .own, amount }

end Ledger

namespace Pool

def deposit (account : Account) (amount : Nat) (certificates : List Nat) : Step Unit := do
  (← get).checkWhole
  inRange amount
  let lines ← (← get).select (.account account) { symbol := .own, amount, certificates }
  move .issued (Holder.account account) .shares amount
  moveAll (Holder.account account) Holder.pool lines

def topUp (account : Account) (amount : Nat) (certificates : List Nat) : Step Unit := do
  let room := (← get).missing
  require (amount ≤ room) (.poolFull room)
  Credits.part account { symbol := .own, amount, certificates } Holder.pool

def exchange (account : Account) (shares least : Nat) (heeds : Heeds) : Step Lines := do
  let lines ← (← get).quoteRedemption account shares least
  moveAll Holder.pool (Holder.account account) lines heeds
  move (Holder.account account) .unissued .shares shares
  return lines

/-- A holder whose country has been barred can still retire. -/
def redeem (account : Account) (shares least : Nat) (retires : Bool) : Step Unit := do
  let lines ← exchange account shares least (if retires then .none else .every)
  if retires then Credits.retire account lines

end Pool
