// Builds elements from text alone, so that nothing in a file can become markup.

/** `null` and `false` stand for a part that is left out. */
export type Content = Node | string | null | undefined | false | readonly Content[];

export function nodesOf(content: Content): (Node | string)[] {
  if (!content) return [];
  return typeof content === "string" || content instanceof Node ? [content] : content.flatMap(nodesOf);
}

/** An element from its tag and any classes, such as `p.muted`. */
export function element(selector: string, ...content: Content[]): HTMLElement {
  const [tag = "", ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const node of nodesOf(content)) made.append(node);
  return made;
}

/** What someone wrote. It is set apart, so that its direction cannot reorder the words around it. */
export const written = (text: string) => element("bdi", text);

export const code = (text: string) => element("code", text);

export const card = (title: string, ...content: Content[]) => element("section.card", element("h2", title), content);

/** Labelled values, without those that are empty. */
export function facts(...rows: [label: string, value: Content][]): HTMLElement {
  return element("dl", rows.map(([label, value]) => value && element("div", element("dt", label), element("dd", value))));
}
