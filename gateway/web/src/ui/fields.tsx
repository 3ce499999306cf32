// A form's fields, each with its label, its hint and its error tied to it for screen readers.

import type { ComponentChildren } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import { countryOptions } from "../language/countries";
import { words } from "../language/words";
import { FieldErrorContext } from "./form";

const t = words({
  optional: ["(optional)", "(opcional)"],
  country: ["Country", "País"],
});

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  initial?: string | null;
  isOptional?: boolean;
}

/** Each value, with its words. */
type Options = readonly (readonly [value: string, label: string])[];

function useField({ name, hint, isOptional }: FieldProps) {
  const id = useId();
  const formError = useContext(FieldErrorContext);
  const error = formError?.field === name ? formError.message : undefined;
  const control = { id, name, required: !isOptional, "aria-invalid": error !== undefined, "aria-describedby": `${id}-notes` };
  const notes = (
    <div id={`${id}-notes`} class="notes">
      {hint && <p class="hint">{hint}</p>}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
  return { control, notes };
}

function Labelled({ field, children }: { field: FieldProps; children: (control: ReturnType<typeof useField>["control"]) => ComponentChildren }) {
  const { control, notes } = useField(field);
  return (
    <div class="field">
      <label for={control.id}>
        {field.label} {field.isOptional && <span class="hint">{t.optional}</span>}
      </label>
      {children(control)}
      {notes}
    </div>
  );
}

const KINDS = {
  text: { type: "text", autocomplete: "off" },
  amount: { type: "text", autocomplete: "off", inputMode: "decimal" },
  // A spelling checker may send what it checks to its maker.
  code: { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false, class: "code" },
  password: { type: "password", autocomplete: "off" },
  file: { type: "file" },
} as const;

export function Field({ kind = "text", ...field }: FieldProps & { kind?: keyof typeof KINDS }) {
  const attributes: object = KINDS[kind];
  return <Labelled field={field}>{(control) => <input {...control} {...attributes} defaultValue={field.initial ?? undefined} />}</Labelled>;
}

export function Select({ options, ...field }: FieldProps & { options: Options }) {
  const [value, setValue] = useState(field.initial ?? options[0]?.[0]);
  return (
    <Labelled field={field}>
      {(control) => (
        <select {...control} value={value} onInput={(event) => setValue(event.currentTarget.value)}>
          {options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function CountrySelect(field: Partial<FieldProps>) {
  return <Select name="country" label={t.country} options={[["", ""], ...countryOptions()]} {...field} />;
}

export function Choice({ options, ...field }: FieldProps & { options: Options }) {
  const { control, notes } = useField(field);
  return (
    <fieldset class="field" aria-describedby={control["aria-describedby"]}>
      <legend>{field.label}</legend>
      <div class="choices">
        {options.map(([value, label]) => (
          <label key={value}>
            <input type="radio" name={field.name} value={value} defaultChecked={value === field.initial} />
            {label}
          </label>
        ))}
      </div>
      {notes}
    </fieldset>
  );
}
