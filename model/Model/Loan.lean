import Model.Credits

/-! Borrowing USDC against credits. -/

namespace Loan

def longest : Nat := 3653 * day

def atStage (id : Nat) (status : LoanStatus) : Step Loan := do
  let loan ← (← records).loans.load id
  require (loan.status = status) .wrongLoanStatus
  return loan

def save (id : Nat) (loan : Loan) : Step Unit := note fun it => { it with loans := it.loans.store id loan }

def request (loan : Loan) (collateral : Portion) : Step Unit := do
  inRange loan.principal
  inRange loan.repayment
  require (loan.principal ≤ loan.repayment) .repaysTooLittle
  require (0 < loan.term ∧ loan.term ≤ longest) .loanTerms
  require (loan.lender ≠ loan.borrower) .ownLoan
  require (loan.lender.all (· ∈ (← records).accounts)) .notFound
  note fun it => { it with loans := it.loans ++ [loan] }
  Credits.part loan.borrower collateral (Holder.loan (← records).loans.length)

def cancel (sender : Account) (id : Nat) : Step Unit := do
  let loan ← atStage id .requested
  require (sender = loan.borrower) .notOwner
  giveBack (.loan id) sender
  save id { loan with status := .cancelled }

/-- Refuses unless the lender could take all the collateral now. -/
def checkHandover (ledger : Ledger) (id : Nat) (lender : Account) : Checked Unit :=
  (ledger.contents (.loan id)).forM fun (certificate, amount) =>
    Movement.checkRules ⟨Holder.loan id, Holder.account lender, .credits certificate, amount, .every⟩ ledger

def fund (lender : Account) (id : Nat) : Step Unit := do
  let loan ← atStage id .requested
  require (lender ≠ loan.borrower) .ownLoan
  require (loan.lender.all (· = lender)) .notOwner
  checkHandover (← get) id lender
  move (Holder.account lender) (Holder.account loan.borrower) .usdc loan.principal
  save id { loan with lender, status := .funded, due := (← get).now + loan.term }

def collect (id : Nat) : Step Unit := do
  let loan ← atStage id .repaid
  require loan.isUncollected .noChange
  move (Holder.repayment id) (Holder.account (← loan.lender.orRefuse .notFound)) .usdc loan.repayment
  save id { loan with isUncollected := false }

/-- The USDC waits in an escrow while the lender is frozen. -/
def repay (sender : Account) (id : Nat) : Step Unit := do
  let loan ← atStage id .funded
  require (sender = loan.borrower) .notOwner
  require ((← get).now < loan.due) .loanOverdue
  move (Holder.account sender) (Holder.repayment id) .usdc loan.repayment
  giveBack (.loan id) sender
  save id { loan with status := .repaid, isUncollected := true }
  if loan.lender.all (· ∉ (← records).frozen) then collect id

def extend (sender : Account) (id due : Nat) : Step Unit := do
  let loan ← atStage id .funded
  let now := (← get).now
  require (loan.lender = sender) .notOwner
  require (now < due) .alreadyPast
  require (loan.due < due) .notLater
  require (due - now ≤ longest) .loanTerms
  save id { loan with due }

/-- Revoked collateral goes to the lender, whoever is named for the rest. -/
def seize (sender : Account) (id : Nat) (receiver : Option Account) : Step Unit := do
  let loan ← atStage id .funded
  let ledger ← get
  require (loan.lender = sender) .notOwner
  require (loan.due ≤ ledger.now) .loanNotDue
  each (ledger.contents (.loan id)) fun line =>
    let receiver := if line.1 ∈ ledger.revoked then sender else receiver.getD sender
    move (Holder.loan id) (Holder.account receiver) (.credits line.1) line.2 (ledger.evenIfRevoked line.1)
  save id { loan with status := .seized }

end Loan
