import type { Json } from "daucus-client";
import { useState } from "preact/hooks";
import { words } from "../language/words";
import type { Entries } from "../ui/entries";
import { Choice } from "../ui/fields";
import { DedicationFields, readDedication } from "./dedication";

const t = words({
  use: ["What to do with the credits", "O que fazer com os créditos"],
  retire: ["Retire now", "Aposentar agora"],
  keep: ["Keep for later", "Guardar para depois"],
});

/** Asks for a dedication only while retiring is chosen. */
export function RetireOrKeep({ initial, label = t.use }: { initial: "retire" | "keep"; label?: string }) {
  const [use, setUse] = useState<string>(initial);
  return (
    <>
      <div onInput={({ target }) => setUse((target as HTMLInputElement).value)}>
        <Choice name="use" label={label} initial={initial} options={Object.entries({ retire: t.retire, keep: t.keep })} />
      </div>
      <div class="stack" hidden={use !== "retire"}>
        <DedicationFields />
      </div>
    </>
  );
}

/** Gives `null` if the choice is to keep. */
export const readRetirement = (entries: Entries): Json.Dedication | null => (entries.choice("use") === "retire" ? readDedication(entries) : null);
