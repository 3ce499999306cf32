import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { Client, verifyProof, type Proven } from "../../src/index.js";
import { concernsOf } from "../../src/verify/standing.js";
import type { End, Pair } from "./pair.js";

const byProgram = (end: End, name: string) => end.run<Proven>(`proof verify ${name} --genesis net/genesis.json`);

export async function proofFiles(t: TestContext, { home, far }: Pair): Promise<void> {
  const files: [End, string, concerns: string[]][] = [
    [far, "mirror.json", []],
    [far, "pending.json", ["pending_at_home"]],
    [far, "confirmed.json", []],
    [far, "frozen.json", ["pending_at_home", "link_frozen"]],
    [home, "home.json", []],
  ];

  await t.test("each shows what `daucus proof verify` shows", async () => {
    for (const [end, name, expected] of files) {
      const { trace, ...ours } = verifyProof(end.read(name), end.genesis);
      const { subject, header, symbols, concerns, losses, trace: theirs } = await byProgram(end, name);
      assert.deepEqual(ours, { subject, header, symbols, concerns, losses }, name);
      assert.deepEqual({ ...trace, ...theirs }, trace, name);
      assert.deepEqual(concerns.map(({ type }) => type), expected, name);
    }
  });

  await t.test("no link, mirror or linked receipt can be left out", async () => {
    const tried = new Set<string>();
    for (const [end, name] of files) {
      const proof = JSON.parse(end.read(name));
      for (const [index, { table }] of proof.records.entries()) {
        if (!["link", "mirror", "linked_receipt"].includes(table)) continue;
        const text = JSON.stringify({ ...proof, records: proof.records.toSpliced(index, 1) });
        end.write("partial.json", text);
        assert.throws(() => verifyProof(text, end.genesis), { flaw: "incomplete" }, `${name} without ${table}`);
        await assert.rejects(byProgram(end, "partial.json"), /NOT valid/);
        tried.add(table);
      }
    }
    assert.equal(tried.size, 3);
  });

  await t.test("nor altered", () => {
    const changes: [table: string, was: string, is: string][] = [
      ["link", '"frozen":"An inquiry"', '"frozen":null'],
      ["linked_receipt", '"type":"pending"', '"type":"delivered"'],
      ["mirror", '"ticket":"T-2"', '"ticket":"T-9"'],
    ];
    for (const [table, was, is] of changes) {
      const proof = JSON.parse(far.read("frozen.json"));
      const entry = proof.records.find((entry: { table: string }) => entry.table === table);
      entry.record = JSON.parse(JSON.stringify(entry.record).replace(was, is));
      assert.throws(() => verifyProof(JSON.stringify(proof), far.genesis), { flaw: "altered" }, table);
    }
    const inFirstFormat = JSON.stringify({ ...JSON.parse(far.read("mirror.json")), format: 1 });
    assert.throws(() => verifyProof(inFirstFormat, far.genesis), /its format/);
  });

  await t.test("a refusal at home, which only a fork brings about, is a concern", () => {
    const { trace } = verifyProof(far.read("pending.json"), far.genesis);
    trace.linked_receipt!.status = { type: "bounced", why: "over_escrow" };
    assert.deepEqual(concernsOf(trace), [{ type: "refused_at_home", link: "BRAZIL", why: "over_escrow" }]);
  });

  await t.test("a link that has lapsed is a concern", () => {
    const { trace } = verifyProof(far.read("mirror.json"), far.genesis);
    trace.time = "2999-01-01T00:00:00Z";
    assert.deepEqual(concernsOf(trace), [{ type: "link_frozen", link: "BRAZIL", reason: "Its trusting period lapsed." }]);
  });

  await t.test("a link's other records are proved under their keys", async () => {
    const [atHome, afar] = [new Client(home.url), new Client(far.url)];
    const { era, height } = (await afar.prove(far.genesis, "link", "BRAZIL")).record!;
    assert.equal((await afar.prove(far.genesis, "far_header", "BRAZIL", era, height)).record?.height, height);
    assert.equal((await afar.prove(far.genesis, "far_validators", "BRAZIL")).record?.link, "BRAZIL");
    assert.equal((await afar.prove(far.genesis, "arrival", home.genesis.chain, 1)).record?.acknowledgement.type, "delivered");
    assert.equal((await atHome.prove(home.genesis, "packet", far.genesis.chain, 1)).record?.status.type, "delivered");
    assert.equal((await atHome.prove(home.genesis, "passport", 1)).record?.symbol, "C-BIOW");
    assert.equal((await atHome.prove(home.genesis, "balance", "link:CHILE", "certificate:2")).record?.amount, "0.750000");
  });
}
