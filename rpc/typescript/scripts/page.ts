// Builds page/ into one file that needs nothing else. The same sources and lock file give the same bytes.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

export const PAGE = "../../explorer/src/verify.html";

async function bundle(entry: string): Promise<{ code: string; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    lineLimit: 200,
    format: "iife",
    target: "es2022",
    legalComments: "none",
    metafile: true,
    preserveSymlinks: true,
    write: false,
  });
  const code = outputFiles.map(({ text }) => text).join("");
  if (/<\/(script|style)|<!--/i.test(code)) throw new Error(`${entry} holds text that would end its element`);
  return { code, inputs: Object.keys(metafile.inputs) };
}

/** The licence of each package that the inputs come from. */
function notices(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const each = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file`);
    return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, "utf8").replaceAll("\r", "").trim()}`;
  });
  return each.join("\n\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const allowed = (code: string) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;

export async function buildPage(): Promise<string> {
  const script = await bundle("page/main.ts");
  const style = await bundle("page/style.css");
  const parts: Record<string, string> = {
    policy:
      `default-src 'none'; script-src ${allowed(script.code)}; style-src ${allowed(style.code)}; ` +
      "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'",
    icon: `data:image/svg+xml;base64,${readFileSync("../../explorer/src/icon.svg").toString("base64")}`,
    notices: notices(script.inputs),
    script: script.code,
    style: style.code,
  };
  return readFileSync("page/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (slot, name: string) => parts[name] ?? slot);
}
