import Proofs.Accounts
import Proofs.Conservation
import Proofs.Link
import Proofs.Market
import Proofs.Pool
import Proofs.Rewards
import Proofs.Serials

/-!
What is proved of the model. Each theorem holds for every sequence of transactions, of any length, by any accounts, for
any amounts, at any times, and with proofs of the other ledger that are as stale as a relayer likes.
-/

namespace Theorems
variable (home far : Records) (world : World) (transactions : List Transaction) (side : Side)

local notation "reached" => World.ledger (World.run (World.genesis home far) transactions)

local notation "before" => World.ledger world side
local notation "after" => World.ledger (World.run world transactions) side

/-- That none of a side's transactions is of an action that has this power. -/
def Without (power : Power) : Prop := ∀ it ∈ transactions, it.side = side → it.action.power ≠ power

/-- Of each certificate's credits, of USDC and of shares, all that ever came in is held or has left by a known way. -/
theorem everything_is_conserved (asset : Asset) :
    let ledger := reached side
    ledger.issued.amountOf asset =
      ledger.held asset + ledger.amountAt .retired asset + ledger.amountAt .cancelled asset +
        ledger.amountAt .withdrawn asset + ledger.amountAt .unissued asset :=
  (PartsKeep.always conserved (fun _ _ => id) (fun _ _ => rfl) home far transactions side asset).symm.trans
    (Ledger.places_add_up ..)

/-- Only deposits, their reversals and payouts change how much USDC is held. -/
theorem only_deposits_and_payouts_change_the_usdc (h : Without transactions side .treasury) :
    (after).held .usdc = (before).held .usdc :=
  PartsKeep.run (usdc_stays _) nofun (fun _ _ => id) side transactions h world rfl

/-- Only an issue, or the arrival of a packet, adds to the credits that are held. -/
theorem only_issuing_makes_credits (h : Without transactions side .issuing) (certificate : Nat) :
    (after).held (.credits certificate) ≤ (before).held (.credits certificate) :=
  PartsKeep.run (credits_never_grow _ _) nofun (fun _ _ => id) side transactions h world (Nat.le_refl _)

/-- An account's balance falls only by its own action, by the reversal of a deposit, or by a cover that names it. -/
theorem only_its_owner_spends_a_balance (account : Account) (asset : Asset)
    (h : ∀ it ∈ transactions, it.side = side → ¬it.action.MayTakeFrom account) :
    (before).amountAt (Holder.account account) asset ≤ (after).amountAt (Holder.account account) asset :=
  Keeps.run (invariant := (_ ≤ ·.amountAt (Holder.account account) asset)) (fun _ _ => id) side transactions
    (fun it has own far => Action.spares (h it has own) far _ _) world (Nat.le_refl _)

/-- Each gram up to the total retired is on exactly one receipt, and no other gram is on any. -/
theorem no_serial_is_retired_twice (certificate gram : Nat) :
    let ledger := reached side
    ledger.timesRetired certificate gram =
      if 1 ≤ gram ∧ gram ≤ ledger.amountAt .retired (.credits certificate) then 1 else 0 :=
  PartsKeep.always counted_once (fun _ _ => id)
    (fun _ _ _ => by grind [Ledger.timesRetired, Ledger.amountAt, Bag.amountOf, Bag.tally])
    home far transactions side certificate gram

/-- A purchase's allocations add up to its cost, and its escrow holds exactly those that are still owed. -/
theorem rewards_add_up_to_the_cost :
    let ledger := reached side
    (∀ purchase ∈ ledger.purchases, purchase.allocations.total = purchase.cost) ∧
      ∀ id, ledger.amountAt (Holder.rewards id) .usdc = ledger.owed.tally (·.1 = id) :=
  PartsKeep.always rewards_add_up (fun _ _ => id) (fun _ => ⟨nofun, fun _ => rfl⟩) home far transactions side

/-- Nothing but the removal of liquidity lowers the product of the market's reserves. So no swap does. -/
theorem no_swap_lowers_the_product (h : Without transactions side .leaving) : (before).product ≤ (after).product :=
  PartsKeep.run (product_never_falls _) nofun (fun _ _ => id) side transactions h world (Nat.le_refl _)

/-- If each share is backed by some fraction of a tonne, nothing but a revocation leaves it with less. So no redemption
does. -/
theorem redeeming_never_dilutes (h : Without transactions side .revoking) {tonnes per : Nat} (atMostOne : tonnes ≤ per)
    (backed : tonnes * (before).shares ≤ per * (before).backing) : tonnes * (after).shares ≤ per * (after).backing :=
  PartsKeep.run (worth_never_falls atMostOne) nofun (fun _ _ => id) side transactions h world backed

/-- If a packet arrived and did not bounce, its sender never takes it for bounced or timed out. -/
theorem both_sides_agree_on_a_delivery {arrival : Arrival} {fate : Fate}
    (came : arrival ∈ (reached side.other).arrivals) (worked : arrival.bounce = none)
    (learnt : (arrival.sequence, fate) ∈ (reached side).fates) : fate = .delivered := by
  have sound := World.sound home far transactions
  cases side <;> exact (sound _).fate_of_delivered (sound _) came worked learnt

/-- If a packet arrived and did not bounce, no attempt to settle it gives any account on its sender's side anything. -/
theorem no_packet_is_delivered_and_refunded {arrival : Arrival} (last : Transaction)
    (came : arrival ∈ (reached last.side.other).arrivals) (worked : arrival.bounce = none)
    (settles : last.action.Settles arrival.sequence) (account : Account) (asset : Asset) :
    (((World.genesis home far).run (transactions ++ [last])).ledger last.side).amountAt (Holder.account account) asset =
      (reached last.side).amountAt (Holder.account account) asset := by
  have agree fate := @both_sides_agree_on_a_delivery home far (transactions ++ [last]) last.side arrival fate
  simp only [World.run, List.foldl_append, List.foldl_cons, List.foldl_nil] at agree came ⊢
  generalize transactions.foldl World.step _ = world at agree came ⊢
  unfold World.step at agree ⊢
  cases side : last.side <;> simp only [side, World.ledger, World.chain, Side.other, Chain.step] at agree came ⊢ <;> split
  all_goals first
    | rfl
    | next ran =>
      obtain ⟨fate, learnt, unchanged⟩ := settles.refunds _ _ account asset _ _ ran
      exact unchanged (agree fate came worked (by simpa only [ran] using learnt))

/-- A packet arrives once at most, and is settled once at most. -/
theorem no_packet_counts_twice :
    ((reached side).arrivals.map (·.sequence)).Nodup ∧ ((reached side).fates.map (·.1)).Nodup :=
  have sound := World.sound home far transactions side
  ⟨sound.arrivals.1, sound.fates.1⟩

end Theorems

-- Fails unless all of the above rests on Lean's own three axioms alone. A `sorry` would show as a fourth.
open Lean in
run_meta
  for (name, _) in (← getEnv).constants.map₂ do
    for used in ← collectAxioms name do
      unless [``propext, ``Classical.choice, ``Quot.sound].contains used do throwError "{name} rests on {used}"
