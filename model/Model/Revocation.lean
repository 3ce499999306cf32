import Model.Pool
import Model.Rewards

/-! Revoking a certificate, and covering its shortfall. -/

namespace Revocation

def mark (id : Nat) : Step Unit := modify fun ledger => { ledger with revoked := id :: ledger.revoked }

def revoke (id : Nat) : Step Unit := do
  let ledger ← get
  let _ ← ledger.records.certificates.load id
  require (id ∉ ledger.revoked) .certificateRevoked
  let amountAt place := ledger.amountAt place (.credits id)
  move Holder.vault .cancelled (.credits id) (amountAt Holder.vault)
  move Holder.buffer .cancelled (.credits id) (amountAt Holder.buffer)
  mark id
  let shortfall := ledger.issued.amountOf (.credits id) - amountAt .withdrawn - amountAt Holder.vault - amountAt Holder.buffer
  Certificate.change id ({ · with shortfall })

def revoked (id : Nat) : Step Certificate := do
  let certificate ← (← records).certificates.load id
  require (id ∈ (← get).revoked) .notRevoked
  return certificate

/-- Cancels revoked credits, whoever holds them. -/
def cancel (holder : Holder) (id amount : Nat) : Step Unit := do
  require (id ∈ (← get).revoked) .notRevoked
  move holder .cancelled (.credits id) amount .none

/-- How much of `amount` a cover gives. A pool gets no more than it is short of. -/
def coverable (ledger : Ledger) (id shortfall amount : Nat) (holder : Option Holder) : Checked Nat := do
  require (holder ≠ some .link) .notAHolder
  let «open» := match holder with
    | some holder => ledger.amountAt holder (.credits id)
    | none => shortfall - ledger.held (.credits id)
  require (amount ≤ «open») (.coverTooLarge «open»)
  if holder ≠ some .pool then return amount
  require (ledger.missing ≠ 0) (.poolFull 0)
  return min amount ledger.missing

def replace (source : Holder) (id amount : Nat) (lines : Lines) : Option Holder → Step Unit
  | none => moveAll source .cancelled lines .none
  | some holder => do
    cancel holder id amount
    moveAll source holder lines .none

/-- Good credits replace a holder's revoked ones or, with no holder, are cancelled against those that are gone. They come
from the buffer or, at a `price` that the buffer pays, from the vault. -/
def cover (id amount : Nat) (holder : Option Holder) (price : Option Nat) : Step Unit := do
  require (holder ≠ some .vault ∧ holder ≠ some .buffer) .notAHolder
  let certificate ← revoked id
  let amount ← coverable (← get) id certificate.shortfall amount holder
  let portion : Portion := { symbol := certificate.symbol, amount }
  Certificate.change id fun it => { it with shortfall := it.shortfall - amount }
  match price with
  | none => replace .buffer id amount (← (← get).select .buffer portion) holder
  | some price =>
    let lines ← (← get).select .vault portion
    Rewards.fix (← Purchase.next) none lines price
    replace .vault id amount lines holder

end Revocation
