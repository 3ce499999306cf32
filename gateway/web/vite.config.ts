import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { licences } from "./scripts/licences.ts";

const inClient = (path: string) => fileURLToPath(new URL(`../../rpc/typescript/src/${path}`, import.meta.url));

export default defineConfig({
  plugins: [licences()],
  resolve: {
    alias: { "daucus-client": inClient("index.ts"), "#platform": inClient("platform/browser.ts") },
    // The client's own imports come from this folder's packages too.
    dedupe: ["@noble/curves", "@noble/hashes", "@scure/base", "fflate", "jsonc-parser"],
  },
  build: {
    target: "es2022",
    modulePreload: false,
    rolldownOptions: {
      // The gateway embeds the files by these names.
      output: { entryFileNames: "app.js", assetFileNames: "app[extname]" },
      // The client's proof checker imports this, and no page checks proofs.
      treeshake: { moduleSideEffects: (id) => !id.includes("/jsonc-parser/") },
    },
  },
});
