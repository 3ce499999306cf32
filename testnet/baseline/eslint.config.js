// Lints the runner with typescript-eslint's recommended rules.
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig({ ignores: ["dist"] }, tseslint.configs.recommended);
