import type { Json } from "daucus-client";
import { words } from "../../language/words";
import { Choice } from "../../ui/fields";

const t = words({
  label: ["Size of the business", "Porte da empresa"],
  hint: ["It bears on a generator's share of the rewards.", "Ele influi na parte das recompensas de um gerador."],
});

export const sizes: Record<Json.BusinessSize, string> = words({
  small: ["Small", "Pequeno porte"],
  large: ["Large", "Grande porte"],
});

export function SizeChoice() {
  return <Choice name="size" label={t.label} hint={t.hint} options={Object.entries(sizes)} />;
}
