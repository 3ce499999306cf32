// Compiles Registry.sol with the optimizer on.

import { readFileSync } from "node:fs";
import solc from "solc";
import type { Abi, Hex } from "viem";

const FILE = "Registry.sol";

interface Output {
  errors?: { severity: string; formattedMessage: string }[];
  contracts?: { [FILE]?: { Registry?: { abi: Abi; evm: { bytecode: { object: string } } } } };
}

export function compileRegistry(): { abi: Abi; bytecode: Hex } {
  // This module runs from dist/src/.
  const content = readFileSync(new URL(`../../${FILE}`, import.meta.url), "utf8");
  const input = {
    language: "Solidity",
    sources: { [FILE]: { content } },
    settings: {
      optimizer: { enabled: true, runs: 10_000 },
      viaIR: true,
      evmVersion: "cancun",
      outputSelection: { [FILE]: { Registry: ["abi", "evm.bytecode.object"] } },
    },
  };
  const output = JSON.parse(solc.compile(JSON.stringify(input))) as Output;
  const errors = (output.errors ?? []).filter((error) => error.severity === "error");
  const contract = output.contracts?.[FILE]?.Registry;
  if (errors.length > 0 || !contract) {
    const messages = errors.map((error) => error.formattedMessage).join("");
    throw new Error(`${FILE} does not compile:\n${messages}`);
  }
  return { abi: contract.abi, bytecode: `0x${contract.evm.bytecode.object}` };
}
