import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { site } from "../gateway/site";
import { route } from "../navigation";

interface PageProps {
  title: string;
  lead?: string;
  /** Each section's fragment and name, for a page that has several. */
  tabs?: [href: string, label: string][];
  isNarrow?: boolean;
  children: ComponentChildren;
}

let hasShownPage = false;

export function Page({ title, lead, tabs, isNarrow, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);

  useEffect(() => {
    document.title = `${title} · ${site.name}`;
  }, [title]);

  // No document loads between pages, so a keyboard or a screen reader has to be taken to the new one.
  useEffect(() => {
    if (hasShownPage) heading.current?.focus({ preventScroll: true });
    hasShownPage = true;
    scrollTo(0, 0);
  }, []);

  return (
    <div class={isNarrow ? "page narrow" : "page"}>
      <div class="hero">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {lead && <p>{lead}</p>}
        {tabs && (
          <nav class="tabs" aria-label={title}>
            {tabs.map(([href, label]) => (
              <a key={href} href={href} aria-current={href === `#/${route.value.join("/")}` && "page"}>
                {label}
              </a>
            ))}
          </nav>
        )}
      </div>
      <div class="content">{children}</div>
    </div>
  );
}
