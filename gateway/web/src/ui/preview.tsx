import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { words } from "../language/words";
import { Entries, FieldError } from "./entries";
import { explain } from "./failure";

const t = words({ none: ["The quote appears here.", "A cotação aparece aqui."] });

type Describe = (entries: Entries) => string;

function outcome(describe: Describe, entries: Entries) {
  try {
    return <strong>{describe(entries)}</strong>;
  } catch (error) {
    // A field that is half typed is no mistake yet.
    return error instanceof FieldError ? t.none : explain(error);
  }
}

/** What the form around it comes to so far, where the page can work that out itself. */
export function Preview({ of: describe }: { of: Describe }) {
  const self = useRef<HTMLParagraphElement>(null);
  const [entries, setEntries] = useState<Entries>();

  useLayoutEffect(() => {
    const form = self.current!.closest("form")!;
    const read = () => setEntries(new Entries(form));
    read();
    form.addEventListener("input", read);
    return () => form.removeEventListener("input", read);
  }, []);

  return (
    <p ref={self} class="estimate" aria-live="polite">
      {entries ? outcome(describe, entries) : t.none}
    </p>
  );
}
