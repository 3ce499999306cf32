import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Key, type Json } from "daucus-client";
import { newRecoveryCode, secretOfCode } from "../src/keys/recovery-code";
import { skip } from "./support/programs";
import { apply, approve, saveCode, shownCode, useCode } from "./support/steps";
import type { Visitor } from "./support/visitor";
import { World } from "./support/world";

async function addPasskey(visitor: Visitor, label: string): Promise<void> {
  await visitor.fill({ "A name for this passkey": label });
  await visitor.press("Add a passkey");
  await visitor.sees(label, visitor.card("Passkeys"));
}

describe("an account", { skip }, () => {
  const world = new World();

  /** Applies from this device, and gives the recovery code. */
  async function join(visitor: Visitor, name: string): Promise<string> {
    await visitor.goTo("join");
    const code = await saveCode(visitor);
    await apply(visitor, name);
    return code;
  }

  test("survives cleared site data and a lost device, and its seed never leaves the browser", async () => {
    const phone = await world.visitor();
    const sent: string[] = [];
    phone.context.on("request", (request) => sent.push(`${request.url()} ${request.postData()}`));
    await phone.addAuthenticator();
    const code = await join(phone, "Example Market");
    await addPasskey(phone, "Phone");
    await phone.checkPage("waiting");
    await approve(await world.signedInAs("registrar", "registrar"), "Example Market");
    const { seed } = secretOfCode(code);
    const { address } = new Key(seed);

    await phone.goTo("account");
    await phone.clearSiteData();
    await phone.sees("Sign in to continue");
    await phone.checkPage("sign-in");
    await phone.press("Use a passkey");
    await phone.sees(address);
    await phone.page.reload();
    await phone.sees(address);
    await phone.checkPage("account");
    const isExtractable = `new Promise((resolve) => (indexedDB.open("daucus").onsuccess = ({ target }) =>
      (target.result.transaction("keys").objectStore("keys").get("current").onsuccess = ({ target }) => resolve(target.result.pair.privateKey.extractable))))`;
    assert.equal(await phone.page.evaluate(isExtractable), false);
    const exposed = (sent.join() + JSON.stringify(await phone.context.storageState())).toLowerCase();
    for (const secret of [seed, Buffer.from(seed).toString("hex"), code.toLowerCase()]) assert.ok(!exposed.includes(secret));

    const laptop = await world.visitor();
    await laptop.addAuthenticator({ hasHmacSecret: true });
    await laptop.goTo("account");
    await useCode(laptop, code.toLowerCase());
    await laptop.press("I lost a device");
    await laptop.sees("Save your recovery code");
    await laptop.checkPage("lost-device");
    const newCode = await saveCode(laptop, "Replace my key");
    await laptop.sees("Your key has been replaced.");
    const { authority } = await world.network.run<Json.Account>(`account show ${address}`);
    assert.deepEqual(authority.keys, [new Key(secretOfCode(newCode).seed).publicKey]);
    await addPasskey(laptop, "Security key");
    await laptop.press("Sign out");
    await laptop.press("Use a passkey");
    await laptop.sees(address);

    await phone.page.reload();
    await phone.press("Use a passkey");
    await phone.sees("That passkey no longer opens an account.");
    await useCode(phone, code);
    await phone.sees("That key has been replaced.");
    await useCode(phone, newCode);
    await phone.sees(address);
  });

  test("is not made until its code has been typed back", async () => {
    const visitor = await world.visitor();
    await visitor.goTo("join");
    const code = await shownCode(visitor);
    assert.ok(String(await visitor.download("Download")).includes(code));
    await visitor.press("I have saved it");
    assert.ok(!(await visitor.page.content()).includes(code));
    for (const [typed, answer] of Object.entries({ [code.slice(1)]: "That is not a recovery code.", [newRecoveryCode()]: "That is another code." })) {
      await visitor.fill({ "The code that you saved": typed });
      await visitor.press("Confirm the code");
      await visitor.sees(answer);
    }
    await visitor.checkPage("confirm-code");
    await visitor.press("Show the code again");
    assert.equal(await shownCode(visitor), code);
  });

  test("is reached by its code where passkeys give no key, or there are none", async () => {
    const visitor = await world.visitor();
    await visitor.addAuthenticator({ hasPrf: false });
    const code = await join(visitor, "Example Farm");
    await visitor.press("Add a passkey");
    await visitor.sees("This device's passkeys cannot protect your account's key.");

    const old = await world.visitor();
    await old.page.addInitScript("delete window.PublicKeyCredential; crypto.subtle.importKey = () => Promise.reject(new Error('no Ed25519'))");
    await old.goTo("sign-in");
    await old.sees("This browser has no passkeys.");
    await useCode(old, code);
    await old.sees("Application sent");
  });

  test("is reached by an encrypted key file, and then by a passkey", async () => {
    const { network } = world;
    const { address } = await network.run<{ address: string }>(`keys new officer --keys own --passphrase-file ${network.write("passphrase", "não é fácil")}`);
    const officer = await world.visitor();
    await officer.addAuthenticator();
    await officer.goTo("account");
    await officer.unfold("Use a key file");
    await officer.field("Key file").setInputFiles(network.path("own/officer.json"));
    await officer.press("Continue with the file");
    await officer.sees("That file is encrypted.");
    await officer.fill({ Passphrase: "não é fácil" });
    await officer.press("Continue with the file");
    await officer.sees(address);
    await officer.press("Sign out");

    // After a reload the kept key can sign, but cannot be sealed, so a new passkey needs the file again.
    await officer.unfold("Use a key file");
    await officer.field("Key file").setInputFiles(network.keyFile("treasurer"));
    await officer.press("Continue with the file");
    await officer.sees("Profile");
    await officer.page.reload();
    await officer.unfold("Use a key file");
    await officer.field("Key file").setInputFiles(network.keyFile("buyer"));
    await officer.press("Continue with the file");
    await officer.sees("That is not this account's key.");
    await officer.field("Key file").setInputFiles(network.keyFile("treasurer"));
    await officer.press("Continue with the file");
    await addPasskey(officer, "Desk");
    await officer.clearSiteData();
    await officer.goTo("treasurer");
    await officer.press("Use a passkey");
    await officer.sees("Treasurer's desk");

    await officer.press("Account");
    await officer.press("Remove");
    await officer.sees("Passkey removed.");
  });

  test("can be signed out everywhere, exported and erased", async () => {
    const [here, there] = [await world.visitor(), await world.visitor()];
    const code = await join(here, "Example Clinic");
    await there.goTo("account");
    await useCode(there, code);
    await there.sees("Example Clinic");
    const otherTab = await here.newTab();
    await otherTab.goTo("account");
    await otherTab.sees("Example Clinic");

    await here.press("Account");
    await here.press("Sign out everywhere");
    await otherTab.sees("Sign in to continue");
    await there.press("Export my data");
    await there.sees("Sign in to continue");

    await useCode(here, code);
    assert.match(String(await here.download("Export my data")), /Example Clinic/);
    await here.unfold("Erase my data");
    await here.press("Erase it for good");
    await useCode(here, code);
    assert.doesNotMatch(String(await here.download("Export my data")), /Example Clinic/);
  });
});
