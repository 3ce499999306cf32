import Model.Pool

/-! Swapping the pool's shares for USDC, at the price of two reserves. -/

structure Market where
  shares : Nat
  usdc : Nat
  /-- The locked part included. -/
  liquidity : Nat

namespace Market

/-- Of the first liquidity, this much belongs to nobody. -/
def locked : Nat := 1000

def checkRoom (shares most : Nat) : Checked Unit := do
  inRange shares
  require (shares ≤ most) (.tooMuchForMarket most)

/-- Of each 10,000 that a trader puts in, 9,970 count. -/
def costOf (market : Market) (shares : Nat) : Checked Nat := do
  let room := 9970 * (maxAmount - market.usdc)
  checkRoom shares (room * market.shares / (10000 * market.usdc + room))
  return divUp (10000 * shares * market.usdc) (9970 * (market.shares - shares))

def proceedsOf (market : Market) (shares : Nat) : Checked Nat := do
  checkRoom shares (maxAmount - market.shares)
  let proceeds := 9970 * shares * market.usdc / (10000 * market.shares + 9970 * shares)
  let least := divUp (10000 * market.shares) (9970 * (market.usdc - 1))
  require (proceeds ≠ 0) (.comesToNothing (if market.usdc ≤ 1 then none else least))
  return proceeds

/-- Gives the part of the market that its first owner gets. -/
def opening (shares usdc : Nat) : Checked Market := do
  inRange shares
  inRange usdc
  let liquidity := Nat.sqrt (shares * usdc) - locked
  require (liquidity ≠ 0) (.comesToNothing (divUp ((locked + 1) ^ 2) usdc))
  return { shares, usdc, liquidity }

/-- Gives the part that up to this many shares add. -/
def adding (market : Market) (shares : Nat) : Checked Market := do
  let fitsIn reserve := (maxAmount - reserve) * market.shares / reserve
  checkRoom shares (min (fitsIn market.shares) (fitsIn market.usdc))
  let liquidity := shares * market.liquidity / market.shares
  require (liquidity ≠ 0) (.comesToNothing (divUp market.shares market.liquidity))
  let partOf reserve := divUp (liquidity * reserve) market.liquidity
  return { shares := partOf market.shares, usdc := partOf market.usdc, liquidity }

def removing (market : Market) (liquidity : Nat) : Checked Market := do
  let shares := liquidity * market.shares / market.liquidity
  let usdc := liquidity * market.usdc / market.liquidity
  require (shares ≠ 0 ∨ usdc ≠ 0) (.comesToNothing (divUp market.liquidity (max market.shares market.usdc)))
  return { shares, usdc, liquidity }

end Market

namespace Ledger

def market (ledger : Ledger) : Market where
  shares := ledger.amountAt Holder.market .shares
  usdc := ledger.amountAt Holder.market .usdc
  liquidity := (ledger.records.liquidity.map (Market.locked + ·.total)).getD 0

def checkSwapping (ledger : Ledger) : Checked Unit := do
  ledger.checkWhole
  require (Market.locked < ledger.market.liquidity) .noMarket

end Ledger

namespace Market

def buy (account : Account) (shares maxCost : Nat) : Step Unit := do
  (← get).checkSwapping
  let cost ← (← get).market.costOf shares
  require (cost ≤ maxCost) (.costTooHigh cost)
  move (Holder.account account) Holder.market .usdc cost
  move Holder.market (Holder.account account) .shares shares

def sell (account : Account) (shares least : Nat) : Step Unit := do
  (← get).checkSwapping
  let proceeds ← (← get).market.proceedsOf shares
  require (least ≤ proceeds) (.proceedsTooLow proceeds)
  move Holder.market (Holder.account account) .usdc proceeds
  move (Holder.account account) Holder.market .shares shares

def add (account : Account) (shares minCost maxCost : Nat) : Step Unit := do
  let ledger ← get
  ledger.checkWhole
  ledger.records.admitted .own account
  let stake ← (if ledger.records.liquidity.isSome then ledger.market.adding shares else opening shares maxCost : Checked _)
  require (minCost ≤ stake.usdc ∧ stake.usdc ≤ maxCost) (.marketMoved stake.shares stake.usdc)
  move (Holder.account account) Holder.market .shares stake.shares
  move (Holder.account account) Holder.market .usdc stake.usdc
  note fun it => { it with liquidity := some ((it.liquidity.getD []).add account stake.liquidity) }

def remove (account : Account) (liquidity minShares minProceeds : Nat) : Step Unit := do
  let owners ← (← records).liquidity.orRefuse .noMarket
  require (liquidity ≤ owners.amountOf account) (.tooLittleLiquidity (owners.amountOf account))
  let stake ← (← get).market.removing liquidity
  require (minShares ≤ stake.shares ∧ minProceeds ≤ stake.usdc) (.marketMoved stake.shares stake.usdc)
  move Holder.market (Holder.account account) .shares stake.shares .none
  move Holder.market (Holder.account account) .usdc stake.usdc .none
  note fun it => { it with liquidity := some (owners.sub account liquidity) }

end Market
