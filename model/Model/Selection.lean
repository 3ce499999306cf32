import Model.Ledger

/-! Turning "this much of a symbol" into the credits of particular certificates. -/

structure Portion where
  symbol : Symbol
  amount : Nat
  /-- To take from, in order. With none, the oldest unrevoked ones go first. -/
  certificates : List Nat := []

/-- Takes from each holding in turn, and looks at none beyond the last that it needs. -/
def gather (needed taken : Nat) : List (Checked (Nat × Nat)) → Checked Lines
  | [] => throw (.insufficient taken needed)
  | .error refusal :: _ => throw refusal
  | .ok (id, held) :: rest =>
    if held = 0 then gather needed taken rest
    else if needed ≤ taken + held then pure [(id, needed - taken)]
    else return (id, held) :: (← gather needed (taken + held) rest)

/-- The mirrors' symbol comes with the first of them. -/
def Records.knows (records : Records) (symbol : Symbol) : Checked Unit :=
  require (symbol = .own ∨ records.certificates.any (·.symbol = symbol)) .notFound

namespace Ledger

/-- A holder's credits of the certificates that are `wanted`, revoked ones too, by vintage and then by number. -/
def contents (ledger : Ledger) (holder : Holder) (wanted : Certificate → Bool := fun _ => true) : Lines :=
  let numbered := (ledger.records.certificates.zipIdx 1).filter (wanted ·.1)
  let byAge := numbered.mergeSort fun one other => one.1.vintage ≤ other.1.vintage
  (byAge.map fun (_, id) => (id, ledger.amountAt holder (.credits id))).filter (·.2 ≠ 0)

def holdings (ledger : Ledger) (holder : Holder) (portion : Portion) : List (Checked (Nat × Nat)) :=
  if portion.certificates.isEmpty then
    ((ledger.contents holder (·.symbol = portion.symbol)).filter (·.1 ∉ ledger.revoked)).map pure
  else portion.certificates.map fun id => do
    require ((← ledger.records.certificates.load id).symbol = portion.symbol) .wrongSymbol
    return (id, ledger.amountAt holder (.credits id))

def select (ledger : Ledger) (holder : Holder) (portion : Portion) : Checked Lines := do
  require portion.certificates.Nodup .repeats
  ledger.records.knows portion.symbol
  inRange portion.amount
  gather portion.amount 0 (ledger.holdings holder portion)

end Ledger
