import { createContext, type ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Entries, FieldError } from "./entries";
import { Failure } from "./failure";
import { useTask, type Look } from "./task";

/** Lets a field see whether the form's error is its own. */
export const FieldErrorContext = createContext<FieldError | undefined>(undefined);

interface FormProps {
  /** The button's words. */
  submit: string;
  look?: Look;
  onSubmit: (entries: Entries) => unknown;
  onInput?: (entries: Entries) => void;
  children?: ComponentChildren;
}

/** Submits once at a time, and shows what `onSubmit` throws: beside its field if it has one, or else by the button. */
export function Form({ submit, look = "primary", onSubmit, onInput, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const { isBusy, error, start } = useTask();
  const fieldError = error instanceof FieldError ? error : undefined;

  useEffect(() => {
    const field = fieldError && form.current?.querySelector<HTMLElement>(`[name="${CSS.escape(fieldError.field)}"]`);
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  }, [fieldError]);

  function handleSubmit(event: Event): void {
    event.preventDefault();
    start(() => onSubmit(new Entries(form.current!)));
  }

  // The browser's own checks would speak its language, and not the page's.
  return (
    <form ref={form} class="stack" noValidate onSubmit={handleSubmit} onInput={() => onInput?.(new Entries(form.current!))}>
      <FieldErrorContext.Provider value={fieldError}>{children}</FieldErrorContext.Provider>
      {!fieldError && <Failure error={error} />}
      <div class="actions">
        <button class={`button ${look}`} aria-disabled={isBusy}>
          {submit}
        </button>
      </div>
    </form>
  );
}
