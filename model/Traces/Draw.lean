import Model.World

/-! Drawing a transaction that suits the state, mostly. Amounts lie on the edges as often as between them. -/

abbrev Draw := StateM StdGen

def below (bound : Nat) : Draw Nat := modifyGet (randNat · 0 (bound - 1))

def oneIn (odds : Nat) : Draw Bool := (· == 0) <$> below odds

def pick {α : Type} [Inhabited α] (choices : List α) : Draw α := return choices[← below choices.length]!

def sometimes {α : Type} (odds : Nat) (draw : Draw α) : Draw (Option α) := do
  if ← oneIn odds then some <$> draw else pure none

/-- As likely to have few digits as many. -/
def upTo (digits : Nat) : Draw Nat := do return 1 + (← below (10 ^ (← below (digits + 1))))

/-- An amount for someone who has this much. -/
def partOf (available : Nat) : Draw Nat := do
  match ← below 24 with
  | 0 => pure 0
  | 1 => pure (maxAmount + 1)
  | 2 | 3 => pure (available + 1)
  | 4 | 5 | 6 => pure available
  | 7 | 8 | 9 => return 1 + (← below 3)
  | _ => return 1 + (← below (available / 2))

/-- A limit on a quote: the quote itself, one either side of it, or else `loose`. -/
def limitOn (quote loose : Nat) : Draw Nat := pick [quote, quote - 1, quote + 1, loose, loose]

/-- The number of one of the latest records, or now and then of any other, or of none. -/
def recent (count : Nat) : Draw Nat := do
  if ← oneIn 4 then return 1 + (← below (count + 1)) else return max 1 (count - (← below 3))

/-- Blocks are this far apart, or a multiple of it, so that many fall on a deadline. -/
def tick : Nat := 10000

def traders : List Account := ["buyer", "buyer2", "hauler"]

/-- Hundredths, by payee. -/
def percentages (generator hauler recycler : Nat) : Bag Account :=
  [("generator", generator * 5 * 10 ^ 7), ("pool", generator * 5 * 10 ^ 7)] ++
    [("hauler", hauler), ("processor", 10), ("recycler", recycler), ("integrator", 8), ("author", 1), ("developer", 1),
      ("network", 20)].map fun (payee, percent) => (payee, percent * 10 ^ 8)

/-- BOLD's two splits, for a large generator. -/
def splits : List Split :=
  [{ subtype := "Food, Food Waste and Beverages", shares := percentages 30 10 20 },
    { subtype := "Tobacco", shares := percentages 25 5 30 }]

def payees : List Account := (percentages 0 0 0).map (·.1)

instance : Inhabited Split := ⟨{}⟩
instance : Inhabited Symbol := ⟨.own⟩
instance : Inhabited Action := ⟨.revoke 0⟩

def portionOf (ledger : Ledger) (sender : Account) : Draw Portion := do
  let symbol ← pick [.own, .own, .mirror]
  let held := ledger.contents (.account sender) (·.symbol = symbol)
  if ← oneIn 3 then
    let any := recent ledger.records.certificates.length
    let named := if held.isEmpty then any else do if ← oneIn 6 then any else pick (held.map (·.1))
    let certificates := [← named] ++ (← sometimes 2 named).toList
    return { symbol, certificates, amount := ← partOf (held.tally (· ∈ certificates)) }
  return { symbol, amount := ← partOf (held.tally (· ∉ ledger.revoked)) }

/-- One draw for each kind of action. `far` is the other ledger as it is now. -/
def actions (ledger far : Ledger) (sender receiver : Account) : List (Draw Action) :=
  let known := ledger.records
  let market := ledger.market
  let has asset := partOf (ledger.amountAt (Holder.account sender) asset)
  let portion := portionOf ledger sender
  let certificate := recent known.certificates.length
  let revoked := do if ledger.revoked.isEmpty ∨ (← oneIn 8) then certificate else pick ledger.revoked
  -- Mostly a loan at this stage, and mostly the party that may act on it.
  let loan (status : LoanStatus) (party : Loan → Option Account) : Draw (Account × Nat) := do
    let fitting := (known.loans.zipIdx 1).filter (·.1.status = status)
    let id ← if fitting.isEmpty ∨ (← oneIn 5) then recent known.loans.length else pick (fitting.map (·.2))
    return (if ← oneIn 5 then sender else ((known.loans.numbered? id).bind party).getD sender, id)
  -- Those whose freeze would stop someone else's action.
  let parties := (known.loans.filter (·.status = .funded)).flatMap (fun loan => loan.borrower :: loan.lender.toList) ++
    (known.withdrawals.filter (·.isOpen)).map (·.account)
  let price := do if ← oneIn 16 then pure 0 else upTo 8
  let span := do
    if ← oneIn 6 then pick [0, 30 * day, 30 * day + 1, Loan.longest, Loan.longest + 1]
    else return tick * (1 + (← below (← pick [8, 60])))
  let stop (stopped : List Account) := do if stopped.isEmpty then pure true else oneIn 12
  let quote (checked : Checked Nat) := checked.toOption.getD 1
  -- A proof needs a record to be about.
  let among (numbers : List Nat) (action : Nat → Action) : List (Draw Action) :=
    if numbers.isEmpty then [] else [action <$> pick numbers]
  let latest (count : Nat) := ((List.range' 1 count).reverse.take 4)
  [ return .setFrozen (← pick (known.frozen ++ if parties.isEmpty then [sender] else parties)) (← stop known.frozen),
    return .setBarred (← pick (known.barred ++ [sender])) (← stop known.barred),
    return .issue (← pick [← upTo 7, 1000000 + (← below 9000000)]) (← pick [2025, 2026]) (← pick splits),
    return .transfer sender receiver (← portion),
    return .transferUsdc sender receiver (← has .usdc),
    return .transferShares sender receiver (← has .shares),
    return .cancel sender (← portion),
    return .donate sender (← portion),
    return .retire sender (← portion),
    return .depositUsdc receiver (← pick [← upTo 10, 10 ^ 9, 0]) (← recent (known.deposits.length + 1)),
    (do
      let reference ← recent known.deposits.length
      return .reverseDeposit reference (← partOf ((known.deposits.lookup reference).elim 0 (·.2)))),
    return .requestWithdrawal sender (← has .usdc),
    return .settleWithdrawal (← recent known.withdrawals.length),
    return .returnWithdrawal (← recent known.withdrawals.length),
    return .openOffer (← price) (← sometimes 3 (partOf (10 ^ 7))),
    return .resell sender (← portion) (← price),
    return .closeOffer sender (← recent known.offers.length),
    (do
      let id ← pick [1 + (← below known.offers.length), ← recent known.offers.length]
      let offer := known.offers.numbered? id
      let amount ← partOf ((offer.bind (·.remaining)).getD (ledger.contents .vault).total)
      return .buy sender id amount (← limitOn (costOf amount (offer.elim 0 (·.price))) maxAmount) (← oneIn 5)),
    return .claimReward (← recent known.purchaseCount) (← pick ("hauler" :: "buyer" :: payees)),
    return .revoke (← certificate),
    (do
      let id ← revoked
      let holders := ledger.balances.filterMap fun
        | ((.held holder, asset), amount) => if asset = .credits id ∧ amount ≠ 0 then some (some holder) else none
        | _ => none
      let holder ← pick (none :: some .pool :: holders)
      let amount ← partOf (ledger.amountAt (holder.elim .retired .held) (.credits id))
      return .cover id amount holder (← sometimes 2 (pick [0, ← upTo 6]))),
    return .forfeit (← revoked) (1 + (← below known.purchaseCount)) (← pick payees),
    (do let credits ← portion; return .depositToPool sender credits.amount credits.certificates),
    return .topUpPool sender (← partOf ledger.missing) (← portion).certificates,
    (do
      let shares ← has .shares
      return .redeemShares sender shares (← limitOn (ledger.worth shares) 0) (← oneIn 3)),
    (do
      let shares ← partOf market.shares
      return .buyShares sender shares (← limitOn (quote (market.costOf shares)) maxAmount) (← oneIn 4)),
    (do
      let shares ← has .shares
      return .sellShares sender shares (← limitOn (quote (market.proceedsOf shares)) 0)),
    (do
      let shares ← has .shares
      let cost ← if known.liquidity.isSome then pure (quote ((·.usdc) <$> market.adding shares)) else upTo 9
      return .addLiquidity sender shares (← limitOn cost 0) (← limitOn cost (2 * cost))),
    (do
      let liquidity ← partOf ((known.liquidity.getD []).amountOf sender)
      let stake := market.removing liquidity
      let limit reserve := limitOn (quote (reserve <$> stake)) 0
      return .removeLiquidity sender liquidity (← limit (·.shares)) (← limit (·.usdc))),
    (do
      let principal ← upTo 6
      let repayment ← limitOn principal (principal + principal / 10)
      return .requestLoan sender (← portion) principal repayment (← span) (← sometimes 3 (pure receiver))),
    Function.uncurry .cancelLoan <$> loan .requested (·.borrower),
    Function.uncurry .fundLoan <$> loan .requested (·.lender),
    Function.uncurry .repayLoan <$> loan .funded (·.borrower),
    return Function.uncurry Action.extendLoan (← loan .funded (·.lender)) (ledger.now + (← span)),
    return Function.uncurry Action.seizeCollateral (← loan .funded (·.lender)) (← sometimes 3 (pure receiver)),
    return .collectRepayment (← loan .repaid (·.lender)).2,
    return .sendOverLink sender receiver (← portion) (← span),
    return .timeOutPacket (← recent ledger.packets.length) ] ++
  among (((far.records.certificates.zipIdx 1).filter (·.1.hasPassport)).map (·.2)) .showPassport ++
  among (latest far.packets.length) .receivePacket ++
  among ((far.arrivals.take 4).map (·.sequence)) .acknowledgePacket

def drawTransaction (world : World) : Draw Transaction := do
  let side := if ← oneIn 3 then .far else Side.home
  let far := world.ledger side.other
  let ledger := world.ledger side
  -- Either clock may run ahead of the other for a while.
  let wait := tick + if ← oneIn 4 then 0 else far.now - ledger.now
  let receiver ← if ← oneIn 12 then pure "stranger" else pick traders
  let draws := actions { ledger with now := ledger.now + wait } far (← pick traders) receiver
  let action ← draws[← below draws.length]!
  return { side, wait, action, lag := (← sometimes 3 (below 6)).getD 0 }
