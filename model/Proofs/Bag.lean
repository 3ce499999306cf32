import Model.Bag

/-! What adding and taking do to any total. -/

namespace Bag
variable {κ : Type} (counts : κ → Bool)

theorem tally_append (one other : Bag κ) : tally counts (one ++ other) = tally counts one + tally counts other := by
  induction one <;> grind [tally]

theorem tally_mono {fewer more : κ → Bool} (h : ∀ key, fewer key → more key) (bag : Bag κ) :
    bag.tally fewer ≤ bag.tally more := by
  induction bag <;> grind [tally]

@[simp] theorem total_nil : total ([] : Bag κ) = 0 := rfl

@[simp] theorem total_cons (entry : κ × Nat) (rest : Bag κ) : total (entry :: rest) = entry.2 + total rest := rfl

theorem total_append (one other : Bag κ) : total (one ++ other) = total one + total other := tally_append ..

variable [DecidableEq κ]

theorem tally_add (key : κ) (amount : Nat) (bag : Bag κ) :
    (bag.add key amount).tally counts = bag.tally counts + if counts key then amount else 0 := by
  fun_induction add <;> grind [tally]

theorem tally_sub {key : κ} {amount : Nat} {bag : Bag κ} (h : amount ≤ bag.amountOf key) :
    (bag.sub key amount).tally counts + (if counts key then amount else 0) = bag.tally counts := by
  unfold amountOf at h
  fun_induction sub <;> grind [tally]

end Bag
