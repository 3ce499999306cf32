import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

const PACKAGE = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;

function licenceIn(folder: string): string {
  const name = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!name) throw new Error(`${folder} has no licence file`);
  return readFileSync(`${folder}/${name}`, "utf8").replaceAll("\r", "").trim();
}

/** Ends the script with the licence of each package bundled in it, as those licences ask. */
export function licences(): Plugin {
  return {
    name: "licences",
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== "chunk") continue;
        const notices = new Set<string>();
        for (const [path, { renderedLength }] of Object.entries(chunk.modules)) {
          const [folder, name] = PACKAGE.exec(path) ?? [];
          if (folder && renderedLength > 0) notices.add(`${name}\n\n${licenceIn(folder)}`);
        }
        chunk.code += `\n/*! Bundled packages\n\n${[...notices].sort().join("\n\n")}\n*/\n`;
      }
    },
  };
}
