import Model.Movement

/-! The treasurer's deposits and payouts. -/

namespace Usdc

def deposit (account : Account) (amount reference : Nat) : Step Unit := do
  inRange amount
  require (((← records).deposits.lookup reference).all (·.2 = 0)) .alreadyExists
  note fun it => { it with deposits := (reference, account, amount) :: it.deposits }
  move .issued (Holder.account account) .usdc amount

def reverse (reference keep : Nat) : Step Unit := do
  let (account, amount) ← ((← records).deposits.lookup reference).orRefuse .notFound
  require (keep < amount) .noChange
  note fun it => { it with deposits := (reference, account, keep) :: it.deposits }
  move (Holder.account account) .unissued .usdc (amount - keep) .none

def request (account : Account) (amount : Nat) : Step Unit := do
  inRange amount
  note fun it => { it with withdrawals := it.withdrawals ++ [{ account, amount }] }
  move (Holder.account account) (Holder.withdrawal (← records).withdrawals.length) .usdc amount

def close (id : Nat) : Step Withdrawal := do
  let withdrawal ← (← records).withdrawals.load id
  require withdrawal.isOpen .closed
  note fun it => { it with withdrawals := it.withdrawals.store id { withdrawal with isOpen := false } }
  return withdrawal

def settle (id : Nat) : Step Unit := do
  move (Holder.withdrawal id) .withdrawn .usdc (← close id).amount

def giveBack (id : Nat) : Step Unit := do
  let withdrawal ← close id
  move (Holder.withdrawal id) (Holder.account withdrawal.account) .usdc withdrawal.amount .none

end Usdc
