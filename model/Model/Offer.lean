import Model.Credits
import Model.Rewards

/-! Selling the vault's credits, and reselling a holder's. -/

namespace Offer

def post (offer : Offer) : Step Nat := do
  inRange offer.price
  (← records).knows offer.symbol
  offer.remaining.forM (m := Checked) inRange
  note fun it => { it with offers := it.offers ++ [offer] }
  return (← records).offers.length

def resell (seller : Account) (portion : Portion) (price : Nat) : Step Unit := do
  let id ← post { seller, symbol := portion.symbol, price, remaining := portion.amount }
  Credits.part seller portion (Holder.offer id)

/-- No account of the model is an operator, so none can close the vault's. -/
def close (sender : Account) (id : Nat) : Step Unit := do
  let offer ← (← records).offers.load id
  require (offer.seller = sender ∨ sender ∉ (← records).frozen) .frozen
  require offer.isOpen .closed
  require (sender = (← offer.seller.orRefuse .missingRole)) .notOwner
  giveBack (.offer id) sender
  note fun it => { it with offers := it.offers.store id { offer with isOpen := false } }

def countAgainstLimit (id : Nat) (offer : Offer) (amount : Nat) : Step Unit := do
  if let some available := offer.remaining then
    require (amount ≤ available) (.insufficient available amount)
    let offer := { offer with remaining := available - amount, isOpen := amount < available }
    note fun it => { it with offers := it.offers.store id offer }

def handOver (stock : Holder) (buyer : Account) (portion : Portion) : Step Lines := do
  let lines ← (← get).select stock portion
  moveAll stock (Holder.account buyer) lines
  return lines

def buy (buyer : Account) (id amount maxCost : Nat) (retires : Bool) : Step Unit := do
  inRange maxCost
  let offer ← (← records).offers.load id
  inRange amount
  require offer.isOpen .closed
  countAgainstLimit id offer amount
  let portion : Portion := { symbol := offer.symbol, amount }
  let lines ← match offer.seller with
    | none => handOver .vault buyer portion
    | some _ => handOver (.offer id) buyer portion
  let cost := costOf amount offer.price
  require (cost ≤ maxCost) (.costTooHigh cost)
  let purchase ← Purchase.next
  match offer.seller with
  | none => Rewards.fix purchase buyer lines offer.price
  | some seller => move (Holder.account buyer) (Holder.account seller) .usdc cost
  if retires then Credits.retire buyer lines

end Offer
