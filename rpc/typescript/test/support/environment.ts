import assert from "node:assert/strict";

/** The README says what each holds. */
type Setting = "DAUCUS" | "DAUCUS_GENESIS" | "DAUCUS_KEYS" | "DAUCUS_RPC";

/** A test's `skip`, given what it lacks, if anything. In CI it runs all the same, and so fails. */
export function skipFor(lack: string | false): string | false {
  return process.env.CI !== "true" && lack && `skipped: ${lack}`;
}

/** The `skip` of a test that needs these settings. */
export function skipWithout(...names: Setting[]): string | false {
  const unset = names.find((name) => !process.env[name]);
  return skipFor(unset !== undefined && `${unset} is not set`);
}

/** A setting that a test cannot do without. */
export function required(name: Setting): string {
  const value = process.env[name];
  assert.ok(value, `${name} must be set; see "Tests" in the README`);
  return value;
}
