import Model.Movement
import Model.Selection

/-! Issuing, transferring, cancelling and retiring credits, and the two things that stop an account. -/

def Account.setFrozen (account : Account) (isFrozen : Bool) : Step Unit := do
  require (decide (account ∈ (← records).frozen) ≠ isFrozen) .noChange
  note fun it => { it with frozen := if isFrozen then account :: it.frozen else it.frozen.erase account }

def Account.setBarred (account : Account) (isBarred : Bool) : Step Unit := do
  require (decide (account ∈ (← records).barred) ≠ isBarred) .noChange
  note fun it => { it with barred := if isBarred then account :: it.barred else it.barred.erase account }

/-- Only an escrow's own actions can empty it, and nothing stands in the way of a refund. -/
def giveBack (escrow : Holder) (owner : Account) : Step Unit := do
  moveAll escrow (Holder.account owner) ((← get).contents escrow) .none

def Packet.post (packet : Packet) : Step Unit :=
  modify fun ledger => { ledger with packets := ledger.packets ++ [packet] }

/-- The mirrors among these, by the numbers that they have at home. -/
def Records.atHome (records : Records) (lines : Lines) : Lines :=
  lines.filterMap fun (id, amount) => do return (← (← records.certificates.numbered? id).home, amount)

namespace Credits

def issue (certificate : Certificate) (holder : Holder) (amount : Nat) : Step Unit := do
  inRange amount
  note fun it => { it with certificates := it.certificates ++ [certificate] }
  move .issued holder (.credits (← records).certificates.length) amount

/-- Sends some of an account's credits to another place. -/
def part (sender : Account) (portion : Portion) (target : Place) : Step Unit := do
  moveAll (Holder.account sender) target (← (← get).select (.account sender) portion)

def transfer (sender receiver : Account) (portion : Portion) : Step Unit := do
  require (receiver ≠ sender) .sentToSelf
  inRange portion.amount
  part sender portion (Holder.account receiver)

/-- Retires credits under their certificate's next serial numbers. -/
def burn (holder : Holder) (id amount : Nat) (heeds : Heeds) : Step Unit := do
  let used := (← get).amountAt .retired (.credits id)
  move holder .retired (.credits id) amount heeds
  modify fun ledger => { ledger with serials := ⟨id, used + 1, used + amount⟩ :: ledger.serials }

/-- For mirrors, it also asks their home to retire what they stood for. -/
def retire (account : Account) (lines : Lines) : Step Unit := do
  each lines fun line => burn (.account account) line.1 line.2 .every
  let mirrors := (← records).atHome lines
  unless mirrors.isEmpty do
    Packet.post { errand := .retire, sender := account, receiver := account, lines := mirrors, deadline := none }

end Credits

/-- Transfers USDC or shares. -/
def Account.pay (sender receiver : Account) (asset : Asset) (amount : Nat) : Step Unit := do
  require (receiver ≠ sender) .sentToSelf
  inRange amount
  move (Holder.account sender) (Holder.account receiver) asset amount
