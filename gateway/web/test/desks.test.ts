import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import type { Json } from "daucus-client";
import { sendDocument } from "./support/integrators-api";
import { weighbridgeLog } from "./support/network";
import { skip } from "./support/programs";
import { apply, approve, HOSTILE, saveCode } from "./support/steps";
import type { Visitor } from "./support/visitor";
import { World } from "./support/world";

const example = (name: string) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));

/** Reloads until the page shows what only time brings about. */
async function reloadUntil(visitor: Visitor, control: string, prepare?: () => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + 20_000;
  do {
    assert.ok(Date.now() < deadline, `"${control}" never appeared`);
    await visitor.page.reload();
    await prepare?.();
  } while (!(await visitor.control(control).waitFor({ timeout: 1000 }).then(() => true, () => false)));
}

const chooseRecycling = (verifier: Visitor, version = 2) => verifier.field("Methodology").selectOption(`bold-recycling@${version}`);

async function decide(verifier: Visitor, verdicts: Record<string, "Pass" | "Fail"> = {}): Promise<void> {
  for (const rule of ["Location", "Vehicle", "Driver", "Manifests"]) {
    await verifier.page.getByRole("group", { name: rule, exact: true }).getByLabel(verdicts[rule] ?? "Pass").check();
  }
  await verifier.press("Review");
}

describe("a desk", { skip }, () => {
  const world = new World();

  test("is closed to a member without its role", async () => {
    const buyer = await world.signedInAs("buyer", "treasurer");
    await buyer.sees("This desk is not yours");
    await buyer.checkPage("not-yours");
    assert.equal(await buyer.control("Treasurer").count(), 0);
  });

  test("lets the registrar decline, approve, link and revoke", async () => {
    const applicant = await world.visitor();
    await applicant.goTo("join");
    await saveCode(applicant);
    await apply(applicant, HOSTILE);
    const registrar = await world.signedInAs("registrar", "registrar");
    await registrar.sees(HOSTILE);
    await registrar.unfold("Decline");
    await registrar.fill({ Reason: `Not a name: ${HOSTILE}` });
    await registrar.checkPage("applications");
    await registrar.press("Decline the application");
    await registrar.sees("No application is waiting.");
    await applicant.page.reload();
    await applicant.sees(`Your application was declined: Not a name: ${HOSTILE}`);
    await apply(applicant, "Example Market");
    await approve(registrar, "Example Market");

    await registrar.press("Participants");
    await registrar.fill({ "Name or tax number on the tickets": "Example Market" });
    await registrar.field("Small").check();
    await registrar.field("Account").selectOption({ index: 1 });
    await registrar.checkPage("participants");
    await registrar.press("Review");
    await registrar.sees("No load names this participant yet.");
    await registrar.press("Link them");
    await registrar.sees("Example Market is linked.");
    const { account, size } = await world.network.run<Json.Participant>('participant show "Example Market"');
    assert.equal(size, "small");
    await applicant.goTo("account");
    await applicant.sees(account!);

    await registrar.press("Invitations");
    await registrar.fill({ Name: "Example Hotel" });
    await registrar.field("Country").selectOption("PT");
    await registrar.press("Create the invitation");
    await registrar.press("Revoke");
    await registrar.sees("There are none.");
  });

  test("lets the treasurer credit a payment once, and download the quarter's reports", async () => {
    const buyer = await world.signedInAs("buyer", "funds");
    const reference = await buyer.page.locator(".copyable code").innerText();
    const treasurer = await world.signedInAs("treasurer", "treasurer");
    async function review(): Promise<void> {
      await treasurer.fill({ "Line of the bank statement": reference });
      await treasurer.press("Find the payer");
      await treasurer.fill({ "Amount in USDC": "1.234,5", "The bank's id of the payment": "wire-7" });
      await treasurer.press("Review");
    }
    await review();
    await treasurer.press("Credit 1,234.50 USDC");
    await treasurer.sees("Credited");
    await review();
    await treasurer.sees("That bank payment has already been credited.");
    assert.equal(await world.network.balance("buyer"), "1001234.500000");

    await treasurer.press("Reports");
    for (const report of ["Sales", "Payables", "USDC in and out"]) {
      await treasurer.field(report).check();
      assert.match(String(await treasurer.download("Download")), /^%PDF/);
    }
    await treasurer.field("CSV").check();
    assert.match(String(await treasurer.download("Download")), /wire-7/);
    await treasurer.checkPage("reports");
  });

  test("lets the verifier decide beside the evidence, and only on what was shown", async () => {
    const { network } = world;
    const verifier = await world.signedInAs("verifier", "verifier", { width: 1280 });
    const photo = await verifier.page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 100 } });
    await sendDocument(network, "API-1", { "scale.png": photo, "manifest.html": Buffer.from(HOSTILE) });
    await reloadUntil(verifier, "API-1", () => chooseRecycling(verifier));
    await verifier.checkPage("verifier");
    await verifier.press("API-1");
    await verifier.page.getByAltText("scale.png").scrollIntoViewIfNeeded();
    await verifier.page.waitForFunction(() => document.querySelector<HTMLImageElement>(".exhibit img")?.naturalWidth === 300);
    assert.equal(String(await verifier.download("Download manifest.html")), HOSTILE);
    await verifier.sees("Vehicle License Plate: XYZ9A87");
    await verifier.checkPage("audit");
    await verifier.page.setViewportSize({ width: 360, height: 800 });
    await verifier.checkPage("audit-phone");
    await decide(verifier);
    await verifier.sees("The batch will pass.");
    await verifier.press("Sign the audit");
    await verifier.sees("API-1 passed.");

    const log = weighbridgeLog(["T-1"]);
    await network.run(`massid import ${network.write("log.csv", log)} --from integrator`);
    await reloadUntil(verifier, "T-1", () => chooseRecycling(verifier));
    await verifier.press("T-1");
    await decide(verifier);
    await verifier.sees("The batch will pass.");
    await network.run(`massid import ${network.write("log.csv", log.replace("8020", "9020"))} --amend --reason Reweighed --from integrator`);
    await verifier.press("Sign the audit");
    await verifier.sees("The batch changed since you looked.");

    await verifier.press("Back to the list");
    await verifier.press("T-1");
    await decide(verifier, { Manifests: "Fail" });
    await verifier.sees("Fill this in.");
    await verifier.fill({ "Reason: Manifests": "The transport manifest is missing" });
    await verifier.press("Review");
    await verifier.press("Sign the audit");
    await verifier.sees("T-1 failed: Manifests.");
    const standingRejections = async () => (await network.run<Json.MassIdRecord>("massid show T-1")).rejections;
    assert.deepEqual(await standingRejections(), [{ rule: "manifests", pass: false, reason: "The transport manifest is missing" }]);

    await verifier.press("Show those that failed");
    await verifier.press("T-1");
    await verifier.sees("bold-recycling@2, manifests:");
    await verifier.unfold("Reason: Manifests");
    await verifier.fill({ "Reason: Manifests": "It has been found" });
    await decide(verifier);
    await verifier.press("Sign the audit");
    await verifier.sees("T-1 passed.");
    assert.deepEqual(await standingRejections(), []);
  });

  test("lets an integrator see problems by line, and import each batch once", async () => {
    const { network } = world;
    const integrator = await world.signedInAs("integrator", "integrator");
    async function check(path: string): Promise<void> {
      await integrator.field("Spreadsheet").setInputFiles(path);
      await integrator.press("Check the file");
    }
    const before = (await network.run<unknown[]>("massid list")).length;
    const log = weighbridgeLog(Array.from({ length: 120 }, (_, index) => `W-${index + 10}`));

    await check(network.write("bad.csv", log.replace("8220", "<b>heavy</b>")));
    await integrator.sees("<b>heavy</b>");
    assert.deepEqual(await integrator.page.locator("td[data-label=Line]").allInnerTexts(), ["3"]);
    await integrator.checkPage("import-problems");
    await check(network.write("good.csv", log));
    await integrator.press("Import");
    await integrator.sees("Batches imported: 120.");
    await integrator.press("Check the file");
    await integrator.sees("The registry already has all of this.");
    assert.equal((await network.run<unknown[]>("massid list")).length, before + 120);

    await integrator.field("Column map").setInputFiles(example("balanca.toml"));
    await check(example("balanca.csv"));
    await integrator.control("Import").waitFor();
    await integrator.checkPage("import");
    await integrator.press("Import");
    await integrator.sees("Batches imported:");
  });

  test("lets the council read, vote and execute", async () => {
    const { network } = world;
    await network.run(`gov propose --title "${HOSTILE}" set-floor-price C-BIOW 40 --from council2`);
    const member = await world.signedInAs("council1", "council");
    await member.sees(HOSTILE);
    await member.sees("no less than 40");
    await member.press("Vote for it");
    await member.sees("1,000 GOV, of 1,500 needed");
    await member.checkPage("council");
    await member.press("Take my vote back");
    await member.press("Vote for it");
    await member.sees("You voted for this.");
    await network.run("gov vote 1 --from council2");
    await reloadUntil(member, "Execute it");
    await member.press("Execute it");
    await member.sees("The proposal was executed.");
    assert.equal((await network.run("gov show 1")).status, "executed");
  });
});

describe("a desk under the first protocol", { skip }, () => {
  const world = new World((network) => network.run("usdc withdraw 3 --to Supplier-17 --from buyer"), "--protocol 1");

  test("imports, audits and settles with the actions of that protocol", async () => {
    const integrator = await world.signedInAs("integrator", "integrator");
    await integrator.field("Spreadsheet").setInputFiles(world.network.write("log.csv", weighbridgeLog(["T-1"])));
    await integrator.press("Check the file");
    await integrator.press("Import");
    await integrator.sees("Batches imported: 1.");

    const verifier = await world.signedInAs("verifier", "verifier");
    await chooseRecycling(verifier, 1);
    await verifier.page.getByRole("cell").getByRole("button").click();
    await decide(verifier);
    await verifier.press("Sign the audit");
    await verifier.sees("passed.");

    const treasurer = await world.signedInAs("treasurer", "treasurer/payouts");
    await treasurer.sees("Supplier-17");
    await treasurer.unfold("Mark as paid");
    await treasurer.fill({ "The bank's id of the payment": "pix-1" });
    await treasurer.press("Settle");
    await treasurer.sees("Withdrawal 1 is settled.");
  });

  test("says that pools and loans need the next", async () => {
    const member = await world.signedInAs("buyer", "portfolio");
    await member.sees("You hold no credits.");
    for (const fragment of ["pools", "pools/P-BIOW/buy", "loans/borrow", "loans/1"]) {
      await member.goTo(fragment);
      await member.sees("This registry still runs protocol 1.");
    }
    await member.checkPage("pools-protocol-1");
  });
});
