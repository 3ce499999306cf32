import Model.Link
import Model.Loan
import Model.Market
import Model.Offer
import Model.Usdc

/-! All that can be asked of a ledger. An action with no `sender` comes from whoever has the right to send it. -/

inductive Action
  | setFrozen (account : Account) (frozen : Bool)
  | setBarred (account : Account) (barred : Bool)
  | issue (amount vintage : Nat) (split : Split)
  | transfer (sender receiver : Account) (credits : Portion)
  | transferUsdc (sender receiver : Account) (amount : Nat)
  | transferShares (sender receiver : Account) (amount : Nat)
  | cancel (sender : Account) (credits : Portion)
  | donate (sender : Account) (credits : Portion)
  | retire (sender : Account) (credits : Portion)
  | depositUsdc (account : Account) (amount reference : Nat)
  | reverseDeposit (reference keep : Nat)
  | requestWithdrawal (sender : Account) (amount : Nat)
  | settleWithdrawal (withdrawal : Nat)
  | returnWithdrawal (withdrawal : Nat)
  | openOffer (price : Nat) (limit : Option Nat)
  | resell (sender : Account) (credits : Portion) (price : Nat)
  | closeOffer (sender : Account) (offer : Nat)
  | buy (sender : Account) (offer amount maxCost : Nat) (retire : Bool)
  | claimReward (purchase : Nat) (payee : Account)
  | revoke (certificate : Nat)
  | cover (certificate amount : Nat) (holder : Option Holder) (price : Option Nat)
  | forfeit (certificate purchase : Nat) (payee : Account)
  | depositToPool (sender : Account) (amount : Nat) (certificates : List Nat)
  | topUpPool (sender : Account) (amount : Nat) (certificates : List Nat)
  | redeemShares (sender : Account) (shares minAmount : Nat) (retire : Bool)
  | buyShares (sender : Account) (shares maxCost : Nat) (retire : Bool)
  | sellShares (sender : Account) (shares minProceeds : Nat)
  | addLiquidity (sender : Account) (shares minCost maxCost : Nat)
  | removeLiquidity (sender : Account) (liquidity minShares minProceeds : Nat)
  | requestLoan (sender : Account) (collateral : Portion) (principal repayment term : Nat) (lender : Option Account)
  | cancelLoan (sender : Account) (loan : Nat)
  | fundLoan (sender : Account) (loan : Nat)
  | repayLoan (sender : Account) (loan : Nat)
  | extendLoan (sender : Account) (loan due : Nat)
  | seizeCollateral (sender : Account) (loan : Nat) (receiver : Option Account)
  | collectRepayment (loan : Nat)
  | sendOverLink (sender receiver : Account) (credits : Portion) (lifetime : Nat)
  | showPassport (certificate : Nat)
  | receivePacket (sequence : Nat)
  | acknowledgePacket (sequence : Nat)
  | timeOutPacket (sequence : Nat)

/-- A freeze stops all that an account sends, but for taking back an offer or a request for a loan. -/
def signed (sender : Account) (step : Step Unit) : Step Unit := do
  (← records).unfrozen sender
  step

/-- `far` is the state of the linked ledger that the action's proof is about. -/
def Action.execute (far : Ledger) : Action → Step Unit
  | setFrozen account frozen => account.setFrozen frozen
  | setBarred account barred => account.setBarred barred
  | issue amount vintage split => Credits.issue { vintage, split } .vault amount
  | transfer sender receiver credits => signed sender (Credits.transfer sender receiver credits)
  | transferUsdc sender receiver amount => signed sender (sender.pay receiver .usdc amount)
  | transferShares sender receiver amount => signed sender (sender.pay receiver .shares amount)
  | cancel sender credits => signed sender (Credits.part sender credits .cancelled)
  | donate sender credits => signed sender (Credits.part sender credits Holder.buffer)
  | retire sender credits => signed sender do Credits.retire sender (← (← get).select (.account sender) credits)
  | depositUsdc account amount reference => Usdc.deposit account amount reference
  | reverseDeposit reference keep => Usdc.reverse reference keep
  | requestWithdrawal sender amount => signed sender (Usdc.request sender amount)
  | settleWithdrawal withdrawal => Usdc.settle withdrawal
  | returnWithdrawal withdrawal => Usdc.giveBack withdrawal
  | openOffer price limit => do let _ ← Offer.post { seller := none, symbol := .own, price, remaining := limit }
  | resell sender credits price => signed sender (Offer.resell sender credits price)
  | closeOffer sender offer => Offer.close sender offer
  | buy sender offer amount maxCost retires => signed sender (Offer.buy sender offer amount maxCost retires)
  | claimReward purchase payee => Rewards.claim purchase payee
  | revoke certificate => Revocation.revoke certificate
  | cover certificate amount holder price => Revocation.cover certificate amount holder price
  | forfeit certificate purchase payee => do
    let _ ← Revocation.revoked certificate
    Rewards.forfeit certificate purchase payee
  | depositToPool sender amount certificates => signed sender (Pool.deposit sender amount certificates)
  | topUpPool sender amount certificates => signed sender (Pool.topUp sender amount certificates)
  | redeemShares sender shares least retires => signed sender (Pool.redeem sender shares least retires)
  | buyShares sender shares maxCost retires => signed sender do
    Market.buy sender shares maxCost
    if retires then Pool.redeem sender shares shares true
  | sellShares sender shares least => signed sender (Market.sell sender shares least)
  | addLiquidity sender shares minCost maxCost => signed sender (Market.add sender shares minCost maxCost)
  | removeLiquidity sender liquidity shares usdc => signed sender (Market.remove sender liquidity shares usdc)
  | requestLoan sender collateral principal repayment term lender =>
    signed sender (Loan.request { borrower := sender, lender, principal, repayment, term } collateral)
  | cancelLoan sender loan => Loan.cancel sender loan
  | fundLoan sender loan => signed sender (Loan.fund sender loan)
  | repayLoan sender loan => signed sender (Loan.repay sender loan)
  | extendLoan sender loan due => signed sender (Loan.extend sender loan due)
  | seizeCollateral sender loan receiver => signed sender (Loan.seize sender loan receiver)
  | collectRepayment loan => Loan.collect loan
  | sendOverLink sender receiver credits lifetime => signed sender (Link.send sender receiver credits lifetime)
  | showPassport certificate => Link.showPassport far certificate
  | receivePacket sequence => Link.receive far sequence
  | acknowledgePacket sequence => do
    let (packet, fate) ← Link.learnArrival far sequence
    Link.settle packet fate
  | timeOutPacket sequence => do
    let (packet, fate) ← Link.learnTimeout far sequence
    Link.settle packet fate
