/-! Amounts by key. A total is always added up from its parts, so the model has no counter that could be wrong. -/

abbrev Bag (κ : Type) := List (κ × Nat)

namespace Bag
variable {κ : Type}

/-- The total under the keys that `counts`. -/
def tally (counts : κ → Bool) : Bag κ → Nat
  | [] => 0
  | (key, amount) :: rest => (if counts key then amount else 0) + tally counts rest

def total (bag : Bag κ) : Nat := bag.tally fun _ => true

variable [DecidableEq κ]

def amountOf (bag : Bag κ) (key : κ) : Nat := bag.tally (· = key)

def add (key : κ) (amount : Nat) : Bag κ → Bag κ
  | [] => [(key, amount)]
  | (other, held) :: rest =>
    if other = key then (other, held + amount) :: rest else (other, held) :: add key amount rest

/-- Takes no more than there is. -/
def sub (key : κ) (amount : Nat) : Bag κ → Bag κ
  | [] => []
  | (other, held) :: rest =>
    if other = key then (other, held - amount) :: sub key (amount - held) rest else (other, held) :: sub key amount rest

end Bag
