// The blocks that pages are made of.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

interface CardProps {
  title: string;
  badge?: ComponentChildren;
  /** For a card that takes the place of the control that had the focus. */
  takesFocus?: boolean;
  children: ComponentChildren;
}

export function Card({ title, badge, takesFocus, children }: CardProps) {
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (takesFocus) heading.current?.focus();
  }, []);
  return (
    <article class="card" aria-labelledby={id}>
      <div class="card-head">
        <h2 id={id} ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {badge}
      </div>
      {children}
    </article>
  );
}

export type Tone = "good" | "waiting" | "bad" | "past";

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** Labelled values. One with no value is left out. */
export function Facts({ of }: { of: [label: string, value: ComponentChildren][] }) {
  return (
    <dl class="facts">
      {of
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** The few numbers that a page leads with. */
export function Figures({ of }: { of: [label: string, value: string][] }) {
  return (
    <dl class="figures">
      {of.map(([label, value]) => (
        <div key={label} class="card">
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Disclosure({ summary, children }: { summary: string; children: ComponentChildren }) {
  return (
    <details>
      <summary>{summary}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
