import { useState } from "preact/hooks";
import { post } from "../../gateway/http";
import { count } from "../../language/figures";
import { words } from "../../language/words";
import { Card } from "../../ui/card";
import type { Entries } from "../../ui/entries";
import { Field } from "../../ui/fields";
import { Form } from "../../ui/form";
import { announce } from "../../ui/news";
import { Page } from "../../ui/page";
import { readUpload, UploadFields } from "../table-upload";
import { DryRun, type ImportPlan } from "./dry-run";

const t = words({
  title: ["Integrator's desk", "Área do integrador"],
  upload: ["Import a weighbridge log", "Importar um relatório de balança"],
  about: [
    "The file is checked first, and nothing is sent until you say so. The same file again adds only what is missing.",
    "O arquivo é conferido primeiro, e nada é enviado sem sua confirmação. Reenviar o mesmo arquivo só acrescenta o que falta.",
  ],
  map: ["Column map", "Mapa de colunas"],
  mapHint: ["A TOML file, if your columns have names of their own.", "Um arquivo TOML, se suas colunas têm nomes próprios."],
  check: ["Check the file", "Conferir o arquivo"],
  imported: (batches: string) => [`Batches imported: ${batches}.`, `Lotes importados: ${batches}.`],
  api: ["Software can send batches too:", "Sistemas também podem enviar lotes:"],
  openApi: ["the API's description", "descrição da API"],
});

export function IntegratorPage() {
  const [plan, setPlan] = useState<ImportPlan | null>(null);

  async function check(entries: Entries): Promise<void> {
    setPlan(null);
    setPlan(await post<ImportPlan>("integrator/imports", { ...(await readUpload(entries)), map: await entries.optionalFile("map")?.text() }));
  }

  function finish({ batches, unchanged }: ImportPlan): void {
    setPlan(null);
    announce(t.imported(count(batches - unchanged)));
  }

  return (
    <Page title={t.title} isNarrow>
      <Card title={t.upload}>
        <p>{t.about}</p>
        <Form submit={t.check} look={plan ? "secondary" : "primary"} onSubmit={check} onInput={() => setPlan(null)}>
          <UploadFields />
          <Field name="map" kind="file" label={t.map} hint={t.mapHint} isOptional />
        </Form>
      </Card>
      {plan && <DryRun plan={plan} onImported={() => finish(plan)} />}
      <p class="hint">
        {t.api} <a href="/openapi.json">{t.openApi}</a>.
      </p>
    </Page>
  );
}
