import Model.Movement

/-! Sharing out the cost of what the vault sells. -/

/-- A cost rounds up. -/
def costOf (amount price : Nat) : Nat := divUp (amount * price) (10 ^ 6)

/-- What each payee earns of some credits. A share rounds down. -/
def earningsOf (shares : Bag Account) (amount price : Nat) : Bag Account :=
  shares.map fun (payee, share) => (payee, amount * price * share / (10 ^ 6 * whole))

namespace Records

def splitOf (records : Records) (id : Nat) : Split := ((records.certificates.numbered? id).map (·.split)).getD {}

def earnings (records : Records) (lines : Lines) (price : Nat) : Bag Account :=
  lines.flatMap fun (id, amount) => earningsOf (records.splitOf id).shares amount price

/-- The network gets what rounding leaves. -/
def allocations (records : Records) (lines : Lines) (price : Nat) : Bag Account :=
  let earnings := records.earnings lines price
  earnings.add "network" (costOf lines.total price - earnings.total)

end Records

def Purchase.next : Step Nat := do
  note fun it => { it with purchaseCount := it.purchaseCount + 1 }
  return (← records).purchaseCount

namespace Rewards

/-- Puts the cost in escrow, and fixes whom it is owed to. `payer` is absent for the buffer. -/
def fix (id : Nat) (payer : Option Account) (lines : Lines) (price : Nat) : Step Unit := do
  let cost := costOf lines.total price
  let allocations := (← records).allocations lines price
  match payer with
  | some buyer => move (Holder.account buyer) (Holder.rewards id) .usdc cost
  | none => move Holder.buffer (Holder.rewards id) .usdc cost
  modify fun ledger => { ledger with
    purchases := { id, lines, price, cost, allocations } :: ledger.purchases
    owed := allocations.map (fun (payee, amount) => ((id, payee), amount)) ++ ledger.owed }

/-- Pays up to `most` of what a payee is still owed, to it or else to the buffer. -/
def pay (id : Nat) (payee : Account) (most : Nat) (isForfeit : Bool) : Step Unit := do
  let amount := min most ((← get).owed.amountOf (id, payee))
  if isForfeit then move (Holder.rewards id) Holder.buffer .usdc amount
  else move (Holder.rewards id) (Holder.account payee) .usdc amount
  modify fun ledger => { ledger with owed := ledger.owed.sub (id, payee) amount }

/-- Stands for the check of a Merkle proof. -/
def owing (id : Nat) (payee : Account) : Step Purchase := do
  let purchase ← ((← get).purchases.find? fun it => it.id = id ∧ it.cost ≠ 0).orRefuse .notFound
  require (purchase.allocations.amountOf payee ≠ 0) .wrongProof
  return purchase

def claim (id : Nat) (payee : Account) : Step Unit := do
  let purchase ← owing id payee
  require ((id, payee) ∉ (← records).claims) .alreadyClaimed
  note fun it => { it with claims := (id, payee) :: it.claims }
  pay id payee purchase.cost false

/-- Takes what a certificate earned a payee. What has been claimed or taken already is passed over. -/
def forfeit (certificate id : Nat) (payee : Account) : Step Unit := do
  let purchase ← owing id payee
  let known ← records
  unless (id, payee) ∈ known.claims ∨ (id, payee, certificate) ∈ known.forfeits do
    let earned := (known.earnings (purchase.lines.filter (·.1 = certificate)) purchase.price).amountOf payee
    require (earned ≠ 0) .noChange
    note fun it => { it with forfeits := (id, payee, certificate) :: it.forfeits }
    pay id payee earned true

end Rewards
